"""A pile for `--pile`: the student's does the work, and the game stops at its first wrong call."""

from collections.abc import Iterable
from random import Random
from typing import Any, ClassVar

from cardtui.classroom.student_pile.calls import PileCall
from cardtui.classroom.student_pile.compare import CallOutcome, compare_call
from cardtui.classroom.student_pile.loading import load_pile, parse_pile_argument
from cardtui.classroom.xray.line_tracing import LineCounter
from cardtui.core.cards import Card
from cardtui.core.errors import GameStopped, InputError
from cardtui.core.pile import Node, Pile
from cardtui.core.shell import format_command
from cardtui.core.text import pluralise
from cardtui.session.bot_loading.module_folder import ModuleFolder, module_folder_for
from cardtui.session.bot_loading.user_code import display_path, user_frames, user_traceback


def checked_pile_class(typed: str | None) -> type[Pile]:
    """The class to play on, for `file.py` or `file.py:Class`. This runs the file."""
    if typed is None:
        return Pile
    path, name = parse_pile_argument(typed)
    theirs = load_pile(path, name)
    for field in vars(theirs()):
        if hasattr(Pile, field):
            raise InputError(
                f"self.{field} in {display_path(path)} hides a method of Pile: rename it"
            )
    return type(
        "Guard",
        (CheckedPile,),
        {"theirs": theirs, "typed": typed, "folder": module_folder_for(path)},
    )


class CheckedPile(Pile):
    theirs: ClassVar[type[Pile]]
    typed: ClassVar[str]
    folder: ClassVar[ModuleFolder]

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self._pile, self._model = self.theirs(), Pile()
        self._follow()
        for card in cards:
            self.add_bottom(card)

    @classmethod
    def unguarded(cls, cards: Iterable[Card] = ()) -> Pile:
        """For the x-ray, which makes the same calls again."""
        pile = cls.theirs()
        for card in cards:
            pile.add_bottom(card)
        return pile

    def is_empty(self) -> Any:
        return self._make(PileCall("is_empty"))

    def peek(self) -> Any:
        return self._make(PileCall("peek"))

    def add_bottom(self, card: Card) -> None:
        self._make(PileCall("add_bottom", card))

    def take_top(self) -> Any:
        return self._make(PileCall("take_top"))

    def add_after(self, above: Node | None, card: Card) -> Any:
        return self._make(PileCall("add_after", card, self._place_of(above)))

    def take_after(self, above: Node | None, most: int) -> Any:
        return self._make(PileCall("take_after", None, self._place_of(above), most))

    def shuffle(self, rng: Random) -> None:
        """It is done with their queue's methods, as their class may keep links of its own."""
        cards = [self.take_top() for _ in range(self.count)]
        rng.shuffle(cards)
        for card in cards:
            self.add_bottom(card)

    def _place_of(self, above: Node | None) -> int | None:
        place, node = 0, self.head
        while node is not None and node is not above:
            place, node = place + 1, node.next
        return None if above is None else place

    def _make(self, call: PileCall) -> object:
        before = () if call.above is None else self._model.cards()
        with self.folder:
            outcome = compare_call(call, self._pile, self._model, LineCounter())
        if outcome.faults:
            pile = f"a pile of {pluralise(self.count, 'card')}"
            raise self._stopped(f"{call.format(before)} on {pile}", outcome)
        self._follow()
        if outcome.answer is IndexError:
            raise IndexError("the pile is empty")
        return outcome.answer

    def _follow(self) -> None:
        """The game reads these fields, and walks the student's own nodes from them."""
        model = self._model
        self.head, self.tail = (self._pile.head, self._pile.tail) if model.count else (None, None)
        self.count = model.count

    def _stopped(self, call: str, outcome: CallOutcome) -> GameStopped:
        words, frames = str(outcome.faults[0]), user_frames(outcome.error) if outcome.error else []
        if isinstance(outcome.error, NotImplementedError) and frames:
            words = f"{frames[-1].name} is not written yet"
        if frames:
            words += f" ({display_path(frames[-1].filename)}, line {frames[-1].lineno})"
        command = format_command("check", self.typed)
        stopped = GameStopped(f"the game stopped at {call}: {words}. To see why: {command}")
        stopped.__notes__ = user_traceback(outcome.error) if outcome.error else []
        return stopped
