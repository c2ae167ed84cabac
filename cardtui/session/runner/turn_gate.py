"""Whom the table waits for, to do something by hand. None of this is a move, or in the record."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from cardtui.core.engine import AnyFrame
from cardtui.games.registry import ManualStep, Move, Variant
from cardtui.session.lobby.player import Player
from cardtui.session.runner.match import Match
from cardtui.session.steps import Decide, Prompt, Wait, Waiting


class PendingManualStep(NamedTuple):
    """After so many more frames, the rest are held back until this seat has made its gesture."""

    after: int
    seat: int
    manual_step: ManualStep


class TurnGate:
    def __init__(self, game: Variant, players: Sequence[Player]) -> None:
        self._game, self._players = game, players
        self.turned: dict[int, Move] = {}  # by seat: how far each would have the next move go

    def hold(self, unshown: Mapping[int | None, Sequence[AnyFrame]]) -> PendingManualStep | None:
        """The first gesture that is due in these frames, which are by seat."""
        holds = [
            PendingManualStep(index, seat, manual_step)
            for seat, player in enumerate(self._players)
            if player.is_waited_for and player.preferences.is_hands_on(self._game)
            for index, (event, _) in enumerate(unshown.get(seat, ()))
            if (manual_step := self._game.game_type.manual_step_before(event, seat))
        ]
        return min(holds, key=lambda hold: hold.after, default=None)

    def agreed(self, match: Match) -> Move | None:
        """Once all have turned: the shortest of their moves, so that nobody skips for another."""
        if not self.turned or self._due(self._watchers(match)):
            return None
        return min(self.turned.values(), key=self._game.game_type.legal_moves(None).index)

    def prompts(
        self, match: Match, hold: PendingManualStep | None, ending: Prompt | None
    ) -> tuple[dict[int | None, Prompt], Waiting]:
        """What follows the frames for each person, and for an onlooker."""
        persons = [seat for seat, player in enumerate(self._players) if player.is_human]
        for_all = partial(_for_each, [None, *persons])
        if hold:
            return for_all(Wait(hold.seat)) | {hold.seat: hold.manual_step}, Waiting((hold.seat,))
        if ending:
            return for_all(ending), Waiting()
        asked, waiting = [seat for seat in persons if seat == match.to_move], Waiting()
        if self._game.game_type.is_simultaneous:
            watchers = self._watchers(match)
            asked = self._yet_to_turn(persons, watchers)
            waiting = Waiting(self._due(watchers), (*sorted(self.turned),))
        others = Wait(waiting.seats[0] if waiting.seats else match.to_move or 0)
        return for_all(others) | {seat: Decide(match.view(seat)) for seat in asked}, waiting

    def _watchers(self, match: Match) -> set[int]:
        """The people who are out of cards. If all are, they go on turning for the computers."""
        counts = self._game.game_type.scores(match.view(None))
        present = {seat for seat, player in enumerate(self._players) if player.is_waited_for}
        out = {seat for seat in present if not counts[seat]}
        return out if out != present else set()

    def _due(self, watchers: set[int]) -> tuple[int, ...]:
        """Nobody waits for a seat on Auto. If all are on it, the slowest device sets the pace."""
        players = enumerate(self._players)
        present = [seat for seat, it in players if it.is_waited_for and seat not in watchers]
        by_hand = [seat for seat in present if not self._players[seat].preferences.is_auto]
        return tuple(seat for seat in by_hand or present if seat not in self.turned)

    def _yet_to_turn(self, persons: Sequence[int], watchers: set[int]) -> list[int]:
        """Those at one keyboard share a chair, so all are asked until the last has turned."""
        seats = [seat for seat in persons if seat not in {*self.turned, *watchers}]
        local = [seat for seat in persons if self._players[seat].is_local]
        return [*seats, *local] if set(local) & set(seats) else seats


def _for_each(seats: Sequence[int | None], prompt: Prompt) -> dict[int | None, Prompt]:
    return dict.fromkeys(seats, prompt)
