"""The x-ray: a game played again on an engine of its own, with its piles watched.

The real game is never touched, so the x-ray costs nothing until it is looked at.
"""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from itertools import chain, islice
from typing import Any

from msgspec import Struct

from cardtui.core.contract import AnyFrame, Frame
from cardtui.core.pile import Pile
from cardtui.games.catalog import GAMES
from cardtui.record.model import Record, new_engine
from cardtui.record.moves import is_toss, one_by_one
from cardtui.xray.pointers import Change, Picture, picture_of, watching

LONGEST_MOVE = 100  # frames; the deal or a round of War can have about 80
KEPT = 500  # exposures


class Exposure(Struct):
    """The piles at one frame, and each change since the frame before."""

    frame: AnyFrame
    before: tuple[Picture, ...]
    changes: list[Change]
    after: tuple[Picture, ...]
    ends_play: bool = False  # the deal, an ask or a round

    def pictures(self, step: int) -> list[Picture]:
        """Every pile, once this change has been made."""
        pictures = list(self.before)
        for change in self.changes[:step]:
            pictures[change.pile] = change.picture.settled
        pictures[self.changes[step].pile] = self.changes[step].picture
        return pictures


class Xray:
    def __init__(
        self, record: Callable[[], Record], seat: int | None, pile: type[Pile] = Pile
    ) -> None:
        """`record` gives the game so far, which may grow. The frames are those of `seat`."""
        self._record, self._seat, self._pile = record, seat, pile
        self._start_again()
        names, has_pond = [it.name for it in record().seats], GAMES[record().game].family.has_pond
        others = ["Pond"] if has_pond else [f"{name} won" for name in names]
        self.names = [*names, *others][: len(self._engine.piles)]
        self.dealt = self.at(0).after

    def at(self, number: int) -> Exposure:
        """The exposure of the frame with this number, counting from the deal."""
        if number not in self._exposures:
            if number < self._frames:
                self._start_again()
            moves = self._moves_left()
            while number not in self._exposures:
                self._play(next(moves), is_watched=number < self._frames + LONGEST_MOVE)
        return self._exposures[number]

    def _start_again(self) -> None:
        self._engine = new_engine(self._record(), self._pile)
        self._exposures: dict[int, Exposure] = {}
        self._frames = self._played = 0

    def _moves_left(self) -> Iterator[tuple[int, Any] | None]:
        """None is the deal."""
        moves = ((seat, it) for seat, move in self._record().moves for it in one_by_one(move))
        return islice(chain([None], moves), self._played, None)

    def _play(self, move: tuple[int, Any] | None, is_watched: bool) -> None:
        self._changes: list[Change] = []
        self._before = self._pictures() if is_watched else None
        with watching(self._engine.piles, self._changes.extend) if is_watched else nullcontext():
            if move is None:
                self._engine.start(self._hear)
            else:
                self._engine.apply(*move)
        self._played += 1
        if is_watched and not (move and is_toss(move[1])):
            self._exposures[self._frames - 1].ends_play = True

    def _hear(self, event: object) -> None:
        if self._before is not None:
            engine, after = self._engine, self._pictures()
            frame = Frame(engine.seen_by(self._seat, event), engine.view(self._seat))
            self._exposures[self._frames] = Exposure(frame, self._before, [*self._changes], after)
            if len(self._exposures) > KEPT:
                del self._exposures[next(iter(self._exposures))]
            self._before = after
            self._changes.clear()
        self._frames += 1

    def _pictures(self) -> tuple[Picture, ...]:
        return tuple(map(picture_of, self._engine.piles))
