"""The definition of Go Fish for the registry, and its three variants."""

from collections.abc import Iterable, Sequence

from cardtui.core.engine import AnyFrame, Deal
from cardtui.core.pile import Pile
from cardtui.core.sentences import PlayerNames
from cardtui.games.base.game_type import GameType, SkillFigures, Variant
from cardtui.games.base.manual_step import ManualStep
from cardtui.games.gofish import engine as engine_module
from cardtui.games.gofish import manual_steps, narration, validation
from cardtui.games.gofish import rules as rules_module
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.games.gofish.engine import GoFish
from cardtui.games.gofish.model import Call, Choose, Event, Move, View
from cardtui.games.gofish.rules import Rules


class GoFishType(GameType[Rules, Move, Event, View]):
    """Go Fish. Each front end has a table of its own for it."""

    name = "gofish"
    seat_counts = rules_module.SEAT_COUNTS
    length_unit = "ask"
    move_type = Move
    event_type = Event
    view_type = View
    levels = LEVELS
    stand_in_level = "memory"
    has_pond = True
    has_asks = True
    has_review = True

    deal = staticmethod(rules_module.deal)
    check_deal = staticmethod(rules_module.check_deal)
    legal_moves = staticmethod(engine_module.legal_moves)
    automatic_move = staticmethod(engine_module.automatic_move)
    is_valid_frame = staticmethod(validation.is_valid_frame)
    manual_step_before = staticmethod(manual_steps.manual_step_before)
    describe_goal = staticmethod(narration.describe_goal)
    describe_rules = staticmethod(narration.describe_rules)
    narrate = staticmethod(narration.narrate)
    narrate_briefly = staticmethod(narration.narrate_briefly)
    spoken_line = staticmethod(narration.spoken_line)
    describe_score = staticmethod(narration.describe_score)
    describe_ending = staticmethod(narration.describe_ending)

    def engine(self, rules: Rules, deal: Deal, seed: int, pile_class: type[Pile] = Pile) -> GoFish:
        return GoFish(rules, deal, seed, pile_class)

    def pile_names(self, player_names: Sequence[str]) -> list[str]:
        return [*player_names, "Pond"]

    def is_toss(self, move: Move) -> bool:
        return isinstance(move, Call | Choose)

    def running_scores(self, view: View) -> tuple[int, ...]:
        return view.scores

    def checked_manual_step(self, from_host: ManualStep) -> ManualStep:
        """Build the step again, so that none of the host's text reaches the screen."""
        if from_host.asked:
            return manual_steps.answer_step(from_host.asked, from_host.rank_to_give is not None)
        return ManualStep()

    def skill_figures(self, frames: Iterable[AnyFrame], names: PlayerNames) -> SkillFigures:
        # Imported here, because a launch does not need the review.
        from cardtui.games.gofish.bots.review import review_game

        review = review_game(frames, names)
        return SkillFigures(
            review.poor_ask_count, review.expected_random_mistakes, review.good_share
        )


GO_FISH = GoFishType()

PAIRS = Variant(
    name="pairs",
    title="Go Fish: Pairs",
    description="Ask for cards to make pairs.",
    game_type=GO_FISH,
    preset=rules_module.pairs_preset,
)
BOOKS = Variant(
    name="books",
    title="Go Fish: Books",
    description="Collect all four of a kind.",
    game_type=GO_FISH,
    preset=rules_module.books_preset,
)
JUNIOR = Variant(
    name="junior",
    title="Go Fish: Junior",
    description="With pictures, for children.",
    game_type=GO_FISH,
    preset=rules_module.junior_preset,
    default_opponent="gentle",
    is_hands_on=True,
    has_pictures=True,
)
