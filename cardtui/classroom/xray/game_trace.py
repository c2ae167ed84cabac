"""The x-ray: a game played again on an engine of its own, with its piles watched.

The real game is never touched, so the x-ray costs nothing until it is looked at.
"""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import chain, islice
from typing import Any

from msgspec import Struct

from cardtui.classroom.xray.changes import PileChange
from cardtui.classroom.xray.line_tracing import trace_piles
from cardtui.classroom.xray.snapshot import PileSnapshot, snapshot_of_cards
from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame, Frame
from cardtui.games.record.model import new_engine
from cardtui.games.record.moves import expand_move, is_toss
from cardtui.games.registry import VARIANTS
from cardtui.session.interface import RevealedGame

LONGEST_MOVE = 100  # frames; the deal or a round of War can have about 80
KEPT = 500  # exposures


class FrameTrace(Struct):
    """The piles at one frame, and each change since the frame before."""

    frame: AnyFrame
    before: tuple[PileSnapshot, ...]
    changes: list[tuple[int, PileChange]]  # each with the number of its pile
    after: tuple[PileSnapshot, ...]
    played: list[tuple[Card, ...]]  # by each seat, and on the table at this frame or the last
    is_last_of_move: bool = False  # the deal, an ask or a round

    def snapshots_at(self, step: int) -> list[PileSnapshot]:
        """Every pile, once this change has been made."""
        pictures = list(self.before)
        for pile, change in dict(self.changes[:step]).items():
            pictures[pile] = change.snapshot.without_unlinked_nodes
        pile, change = self.changes[step]
        pictures[pile] = change.snapshot
        return pictures

    def cards_on_table(self, pictures: Sequence[PileSnapshot]) -> list[list[Card]]:
        """Each seat's cards that are between piles: played, and not yet put under a hand."""
        held = {picture.cards[number] for picture in pictures for number in picture.reachable_nodes}
        return [[card for card in cards if card not in held] for cards in self.played]


class Xray:
    def __init__(self, game: RevealedGame) -> None:
        self._record, self._seat = game.get_record, game.seat
        # The real game has already checked each call to a student's pile.
        self._pile = getattr(game.pile_class, "unguarded", game.pile_class)
        self._start_again()
        self.dealt_snapshots = self.trace_at(0).after

    def pile_names(self, seats: Sequence[str] = ()) -> list[str]:
        """Of the piles. `seats` has the players' names, if they are not those in the record."""
        record = self._record()
        seats = seats or [it.name for it in record.seats]
        has_pond = VARIANTS[record.game].game_type.has_pond
        others = ["Pond"] if has_pond else [f"{name} won" for name in seats]
        return [*seats, *others][: len(self.dealt_snapshots)]

    def trace_at(self, number: int) -> FrameTrace:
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
        self._exposures: dict[int, FrameTrace] = {}
        self._frames = self._played = 0

    def _moves_left(self) -> Iterator[tuple[int, Any] | None]:
        """None is the deal."""
        moves = ((seat, it) for seat, move in self._record().moves for it in expand_move(move))
        return islice(chain([None], moves), self._played, None)

    def _play(self, move: tuple[int, Any] | None, is_watched: bool) -> None:
        self._changes: list[tuple[int, PileChange]] = []
        self._before = self._pictures() if is_watched else None
        self._table = [pile.cards() for pile in self._engine.played_piles]
        with trace_piles(self._engine.piles, self._note) if is_watched else nullcontext():
            if move is None:
                self._engine.start(self._hear)
            else:
                self._engine.apply(*move)
        self._played += 1
        if is_watched and not (move and is_toss(move[1])):
            self._exposures[self._frames - 1].is_last_of_move = True

    def _note(self, pile: int, changes: list[PileChange]) -> None:
        self._changes += [(pile, change) for change in changes]

    def _hear(self, event: object) -> None:
        if self._before is not None:
            engine, after = self._engine, self._pictures()
            frame = Frame(engine.seen_by(self._seat, event), engine.view(self._seat))
            table = [pile.cards() for pile in engine.played_piles]
            played = table if any(table) else self._table
            self._exposures[self._frames] = FrameTrace(
                frame, self._before, self._changes, after, played
            )
            if len(self._exposures) > KEPT:
                del self._exposures[next(iter(self._exposures))]
            self._before, self._changes, self._table = after, [], table
        self._frames += 1

    def _pictures(self) -> tuple[PileSnapshot, ...]:
        return tuple(snapshot_of_cards(pile.cards()) for pile in self._engine.piles)
