"""The definition of War for the registry, and its two variants."""

import sys
from collections.abc import Iterable, Sequence
from itertools import repeat

from cardtui.core.engine import Deal
from cardtui.core.pile import Pile
from cardtui.core.text import quoted
from cardtui.games.base.game_type import GameType, Variant
from cardtui.games.base.stored_moves import StoredMove, load_move
from cardtui.games.war import narration, play_modes, validation
from cardtui.games.war import rules as rules_module
from cardtui.games.war.engine import War
from cardtui.games.war.model import Event, Rounds, TurnCards, View
from cardtui.games.war.rules import Rules


class WarType(GameType[Rules, TurnCards, Event, View]):
    """War. Each front end has a table of its own for it.

    The engine's move is `TurnCards`. A record and the Python API have `Rounds` in its place.
    """

    name = "war"
    seat_counts = rules_module.SEAT_COUNTS
    length_unit = "round"
    move_type = TurnCards
    event_type = Event
    view_type = View
    has_hidden_cards = False
    is_simultaneous = True
    has_wars = True
    max_frames_kept = play_modes.MAX_FRAMES_KEPT

    deal = staticmethod(rules_module.deal)
    check_deal = staticmethod(rules_module.check_deal)
    is_valid_frame = staticmethod(validation.is_valid_frame)
    encode_card_counts = staticmethod(play_modes.encode_card_counts)
    describe_goal = staticmethod(narration.describe_goal)
    describe_rules = staticmethod(narration.describe_rules)
    narrate = staticmethod(narration.narrate)
    describe_score = staticmethod(narration.describe_score)
    describe_ending = staticmethod(narration.describe_ending)

    def engine(self, rules: Rules, deal: Deal, seed: int, pile_class: type[Pile] = Pile) -> War:
        return War(rules, deal, seed, pile_class)

    def pile_names(self, player_names: Sequence[str]) -> list[str]:
        return [*player_names, *(f"{name} won" for name in player_names)]

    def legal_moves(self, view: View) -> tuple[TurnCards, ...]:
        return play_modes.LEGAL_MOVES

    def automatic_move(self, view: View) -> TurnCards:
        return TurnCards()

    def running_scores(self, view: View) -> tuple[int, ...]:
        return view.counts

    def store_move(self, seat: int, move: Rounds) -> StoredMove:
        """Store a number of rounds with no seat, because every seat plays in each round."""
        return {"type": "rounds", "count": move.count}

    def load_move(self, stored: StoredMove) -> tuple[int, Rounds]:
        seat, rounds = load_move(stored | {"seat": 0}, Rounds)
        if rounds.count < 1:
            raise ValueError(f"{quoted(rounds.count)} is no number of rounds")
        return seat, rounds

    def expand_move(self, recorded_move: Rounds) -> Iterable[TurnCards]:
        # Cap the number of rounds, because a hand-edited record may give one so large that
        # `itertools.repeat` would raise `OverflowError`.
        return repeat(TurnCards(), min(recorded_move.count, sys.maxsize))

    def count_steps(self, recorded_move: Rounds) -> int:
        return recorded_move.count

    def api_moves(self, view: View) -> tuple[Rounds, ...]:
        """Return the move that plays one round. The other legal moves only skip ahead."""
        return (Rounds(1),)

    def from_api_move(self, move: object) -> object:
        """Convert a valid `Rounds`. Return anything else unchanged, for the engine to judge."""
        if isinstance(move, Rounds) and isinstance(move.count, int) and move.count > 0:
            return TurnCards(move.count)
        return move


WAR = WarType()

QUICK = Variant(
    name="war",
    title="War",
    description="High card wins. 2-4 players.",
    game_type=WAR,
    preset=rules_module.quick_preset,
)
CLASSIC = Variant(
    name="war-classic",
    title="War: Classic",
    description="A long game, with 52 cards.",
    game_type=WAR,
    preset=rules_module.classic_preset,
)
