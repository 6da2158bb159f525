"""The house rules."""

from takkart.engine.house_rules.base import HouseRule
from takkart.engine.house_rules.deflect import Deflect
from takkart.engine.house_rules.draw_until_playable import DrawUntilPlayable
from takkart.engine.house_rules.finish_on_number import FinishOnNumber
from takkart.engine.house_rules.forced_play import ForcedPlay
from takkart.engine.house_rules.jump_in import JumpIn
from takkart.engine.house_rules.mercy import Mercy
from takkart.engine.house_rules.multi_play import MultiPlay
from takkart.engine.house_rules.no_challenge import NoChallenge
from takkart.engine.house_rules.no_wild_or_draw_finish import NoWildOrDrawFinish
from takkart.engine.house_rules.open_hands import OpenHands
from takkart.engine.house_rules.revenge import Revenge
from takkart.engine.house_rules.scoring import OwnHandScoring
from takkart.engine.house_rules.seven_zero import SevenSwap, SevenZero, ZeroPass
from takkart.engine.house_rules.stacking import Stacking
from takkart.engine.house_rules.teams import Teams

__all__ = ["HOUSE_RULES", "RULE_ERRORS", "HouseRule"]

# The order within each group of the lobby's form, which has no effect on play.
HOUSE_RULES: tuple[type[HouseRule], ...] = (
    Stacking,
    DrawUntilPlayable,
    JumpIn,
    FinishOnNumber,
    NoWildOrDrawFinish,
    NoChallenge,
    SevenZero,
    SevenSwap,
    ZeroPass,
    Deflect,
    Revenge,
    ForcedPlay,
    MultiPlay,
    Mercy,
    OwnHandScoring,
    Teams,
    OpenHands,
)

RULE_ERRORS = {rule.option.name: rule.error for rule in HOUSE_RULES if rule.error}
"""The error codes that house rules bring, each with its reason in English."""
