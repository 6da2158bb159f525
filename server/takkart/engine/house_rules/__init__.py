"""The house rules, one file each."""

from takkart.engine.house_rules.base import HouseRule
from takkart.engine.house_rules.deflect import Deflect
from takkart.engine.house_rules.draw_until_playable import DrawUntilPlayable
from takkart.engine.house_rules.finish_on_number import FinishOnNumber
from takkart.engine.house_rules.forced_play import ForcedPlay
from takkart.engine.house_rules.jump_in import JumpIn
from takkart.engine.house_rules.mercy import Mercy
from takkart.engine.house_rules.multi_play import MultiPlay
from takkart.engine.house_rules.no_challenge import NoChallenge
from takkart.engine.house_rules.scoring import OwnHandScoring
from takkart.engine.house_rules.seven_zero import SevenZero
from takkart.engine.house_rules.stacking import Stacking
from takkart.engine.house_rules.teams import Teams

__all__ = ["HOUSE_RULES", "RULE_ERRORS", "HouseRule"]

# In the lobby's order, which has no effect on play.
HOUSE_RULES: tuple[type[HouseRule], ...] = (
    Stacking,
    DrawUntilPlayable,
    JumpIn,
    FinishOnNumber,
    NoChallenge,
    SevenZero,
    Deflect,
    ForcedPlay,
    MultiPlay,
    Mercy,
    OwnHandScoring,
    Teams,
)

RULE_ERRORS = {rule.option.name: rule.error for rule in HOUSE_RULES if rule.error}
"""The error codes that house rules bring, each with its reason in English."""
