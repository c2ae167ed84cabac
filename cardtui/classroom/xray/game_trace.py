"""The x-ray of a game: its moves are replayed on a second engine, whose piles are traced.

The real game is never touched, so the x-ray costs nothing until a player looks at it.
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
from cardtui.games.record.model import game_type_of, new_engine
from cardtui.session.interface import RevealedGame

# The most game events that one move is assumed to produce. This leaves room to spare: the opening
# deal, or a round of War, can produce about 80.
MAX_FRAMES_PER_MOVE = 100
# To limit memory use, the linked-list x-ray keeps the traces of only this many game events.
MAX_TRACES_KEPT = 500

SeatAndMove = tuple[int, Any]


class FrameTrace(Struct):
    """A game's piles at one frame (a game event with one seat's view), and how they got there."""

    frame: AnyFrame
    before: tuple[PileSnapshot, ...]  # A snapshot of each pile at the previous frame.
    # The changes since the previous frame, each paired with the index of the pile that changed.
    changes: list[tuple[int, PileChange]]
    after: tuple[PileSnapshot, ...]  # A snapshot of each pile at this frame.
    # The cards that each seat has played to the table in War. If the table is empty at this frame,
    # these are the cards from the previous frame, so that they can be shown being collected.
    played_cards: list[tuple[Card, ...]]
    # Whether this is the last game event of the opening deal or of a move, other than a coin toss.
    is_last_of_move: bool = False

    def snapshots_at(self, step: int) -> list[PileSnapshot]:
        """Return a snapshot of every pile just after the line of code in `changes[step]` ran."""
        snapshots = list(self.before)
        latest_change_by_pile = dict(self.changes[:step])
        for pile_index, change in latest_change_by_pile.items():
            snapshots[pile_index] = change.snapshot.without_unlinked_nodes

        pile_index, change = self.changes[step]
        snapshots[pile_index] = change.snapshot
        return snapshots

    def cards_on_table(self, snapshots: Sequence[PileSnapshot]) -> list[list[Card]]:
        """Return, for each seat, the cards that it has played to the table in a round of War.

        A played card is left out if `snapshots` shows it in a pile, so that no card is drawn twice.
        """
        cards_in_piles = {
            snapshot.cards[node] for snapshot in snapshots for node in snapshot.reachable_nodes
        }
        return [
            [card for card in seat_cards if card not in cards_in_piles]
            for seat_cards in self.played_cards
        ]


class Xray:
    """Replays a game, finished or not, to trace how each event changed the piles' linked lists."""

    def __init__(self, game: RevealedGame) -> None:
        self._get_record = game.get_record
        self._game_type = game_type_of(game.get_record())
        self._seat = game.seat
        # If the game uses a student's pile class (`--pile`), replay without the wrapper that checks
        # each call for mistakes. The real game has already checked the same calls.
        self._pile_class = getattr(game.pile_class, "new_unchecked", game.pile_class)
        self._restart()
        # A snapshot of each pile at the game's first event.
        self.dealt_snapshots = self.trace_at(0).after

    def pile_names(self, player_names: Sequence[str] = ()) -> list[str]:
        """Return a label for each pile: the players' hands, then others such as the pond.

        The players' names are taken from the game's record unless `player_names` gives others.
        """
        hand_names = player_names or [seat.name for seat in self._get_record().seats]
        return self._game_type.pile_names(hand_names)[: len(self.dealt_snapshots)]

    def trace_at(self, frame_number: int) -> FrameTrace:
        """Return how the piles changed at one game event, replaying the game as far as is needed.

        `frame_number` counts the game's events from 0.
        """
        if frame_number not in self._traces:
            if frame_number < self._frames_played:
                self._restart()
            moves = self._remaining_moves()
            while frame_number not in self._traces:
                # Line-by-line tracing is slow, so replay the earlier moves without it. Trace only
                # the moves that are late enough to produce the wanted event, `frame_number`.
                is_traced = frame_number < self._frames_played + MAX_FRAMES_PER_MOVE
                self._play(next(moves), is_traced)
        return self._traces[frame_number]

    def _restart(self) -> None:
        """Rewind the x-ray's replay to before the deal, with a new engine and no stored traces."""
        self._engine = new_engine(self._get_record(), self._pile_class)
        self._traces: dict[int, FrameTrace] = {}
        self._frames_played = 0
        self._moves_played = 0

    def _remaining_moves(self) -> Iterator[SeatAndMove | None]:
        """Return an iterator over the moves not yet replayed. A first item of None means "deal"."""
        moves = (
            (seat, move)
            for seat, recorded_move in self._get_record().moves
            for move in self._game_type.expand_move(recorded_move)
        )
        return islice(chain([None], moves), self._moves_played, None)

    def _play(self, seat_and_move: SeatAndMove | None, is_traced: bool) -> None:
        """Replay one move, or deal the cards if `seat_and_move` is None.

        If `is_traced` is true, record how the piles change at each game event that the move
        produces.
        """
        self._changes: list[tuple[int, PileChange]] = []
        self._previous_snapshots = self._snapshot_piles() if is_traced else None
        self._previous_played_cards = self._played_cards()

        tracer = trace_piles(self._engine.piles, self._add_changes) if is_traced else nullcontext()
        with tracer:
            if seat_and_move is None:
                self._engine.start(self._on_event)
            else:
                self._engine.apply(*seat_and_move)
        self._moves_played += 1

        if is_traced:
            is_coin_toss = seat_and_move is not None and self._game_type.is_toss(seat_and_move[1])
            if not is_coin_toss:
                self._traces[self._frames_played - 1].is_last_of_move = True

    def _add_changes(self, pile_index: int, changes: list[PileChange]) -> None:
        self._changes += [(pile_index, change) for change in changes]

    def _on_event(self, event: object) -> None:
        """Count one replayed game event and, if tracing is on, store how it changed the piles."""
        if self._previous_snapshots is not None:
            snapshots = self._snapshot_piles()
            frame = Frame(self._engine.seen_by(self._seat, event), self._engine.view(self._seat))
            played_cards = self._played_cards()
            self._traces[self._frames_played] = FrameTrace(
                frame=frame,
                before=self._previous_snapshots,
                changes=self._changes,
                after=snapshots,
                played_cards=played_cards if any(played_cards) else self._previous_played_cards,
            )
            if len(self._traces) > MAX_TRACES_KEPT:
                oldest_frame_number = next(iter(self._traces))
                del self._traces[oldest_frame_number]

            self._previous_snapshots = snapshots
            self._previous_played_cards = played_cards
            self._changes = []
        self._frames_played += 1

    def _snapshot_piles(self) -> tuple[PileSnapshot, ...]:
        return tuple(snapshot_of_cards(pile.cards()) for pile in self._engine.piles)

    def _played_cards(self) -> list[tuple[Card, ...]]:
        return [pile.cards() for pile in self._engine.played_piles]
