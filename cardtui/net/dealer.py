"""The dealer of a hosted game, which goes on whether or not the host is looking."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread

from msgspec import structs

from cardtui.bots.loading import Bots
from cardtui.core.chance import stream
from cardtui.core.contract import Result
from cardtui.core.errors import BotStopped, InputError
from cardtui.games.catalog import Move
from cardtui.record.model import Record
from cardtui.table.chair import NO_XRAY, Decide, Over
from cardtui.table.dealer import Dealer, Keeper
from cardtui.table.player import Player
from cardtui.table.seating import Seating
from cardtui.xray.exposures import Xray

STAND_IN = "memory"  # the level that plays for an absent guest


class HostedDealer(Dealer):
    """Saving and other people's bots can be slow, so a thread of its own does both for guests."""

    def __init__(self, record: Record, bots: Bots, keeper: Keeper, deal_is_set: bool) -> None:
        self.on_news: Callable[[], None] = lambda: None
        self.players: tuple[Player, ...] = ()
        self.id = record.id
        self.deal_is_set = deal_is_set
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        super().__init__(record, bots, keeper)

    def open(self) -> None:
        self._is_stored = True  # The guests are about to see their hands.
        self._store()
        Thread(target=self._work, daemon=True).start()  # so that no endless bot can hold the exit

    @property
    def result(self) -> Result | None:
        prompt = self.prompt(None)
        return prompt.result if isinstance(prompt, Over) else None

    def seating(self, seat: int | None) -> Seating:
        """Nobody gets help, and nobody the deal's number, from which all cards follow."""
        name = "a set deal" if self.deal_is_set else "a secret deal"
        return structs.replace(super().seating(seat), deal_name=name, allows_help=False)

    def xray(self, seat: int | None) -> Xray:
        raise InputError(NO_XRAY)

    def offer(self, seat: int, move: Move, answers: int) -> bool:
        """Take a guest's move, to be made shortly. False if it is late, out of turn or illegal."""
        first, frames, prompt = self.news(seat, answers, most=1)
        if frames or first != answers or not isinstance(prompt, Decide):
            return False
        if is_legal := move in self.family.legal_moves(prompt.view):
            self._jobs.put(partial(self.play, seat, move, answers))
        return is_legal

    def stand_in(self, seat: int) -> None:
        self._jobs.put(self.mark_assisted)
        self.players[seat].has_stand_in = True
        self._announce()

    def move_level(self) -> None:
        """No chair need ask: `_work` moves every computer."""

    def wait(self, has_news: Callable[[], bool]) -> None:
        self._wait_for(has_news)

    def _announce(self) -> None:
        self.on_news()
        super()._announce()
        self._jobs.put(lambda: None)  # to look again at whose turn it is

    def _work(self) -> None:
        while not self.is_closed:
            with suppress(BotStopped):  # The host's chair reports it.
                self._move_computer()
                self._move_stand_ins()
                self._jobs.get()()

    def _move_stand_ins(self) -> None:
        """A stand-in hears the seat's own frames, so it knows no more than the guest would."""
        for seat in (seat for seat, it in enumerate(self.players) if it.has_stand_in):
            _, frames, prompt = self.news(seat, 0, most=self.log(seat).end)
            if isinstance(prompt, Decide):
                bot = self.family.levels[STAND_IN].bot()
                for event, _ in frames:
                    bot.observe(event)  # type: ignore[attr-defined]
                luck = stream(self._start.seed, f"stand-in {len(frames)}")
                move = self.family.obvious_move(prompt.view) or bot.choose(prompt.view, luck)
                self.play(seat, move, len(frames))
