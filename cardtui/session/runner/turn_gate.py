"""Deciding which players a game must wait for, and which prompt each seat is given.

Besides waiting for moves, a game waits for manual steps in Go Fish and for each player to turn a
card in War. These waits only set the pace: they are not moves, and they are not in the record.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardtui.core.engine import AnyFrame
from cardtui.games.base.game_type import Move, Variant
from cardtui.games.base.manual_step import ManualStep
from cardtui.session.lobby.player import Player
from cardtui.session.runner.match import Match
from cardtui.session.steps import Decide, Prompt, Wait, Waiting


class PendingManualStep(NamedTuple):
    """A pause in a move, which hides the rest of the move until a seat answers or draws by hand.

    Only the worker thread uses this class.
    """

    # How many of the move's remaining events come before the pause, and so can be shown at once.
    frames_before: int
    seat: int
    manual_step: ManualStep


class TurnGate:
    """The part of a game runner that decides whom to wait for, and what each seat does next.

    Threads: only the worker thread calls the methods. Other threads change the players' connections
    and preferences, and then queue `GameRunner.advance` on the worker thread, so that the decision
    is made again.
    """

    def __init__(self, variant: Variant, players: Sequence[Player]) -> None:
        self._variant = variant
        self._players = players
        # In War, the move of each seat that has turned a card: one round, or a skip ahead.
        self.turned: dict[int, Move] = {}

    def first_manual_step(
        self, pending_frames: Mapping[int | None, Sequence[AnyFrame]]
    ) -> PendingManualStep | None:
        """Return the first point in the unshown events where a player must answer or draw by hand.

        Return None if there is no such point.
        """
        steps = []
        for seat, player in enumerate(self._players):
            if not (
                player.is_present_and_waited_for and player.preferences.is_hands_on(self._variant)
            ):
                continue
            for index, (event, _) in enumerate(pending_frames.get(seat, ())):
                if manual_step := self._variant.game_type.manual_step_before(event, seat):
                    steps.append(PendingManualStep(index, seat, manual_step))
        return min(steps, key=lambda step: step.frames_before, default=None)

    def agreed_move(self, match: Match) -> Move | None:
        """Return War's next move once every awaited player has turned a card, or else None.

        Each player asks either for one round or to skip many. The request for the fewest rounds
        wins, so that nobody misses rounds that they wanted to watch.
        """
        if not self.turned or self._awaited_seats(self._seats_out_of_cards(match)):
            return None
        moves_shortest_first = self._variant.game_type.legal_moves(None)
        return min(self.turned.values(), key=moves_shortest_first.index)

    def prompts(
        self, match: Match, pending_step: PendingManualStep | None, end_prompt: Prompt | None
    ) -> tuple[dict[int | None, Prompt], Waiting]:
        """Return each human seat's prompt (what it should do next), and the seats being waited on.

        The spectators' prompt has the key None.

        `pending_step` is given if a player must press a key to hand over or draw a card. The game
        waits for that first. After it, if the game has ended, everyone gets `end_prompt`.
        """
        human_seats = [seat for seat, player in enumerate(self._players) if player.is_human]
        viewers = [None, *human_seats]
        prompts: dict[int | None, Prompt]

        if pending_step:
            prompts = dict.fromkeys(viewers, Wait(pending_step.seat))
            prompts[pending_step.seat] = pending_step.manual_step
            return prompts, Waiting(seats=(pending_step.seat,))
        if end_prompt:
            return dict.fromkeys(viewers, end_prompt), Waiting()

        if self._variant.game_type.is_simultaneous:
            out_of_cards = self._seats_out_of_cards(match)
            deciding_seats = self._seats_to_prompt(human_seats, out_of_cards)
            waiting = Waiting(self._awaited_seats(out_of_cards), turned=tuple(sorted(self.turned)))
        else:
            deciding_seats = [seat for seat in human_seats if seat == match.to_move]
            waiting = Waiting()

        awaited_seat = waiting.seats[0] if waiting.seats else match.to_move
        prompts = dict.fromkeys(viewers, Wait(awaited_seat or 0))
        for seat in deciding_seats:
            prompts[seat] = Decide(match.view(seat))
        return prompts, waiting

    def _seats_out_of_cards(self, match: Match) -> set[int]:
        """Return the human seats in War that need not turn a card, because they have no cards left.

        If all the interactive players are out of cards, return no seats, so that those players
        still press a key for each round that the computers play.
        """
        card_counts = self._variant.game_type.running_scores(match.view(None))
        present = {
            seat for seat, player in enumerate(self._players) if player.is_present_and_waited_for
        }
        out_of_cards = {seat for seat in present if not card_counts[seat]}
        if out_of_cards == present:
            return set()
        return out_of_cards

    def _awaited_seats(self, out_of_cards: set[int]) -> tuple[int, ...]:
        """Return the seats that must still turn a card before War's next round is played.

        A player who has switched on Auto has their cards turned by their device, and is not
        normally waited for. If all the players are on Auto, they are all waited for, so that the
        slowest device sets the pace.
        """
        present = [
            seat
            for seat, player in enumerate(self._players)
            if player.is_present_and_waited_for and seat not in out_of_cards
        ]
        not_on_auto = [seat for seat in present if not self._players[seat].preferences.is_auto]
        required = not_on_auto or present
        return tuple(seat for seat in required if seat not in self.turned)

    def _seats_to_prompt(self, human_seats: Sequence[int], out_of_cards: set[int]) -> list[int]:
        """Return the seats in War that are asked to turn a card.

        The players at the host's keyboard share one client, so they are all asked until every one
        of them has turned a card.
        """
        excused = {*self.turned, *out_of_cards}
        seats = [seat for seat in human_seats if seat not in excused]
        local_seats = [seat for seat in human_seats if self._players[seat].is_local]
        if any(seat in seats for seat in local_seats):
            return [*seats, *local_seats]
        return seats
