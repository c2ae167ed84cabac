"""The definition of Crazy Eights for the registry."""

from collections.abc import Sequence

from cardtui.core.engine import Deal
from cardtui.core.pile import Pile
from cardtui.core.text import pluralise
from cardtui.games.base.game_type import Variant
from cardtui.games.base.layout_game_type import LayoutGameType
from cardtui.games.crazy_eights import bots, narration
from cardtui.games.crazy_eights import layout as layout_module
from cardtui.games.crazy_eights import rules as rules_module
from cardtui.games.crazy_eights.engine import CrazyEights
from cardtui.games.crazy_eights.model import Event, Move, View
from cardtui.games.crazy_eights.rules import Rules


class CrazyEightsType(LayoutGameType[Rules, Move, Event, View]):
    """Crazy Eights, on the generic tables."""

    name = "crazy-eights"
    seat_counts = rules_module.SEAT_COUNTS
    move_type = Move
    event_type = Event
    view_type = View
    levels = bots.LEVELS
    has_pond = True
    is_lowest_score_best = True

    deal = staticmethod(rules_module.deal)
    check_deal = staticmethod(rules_module.check_deal)
    layout = staticmethod(layout_module.layout)
    movements = staticmethod(layout_module.movements)
    narrate_event = staticmethod(narration.narrate_event)
    describe_goal = staticmethod(narration.describe_goal)
    describe_rules = staticmethod(narration.describe_rules)
    describe_ending = staticmethod(narration.describe_ending)
    explain_hint = staticmethod(bots.explain_expert_move)

    def engine(
        self, rules: Rules, deal: Deal, seed: int, pile_class: type[Pile] = Pile
    ) -> CrazyEights:
        return CrazyEights(rules, deal, seed, pile_class)

    def pile_names(self, player_names: Sequence[str]) -> list[str]:
        return [*player_names, "Stock", "Pile"]

    def label_score(self, scores: Sequence[int], seat: int) -> str:
        return pluralise(scores[seat], "point")


CRAZY_EIGHTS = Variant(
    name="crazy-eights",
    title="Crazy Eights",
    description="Match the suit or the rank.",
    game_type=CrazyEightsType(),
    preset=rules_module.preset,
)
