"""One run of the program: its settings, its stored games, and the tally since it began."""

from collections import Counter, defaultdict
from datetime import UTC, datetime
from typing import Literal

from msgspec import structs

from cardtui.core.contract import people
from cardtui.core.errors import InputError
from cardtui.core.words import counted
from cardtui.games.catalog import Game
from cardtui.record.model import Record
from cardtui.storage.files import Home
from cardtui.storage.history import History, Slot
from cardtui.storage.settings import SettingsFile
from cardtui.table.bots import Bots
from cardtui.table.chair import Chair, Over
from cardtui.table.dealer import Dealer
from cardtui.table.keyboard import SharedKeyboard
from cardtui.table.lineup import Lineup, next_deal, same_deal
from cardtui.table.playback import Playback

Opening = Chair | Playback | None  # what a front end shows: a table, a replay, or the menu
Again = Literal["yes", "no", "same", "review"]


class Club:
    def __init__(self) -> None:
        self.home = Home()
        self.history = History(self.home)
        self.settings = SettingsFile(self.home)
        self.bots = Bots()
        self._wins: defaultdict[object, Counter[int | None]] = defaultdict(Counter)

    def start(self, lineup: Lineup) -> Chair:
        return self.deal(lineup.start(self.settings.values.name))

    def deal(self, record: Record) -> Chair:
        """Begin a new game."""
        return self._seat_people(record, Slot(self.history))

    def resume(self, game_id: str) -> Chair:
        slot = Slot(self.history, game_id)
        slot.claim()
        try:
            record = self.history.load(game_id)  # after the claim, so nobody can be ahead of it
            if record.result:
                raise InputError(f"that game is over: watch it with cardtui replay {game_id}")
            return self._seat_people(record, slot)
        except InputError:
            slot.release()
            raise

    def play_again(self, over: Over, answer: Again) -> Chair | None:
        """The next game, if this answer asks for one."""
        deals = {"yes": next_deal, "same": same_deal}
        return self.deal(deals[answer](over.record)) if answer in deals else None

    def tally(self, chair: Chair) -> str:
        """Wins so far in this run, of this game at this table."""
        seats = chair.seating.seats
        wins = self._wins[chair.seating.game_name, seats]
        each = [f"{chair.cast.name(seat)} {wins[seat]}" for seat in range(len(seats))]
        return ", ".join([*each, counted(wins[None], "draw")] if wins[None] else each)

    def _seat_people(self, record: Record, slot: Slot) -> Chair:
        """Find a dealer, and one chair for all who are at this keyboard."""

        def save(changed: Record) -> None:
            slot.save(changed)
            if changed.result:
                winner, *sharers = changed.result.winners
                self._wins[record.game, record.seats][None if sharers else winner] += 1

        if not (present := people(record.seats)):
            raise InputError("only computers played that game: it can be replayed but not joined")
        begun = structs.replace(record, id=slot.id, started=record.started or datetime.now(UTC))
        dealer = Dealer(begun, self.bots, save, slot.release)
        chairs = {seat: dealer.chair(seat) for seat in present}
        first = chairs[present[0]]
        if len(present) > 1 and first.seating.game.family.has_secrets:
            return SharedKeyboard(chairs, dealer.chair(None))
        if len(present) > 1:  # They all watch the same table, so none of them is "you".
            first.cast = first.seating.cast(None)
        return first


def answers_after(game: Game) -> list[Again]:
    """What "Play again?" offers."""
    return ["yes", "no", "same", "review"] if game.family.has_choices else ["yes", "no", "same"]
