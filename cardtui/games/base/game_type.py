"""The definition of a kind of card game: all that shared code knows about any game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct

from cardtui.core.engine import AnyFrame, Deal, Engine, EventT, Result, ViewT
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, RuleValue
from cardtui.core.pile import Pile
from cardtui.core.sentences import PlayerNames, Sentence
from cardtui.games.base import stored_moves
from cardtui.games.base.levels import CHARACTERS, DEFAULT_LEVEL, Level
from cardtui.games.base.manual_step import ManualStep
from cardtui.games.base.stored_moves import StoredMove

PLACE_LABELS = ("1st", "2nd", "3rd", "4th", "5th", "6th")

RulesT = TypeVar("RulesT", bound=HouseRules)
MoveT = TypeVar("MoveT", bound=Struct)
# A move of any game, as the code that only passes moves along sees it.
Move = Struct


class SkillFigures(NamedTuple):
    """The figures that a skill score needs from the review of one seat's moves in one game."""

    poor_move_count: int
    # How many poor moves a player who chose at random would have made, on average.
    expected_random_mistakes: float
    good_share: float | None  # The fraction of the moves that were fine, if any had a choice.


class GameType(ABC, Generic[RulesT, MoveT, EventT, ViewT]):
    """A kind of card game, such as Go Fish: its engine, levels, narration, ranking and storage.

    Shared code calls these methods and reads these attributes, and never asks which game it has.
    A game that has no tables of its own subclasses `LayoutGameType`. An instance has no state, so
    any thread may use it.
    """

    name: ClassVar[str]
    seat_counts: ClassVar[range]  # The numbers of players that the game allows.
    length_unit: ClassVar[str]  # The unit in which a game's length is counted, such as "turn".

    # The game's tagged structs, each as a class or a union of classes. Messages between processes
    # are decoded into these.
    move_type: ClassVar[Any]
    event_type: ClassVar[Any]
    view_type: ClassVar[Any]

    # The built-in computer players, weakest first, by names from `CHARACTERS`. A game with no
    # levels has no choices to make, so it takes no bots and offers no undo.
    levels: ClassVar[Mapping[str, Level]] = {}
    # The level that moves for a guest who is away.
    stand_in_level: ClassVar[str] = DEFAULT_LEVEL

    is_lowest_score_best: ClassVar[bool] = False
    # True if a seat sees cards that other seats must not see.
    has_hidden_cards: ClassVar[bool] = True
    # True if the deal leaves a pile to draw from, which a deal file calls the pond or the stock.
    has_pond: ClassVar[bool] = False
    # True if a player at a shared keyboard keeps their hand on screen when they must move again,
    # or when their move has a card for their eyes only.
    keeps_hand_between_moves: ClassVar[bool] = False
    # The words before `running_scores` on the menu, if the numbers could be misread without them.
    running_scores_heading: ClassVar[str] = ""
    # True if the players all play at once and have no choices to make.
    is_simultaneous: ClassVar[bool] = False
    # True if the statistics count each seat's asks and hits.
    has_asks: ClassVar[bool] = False
    # True if reports count wars, pots and games that never end.
    has_wars: ClassVar[bool] = False
    # True if a finished game can be reviewed move by move, and counts for a skill score.
    has_review: ClassVar[bool] = False
    # How many of the latest frames (events with their views) to keep in memory, or None for all.
    max_frames_kept: ClassVar[int | None] = None

    # Dealing and playing

    @abstractmethod
    def deal(self, rules: RulesT, seat_count: int, seed: int, stacked: Deal | None) -> Deal:
        """Shuffle and deal, or raise `InputError`. `stacked` holds the cards of any deal file."""

    @abstractmethod
    def check_deal(self, rules: RulesT, deal: Deal) -> None:
        """Raise `InputError` if a deal from a deal file or a record cannot be played."""

    @abstractmethod
    def engine(self, rules: RulesT, deal: Deal, seed: int, pile_class: type[Pile] = Pile) -> Engine:
        """Return an unstarted engine, which keeps its cards in piles of `pile_class`."""

    @abstractmethod
    def pile_names(self, player_names: Sequence[str]) -> list[str]:
        """Return the x-ray's label for each of `Engine.piles`. Spare labels are ignored."""

    @abstractmethod
    def legal_moves(self, view: ViewT) -> tuple[MoveT, ...]:
        """Return the legal moves, given the view of the seat that must move."""

    def automatic_move(self, view: ViewT) -> MoveT | None:
        """Return a computer's move if no strategy is needed, or None if a bot must choose."""
        return None

    def is_toss(self, move: MoveT) -> bool:
        """Return whether a move only helps to decide who starts, and so moves no card."""
        return False

    @abstractmethod
    def is_valid_frame(
        self, event: object, view: object, rules: RulesT, seat_count: int, seat: int
    ) -> bool:
        """Return whether an event and a view from an untrusted host are safe to show to a seat.

        The event is None for a view that comes with a request for the seat's move.
        """

    # Scores

    @abstractmethod
    def running_scores(self, view: ViewT) -> tuple[int, ...]:
        """Return the number that says how each seat stands in an unfinished game."""

    def places(self, scores: Sequence[int]) -> list[int]:
        """Return each seat's place by its final score, from 1. Equal scores share a place."""
        best_first = sorted(scores, reverse=not self.is_lowest_score_best)
        return [best_first.index(score) + 1 for score in scores]

    def label_score(self, scores: Sequence[int], seat: int) -> str:
        """Return a seat's final score as a short text to show beside its name."""
        return str(scores[seat])

    # Words

    @abstractmethod
    def describe_goal(self, rules: RulesT) -> str:
        """Return one sentence that states the aim of the game."""

    @abstractmethod
    def describe_rules(self, rules: RulesT, seat_count: int) -> list[str]:
        """Return paragraphs that explain how to play under these house rules."""

    @abstractmethod
    def narrate(self, event: EventT, view: ViewT, names: PlayerNames) -> list[Sentence]:
        """Return the log's sentences for an event. `view` is the view just after the event."""

    def narrate_briefly(self, event: EventT, view: ViewT, names: PlayerNames) -> list[Sentence]:
        """Return plain mode's sentences for an event, which a screen reader may have to say."""
        return self.narrate(event, view, names)

    def spoken_line(self, event: EventT, names: PlayerNames) -> tuple[int, str] | None:
        """Return the seat that speaks at an event and what it says, or None if nobody speaks."""
        return None

    def describe_score(self, scores: tuple[int, ...], rules: RulesT, names: PlayerNames) -> str:
        """Return every seat's final score, in sentences such as "Ana: 3 points."."""
        sentences = []
        for seat in range(len(scores)):
            sentences.append(f"{names.name(seat)}: {self.label_score(scores, seat)}.")
        return " ".join(sentences)

    def describe_ranking(self, scores: Sequence[int], names: PlayerNames) -> list[str]:
        """Return each player's place, name and final score, best first, such as "1st Ana (3)"."""
        places = self.places(scores)
        entries = []
        for seat in sorted(range(len(scores)), key=lambda seat: places[seat]):
            place = PLACE_LABELS[places[seat] - 1]
            entries.append(f"{place} {names.name(seat)} ({self.label_score(scores, seat)})")
        return entries

    def describe_ending(self, result: Result, names: PlayerNames) -> str:
        """Return a sentence on how the game ended, or "" if the winner's name is enough."""
        return ""

    def describe_level(self, level_name: str) -> str:
        """Return a sentence on one of the levels, such as "Hoot the owl counts every card."."""
        character = CHARACTERS[level_name]
        return f"{character.name} the {character.animal} {self.levels[level_name].habit}."

    # Records

    def store_move(self, seat: int, move: Any) -> StoredMove:
        """Convert one of `Engine.moves` to its form in a record file."""
        return stored_moves.store_move(seat, move)

    def load_move(self, stored: StoredMove) -> tuple[int, Any]:
        """Convert a move in a record file to a (seat, move) pair, or raise `ValueError`."""
        return stored_moves.load_move(stored, self.move_type)

    # Hands-on play and the review, which only Go Fish has

    def manual_step_before(self, event: EventT, seat: int) -> ManualStep | None:
        """Return what a seat must do by hand before it is shown an event, or None."""
        return None

    def checked_manual_step(self, from_host: ManualStep) -> ManualStep | None:
        """Return a safe copy of an untrusted host's `ManualStep`, or None if the game has none."""
        return None

    def skill_figures(self, frames: Iterable[AnyFrame], names: PlayerNames) -> SkillFigures:
        """Review one seat's frames of a finished game. Only a game with `has_review` can."""
        raise NotImplementedError

    # Moves that stand for many rounds, which only War has

    def expand_move(self, recorded_move: Any) -> Iterable[MoveT]:
        """Return the moves to give the engine in order to replay one of `Engine.moves`."""
        return [recorded_move]

    def count_steps(self, recorded_move: Any) -> int:
        """Return how many moves `expand_move` gives for one of `Engine.moves`."""
        return 1

    def api_moves(self, view: ViewT) -> tuple[Any, ...]:
        """Return the legal moves in the form that the Python API shows."""
        return self.legal_moves(view)

    def from_api_move(self, move: object) -> object:
        """Convert a move from the Python API to the engine's form, without checking it."""
        return move

    def encode_card_counts(self, frames: Iterable[AnyFrame]) -> bytes:
        """Return what a chart of the game needs from old frames that are about to be dropped."""
        return b""


AnyGameType = GameType[Any, Any, Any, Any]


class Variant(Struct, frozen=True):
    """A game that players can pick by name, such as "pairs": a game type with preset rules."""

    name: str  # The variant's name on the command line and in records.
    title: str  # The name on screen, of at most 16 characters.
    description: str  # The text beside the title on the menu, of at most 29 characters.
    game_type: AnyGameType
    preset: Callable[[int], HouseRules]  # Returns the default rules for a number of seats.
    # The computer opponent's level, unless the player picks another.
    default_opponent: str = DEFAULT_LEVEL
    # True if, by default, a person answers each ask and draws each card by hand, rather than the
    # program doing it for them.
    is_hands_on: bool = False
    has_pictures: bool = False  # True if the game shows pictures in place of words, for a child.

    def rule_overrides(self, rules: HouseRules, seat_count: int) -> dict[str, RuleValue]:
        """Return the house rules that differ from the variant's defaults for this many seats."""
        defaults = self.preset(seat_count).as_dict()
        return {name: value for name, value in rules.as_dict().items() if value != defaults[name]}

    def check_seat_count(self, count: int) -> None:
        """Raise `InputError` unless the variant can be played by this number of players."""
        allowed = self.game_type.seat_counts
        if count not in allowed:
            raise InputError(
                f"{self.name} is for {allowed[0]} to {allowed[-1]} players, not {count}"
            )
