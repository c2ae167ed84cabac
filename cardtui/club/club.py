"""One run of the program: its settings, its stored games, and the tally since it began."""

from collections import Counter, defaultdict
from datetime import UTC, datetime
from typing import Literal

from msgspec import structs

from cardtui.core.contract import Deal, people
from cardtui.core.errors import InputError
from cardtui.core.shell import command_line
from cardtui.core.words import YOU, Cast, counted
from cardtui.games.catalog import GAMES, Game
from cardtui.record.model import Record
from cardtui.storage.files import Home
from cardtui.storage.history import History
from cardtui.storage.settings import SettingsFile
from cardtui.storage.slot import Slot
from cardtui.table.bots import Bots
from cardtui.table.chair import Chair, Over
from cardtui.table.dealer import Dealer, Keeper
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

    def start(self, lineup: Lineup, seed: int | None = None, stacked: Deal | None = None) -> Chair:
        record = lineup.start(self.settings.values.name, seed, stacked)
        is_known = seed is not None and not stacked and self.history.has_deal(record)
        return self.deal(structs.replace(record, assisted=is_known))

    def deal(self, record: Record) -> Chair:
        """Begin a new game."""
        return self._seat_people(record, Slot(self.home))

    def resume(self, game_id: str) -> Chair:
        slot = self.history.claim(game_id)
        try:
            record = self.history.load(slot.name)  # after the claim, so nobody can be ahead of it
            is_unseen = slot.name in self.history.markers.unseen_games()
            if record.result and not is_unseen:
                raise InputError(
                    f"that game is over: watch it with {command_line('replay', slot.name)}"
                )
            return self._seat_people(record, slot, is_unseen)
        except InputError:
            slot.release()
            raise

    def announce_unseen_results(self) -> None:
        for game_id, heading in self.history.unseen_results():
            assert heading.result
            names = tuple(seat.name for seat in heading.seats)
            verdict = Cast(names, names.index(YOU) if YOU in names else None).verdict(
                heading.result
            )
            title = GAMES[heading.game].title
            self.home.warn(
                f"That game of {title} was over. {verdict} It is in the history.", game_id
            )
            self.history.markers.mark_seen(game_id)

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

    def _seat_people(self, record: Record, slot: Slot, is_unseen: bool = False) -> Chair:
        """Find a dealer, and one chair for all who are at this keyboard."""

        def save(changed: Record, is_unseen: bool) -> None:
            slot.save(changed, is_unseen)
            if changed.result:
                winner, *sharers = changed.result.winners
                self._wins[record.game, record.seats][None if sharers else winner] += 1

        if not (present := people(record.seats)):
            raise InputError("only computers played that game: it can be replayed but not joined")
        begun = structs.replace(record, id=slot.name, started=record.started or datetime.now(UTC))
        dealer = Dealer(begun, self.bots, Keeper(save, slot.mark_seen, slot.release, is_unseen))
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
