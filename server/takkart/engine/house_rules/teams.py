from takkart.engine.house_rules.base import HouseRule
from takkart.engine.house_rules.mercy import MERCY
from takkart.engine.house_rules.scoring import SCORING
from takkart.engine.options import Options, Switch, invalid
from takkart.engine.views import TableView

TEAMS = Switch("teams", group="match")


class Teams(HouseRule):
    """Opposite seats are partners: they win together, and do not catch each other."""

    option = TEAMS

    @staticmethod
    def check_options(options: Options) -> None:
        for other in (SCORING, MERCY):
            if other.of(options) != other.default:
                raise invalid("teams", f"cannot go with {other.name}: {other.of(options)}")

    @staticmethod
    def check_players(players: int) -> None:
        if players < 4 or players % 2:
            raise invalid("teams", "needs 4, 6, 8 or 10 players")

    def team(self, seat: int) -> tuple[int, ...]:
        players = len(self.state.hands)
        return (seat, (seat + players // 2) % players)

    def add_to_view(self, table: TableView) -> None:
        super().add_to_view(table)
        for seat, shown in enumerate(table.seats):
            shown.team = min(self.team(seat)) + 1
