"""The base class of a game that the generic tables show, so that it needs no front-end code."""

from abc import abstractmethod
from typing import Any, Protocol, TypeVar

from cardtui.core.cards import DECK, Card
from cardtui.core.engine import EventT, is_valid_result, values_in
from cardtui.core.sentences import PlayerNames, Sentence, make_sentence
from cardtui.games.base.game_type import GameType, MoveT, RulesT
from cardtui.games.base.layout import MAX_PILES, Layout, Movement, Option
from cardtui.games.base.turn_engine import Ended, TurnBegan

# The level whose move a hint gives. A game without this level has no hints.
HINT_LEVEL = "expert"

# The limits on the values in a frame from another computer. No real game comes near them.
FRAME_NUMBERS = range(-10_000, 10_001)
MAX_FRAME_TEXT_LENGTH = 40
MAX_FRAME_VALUES = 2_000


class LayoutView(Protocol):
    """The fields that shared code reads in the view of a game on the generic tables."""

    @property
    def seat(self) -> int:
        """The seat that the view belongs to."""

    @property
    def rules(self) -> Any:
        """The house rules."""

    @property
    def hand(self) -> tuple[Card, ...]:
        """That seat's own cards."""

    @property
    def legal(self) -> tuple[Any, ...]:
        """The moves that the seat may make now. Empty out of turn."""

    @property
    def counts(self) -> tuple[int, ...]:
        """The number of cards in each seat's hand."""


LayoutViewT = TypeVar("LayoutViewT", bound=LayoutView)


class LayoutGameType(GameType[RulesT, MoveT, EventT, LayoutViewT]):
    """A game that describes its table as a `Layout`, and whose engine is a `TurnEngine`."""

    length_unit = "turn"
    keeps_hand_between_moves = True
    running_scores_heading = "Cards: "

    @abstractmethod
    def layout(self, view: LayoutViewT, names: PlayerNames) -> Layout:
        """Return the table as a view shows it, with an option for each move in `view.legal`."""

    @abstractmethod
    def movements(self, event: EventT) -> list[Movement]:
        """Return the cards that an event moves across the table. The tables animate the deal."""

    @abstractmethod
    def narrate_event(self, event: EventT, view: LayoutViewT, names: PlayerNames) -> list[Sentence]:
        """Return the sentences for any event but `TurnBegan` and `Ended`."""

    def explain_hint(self, move: MoveT, view: LayoutViewT) -> str:
        """Return a sentence on why the expert makes a move, or "" to give no reason."""
        return ""

    @property
    def has_hints(self) -> bool:
        """Whether the game has the level whose move a hint gives."""
        return HINT_LEVEL in self.levels

    def legal_moves(self, view: LayoutViewT) -> tuple[MoveT, ...]:
        return view.legal

    def running_scores(self, view: LayoutViewT) -> tuple[int, ...]:
        """Return the number of cards in each hand."""
        return view.counts

    def describe_score(self, scores: tuple[int, ...], rules: RulesT, names: PlayerNames) -> str:
        """Return every seat's final score, with its place if there are more than two seats."""
        if len(scores) == 2:
            return super().describe_score(scores, rules, names)
        return " ".join(f"{entry}." for entry in self.describe_ranking(scores, names))

    def narrate(self, event: EventT, view: LayoutViewT, names: PlayerNames) -> list[Sentence]:
        if isinstance(event, TurnBegan):
            return [make_sentence(f"{names.possessive(event.seat)} turn.", tone="heading")]
        if isinstance(event, Ended):
            result = event.result
            texts = [
                self.describe_ending(result, names),
                self.describe_score(result.scores, view.rules, names),
                names.describe_winner(result),
            ]
            return [make_sentence(text, tone="good") for text in texts if text]
        return self.narrate_event(event, view, names)

    def narrate_briefly(
        self, event: EventT, view: LayoutViewT, names: PlayerNames
    ) -> list[Sentence]:
        """Leave out whose turn it is, as the next sentence or prompt says so."""
        if isinstance(event, TurnBegan):
            return []
        return self.narrate(event, view, names)

    def is_valid_frame(
        self, event: Any, view: Any, rules: RulesT, seat_count: int, seat: int
    ) -> bool:
        """Return whether a frame from an untrusted host can be laid out, narrated and animated.

        The check is made by trying all three, so that a game needs no check of its own.
        """
        if not isinstance(view, self.view_type) or not isinstance(event, self.event_type | None):
            return False
        if (view.seat, view.rules, len(view.counts)) != (seat, rules, seat_count):
            return False
        if not _is_within_limits((event, view)):
            return False
        if isinstance(event, Ended) and not is_valid_result(event.result, seat_count):
            return False

        names = PlayerNames(("",) * seat_count)
        movements: list[Movement] = []
        try:
            layout = self.layout(view, names)
            if event is not None:
                self.narrate(event, view, names)
                movements = self.movements(event)
        except Exception:
            # An impossible frame can make a game's code fail in any way.
            return False

        return _is_drawable(layout, seat_count) and all(
            _is_possible_movement(movement, layout) for movement in movements
        )


AnyLayoutGameType = LayoutGameType[Any, Any, Any, Any]


def _is_within_limits(frame: tuple[object, object]) -> bool:
    """Return whether a frame has only a few values, and no huge number or unprintable text."""
    values = list(values_in(frame))
    numbers = [value for value in values if isinstance(value, int)]
    texts = [value for value in values if isinstance(value, str)]
    return (
        len(values) <= MAX_FRAME_VALUES
        and all(int(number) in FRAME_NUMBERS for number in numbers)
        and all(text.isprintable() and len(text) <= MAX_FRAME_TEXT_LENGTH for text in texts)
    )


def _is_drawable(layout: Layout, seat_count: int) -> bool:
    """Return whether a layout has possible numbers of cards, and refers only to what it holds."""
    seat_counts = [seat.card_count for seat in layout.seats]
    pile_counts = [pile.card_count for pile in layout.piles]
    return (
        len(layout.seats) == seat_count
        and len(layout.piles) <= MAX_PILES
        and all(0 <= count <= len(DECK) for count in seat_counts + pile_counts)
        and len(set(layout.hand)) == len(layout.hand)
        and layout.turn in (None, *range(seat_count))
        and all(_can_be_pressed(option, layout) for option in layout.options)
    )


def _can_be_pressed(option: Option, layout: Layout) -> bool:
    """Return whether the card or the pile that an option belongs to is on the table."""
    if option.card is not None:
        return option.card in layout.hand
    if option.pile is None:
        return option.position is None
    if option.pile not in range(len(layout.piles)):
        return False

    pile = layout.piles[option.pile]
    if pile.is_spread:
        return option.position in range(pile.card_count)
    return option.position is None


def _is_possible_movement(movement: Movement, layout: Layout) -> bool:
    """Return whether a movement is of at most one deck, between places that are on the table."""
    count_by_kind = {"seat": len(layout.seats), "pile": len(layout.piles)}
    places = (movement.source, movement.target)
    are_places_real = all(place.index in range(count_by_kind[place.kind]) for place in places)
    return are_places_real and len(movement.cards) <= len(DECK)
