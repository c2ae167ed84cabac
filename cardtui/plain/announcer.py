"""A shared table in lines: saying who comes and goes, and waiting without going deaf."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event

from cardtui.core.errors import InputError, TableClosed
from cardtui.core.text import as_sentence, listed
from cardtui.plain.console import Console, Interrupted, Tell
from cardtui.session.interface import BaseTable, Chair
from cardtui.session.lobby.roster import SET_DEAL, Roster

Happened = Callable[[], object]
MOVE_ON = ("move on", "move", "go on")


class Announcer:
    """Sees a person through each wait, and at a shared table says what changes meanwhile."""

    def __init__(self, console: Console, table: BaseTable) -> None:
        self.table, self._console = table, console
        self._roster, self._trouble = Roster(), ""
        self._at_a_wait: Tell = lambda word: []
        self._awaited: list[str] = []
        self._changed = Event()
        if table.link:
            self._changed.set()
            table.on_change = self._changed.set

    def tell(self, typed: str) -> list[str]:
        """The answer to a word about the table, which any prompt takes. Empty for other words."""
        try:
            return self._obey(typed) if self.table.link else []
        except InputError as error:
            return [as_sentence(error)]

    @contextmanager
    def until(self, happened: Happened) -> Iterator[None]:
        """Whatever is being asked at a keyboard is given up, once this has happened."""

        def look() -> None:
            self.announce()
            if self._console.at_keyboard and happened():
                raise Interrupted

        self.announce()
        with suppress(Interrupted), self._console.minding(look if self.table.link else None):
            yield

    def wait_at(self, chair: Chair, seat: int, also: Tell = lambda word: []) -> None:
        """`also` answers any words that this game has for a wait."""
        if not self.table.link:
            chair.wait()
            return
        is_a_turn = not chair.seating.game.family.is_simultaneous and not chair.is_for(seat)
        mover = [chair.cast.names[seat]] * (is_a_turn and chair.seating.seats[seat].is_person)

        def has_news() -> bool:
            if chair.has_news:
                return True
            if (names := chair.awaited or mover) and names != self._awaited:
                self._awaited = names
                self._console.say(f"Waiting for {listed(names)}.")
            return False

        self._at_a_wait = lambda word: also(word) or self._move_on(chair, word)
        try:
            self.wait(has_news)
        finally:
            self._at_a_wait, self._awaited = lambda word: [], []

    def wait(self, happened: Happened) -> None:
        self.announce()
        while not happened():
            if self._console.at_keyboard or self._has_piped_order():
                self.take_order(happened)
            else:  # Other piped lines are left for the prompts that need them.
                self._changed.wait(0.2)
                self.announce()

    def take_order(self, happened: Happened, prompt: str = "") -> None:
        with self.until(happened):
            typed = self._console.ask(prompt)
            self._console.say(*self.tell(typed) or self._answer_other(typed))

    def announce(self) -> None:
        if not self._changed.is_set():
            return
        self._changed.clear()
        before, self._roster = self._roster, self.table.roster
        self._console.say(*self._console.club.home.take_warnings(), *self._news_since(before))
        if (trouble := self.table.trouble) != self._trouble:
            self._trouble = trouble
            self._console.say(trouble or "Connected again.")

    def wait_for_game(self) -> Chair | None:
        """A guest's wait. None if the host closes the table; any other ending is raised."""
        table, said = self.table, [""]

        def has_news() -> bool:
            if table.ending or table.has_dealt_again:
                return True
            if table.roster.entries and table.roster.outlook != said[-1]:
                said.append(table.roster.outlook)
                self._console.say(said[-1])
            return False

        self.wait(has_news)
        if chair := table.next_chair():  # A game may come just before the ending.
            return chair
        if table.ending and not isinstance(table.ending, TableClosed):
            raise table.ending
        self._console.say(f"{as_sentence(table.ending or '')}.")
        return None

    def _obey(self, typed: str) -> list[str]:
        if typed.lower() == "computer":
            return [self.table.stand_in()]
        return self._who() if typed.lower() == "who" else self._at_a_wait(typed.lower())

    def _move_on(self, chair: Chair, word: str) -> list[str]:
        if word not in MOVE_ON:
            return []
        chair.move_on()
        return ["Moving on."]

    def _who(self) -> list[str]:
        return [*filter(None, [self.table.roster.roll_call, self.table.roster.next_game])]

    def _answer_other(self, typed: str) -> list[str]:
        return [f"Waiting for {listed(self._awaited) or 'the others'}.", *self._who()]

    def _has_piped_order(self) -> bool:
        return False

    def _news_since(self, before: Roster) -> list[str]:
        roster = self._roster
        said = [SET_DEAL] if roster.deal_is_set and not before.deal_is_set else []
        if roster.entries and roster.roll_call != before.roll_call:
            said.append(roster.roll_call)
        return said + roster.news_since(before)
