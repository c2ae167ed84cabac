"""A shared table in lines: saying who comes and goes, and waiting without going deaf."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from threading import Event

from cardtui.core.errors import InputError, TableClosed
from cardtui.core.words import as_sentence, listed
from cardtui.plain.console import Console, Interrupted
from cardtui.table.chair import BaseTable, Chair
from cardtui.table.roster import SET_DEAL, Roster


class Announcer:
    """Sees a person through each wait, and at a shared table says what changes meanwhile."""

    def __init__(self, console: Console, table: BaseTable) -> None:
        self.table, self._console = table, console
        self._roster, self._trouble = Roster(), ""
        self._changed = Event()
        if table.link:
            self._changed.set()
            table.on_change = self._changed.set

    def deciding(self, chair: Chair) -> AbstractContextManager[None]:
        self.announce()
        return self.until(lambda: chair.has_news) if self.table.link else nullcontext()

    def wait_at(self, chair: Chair) -> None:
        if not self.table.link:
            chair.wait()
        self.announce()
        self.wait(lambda: chair.has_news, self.obey_at_table)

    @contextmanager
    def until(self, happened: Callable[[], object]) -> Iterator[None]:
        """Whatever is being asked at a keyboard is given up, once this has happened."""

        def look() -> None:
            self.announce()
            if happened():
                raise Interrupted

        with suppress(Interrupted), self._console.minding(look):
            yield

    def wait(self, happened: Callable[[], object], obey: Callable[[str], list[str]]) -> None:
        """Piped lines are left for the prompts that need them."""
        while not happened():
            if self._console.at_keyboard:
                self.take_order(happened, obey, "")
            else:
                self._changed.wait(1)
                self.announce()

    def take_order(
        self, happened: Callable[[], object], obey: Callable[[str], list[str]], prompt: str
    ) -> None:
        with self.until(happened):
            typed = self._console.ask(prompt)
            try:
                self._console.say(*obey(typed))
            except InputError as error:
                self._console.say(as_sentence(error))

    def announce(self) -> None:
        if not self._changed.is_set():
            return
        self._changed.clear()
        self._console.say(*self._console.club.home.take_warnings())
        before, self._roster = self._roster, self.table.roster
        self._console.say(*_differences(before, self._roster))
        if self.table.can_stand_in and self._is_news(before):
            self._console.say("Wait, or type computer to let one play until they are back.")
        if (trouble := self.table.trouble) != self._trouble:
            self._trouble = trouble
            self._console.say(trouble or "Connected again.")

    def _is_news(self, before: Roster) -> bool:
        return bool(set(self._roster.seats_that_are("away")) - set(before.seats_that_are("away")))

    def obey_at_table(self, typed: str) -> list[str]:
        if typed.lower() == "computer":
            return [self.table.stand_in()]
        return [f"Waiting for the others. {self._roster.absence}", roll_call(self._roster)]

    def wait_for_game(self) -> Chair | None:
        """A guest's wait. None if the host closes the table; any other ending is raised."""
        table, chairs = self.table, list[Chair]()

        def has_news() -> bool:
            ending = table.ending  # read first, as a game may come just before it
            chairs.extend(filter(None, [table.next_chair()]))
            return bool(chairs or ending)

        if not has_news():
            self._console.say("Waiting for the host to deal.")
            self.wait(lambda: chairs or has_news(), self.obey_at_table)
        if chairs:
            return chairs[0]
        if table.ending and not isinstance(table.ending, TableClosed):
            raise table.ending
        self._console.say(f"{as_sentence(table.ending or '')}.")
        return None


def roll_call(roster: Roster) -> str:
    names = [
        f"{entry.name} (you)" if seat == roster.you else entry.name or "a free seat"
        for seat, entry in enumerate(roster.entries)
    ]
    return f"{roster.title}. At the table: {listed(names) or 'nobody yet'}."


def _differences(before: Roster, after: Roster) -> list[str]:
    said = [SET_DEAL] if after.deal_is_set and not before.deal_is_set else []
    was = {entry.name: entry.presence for entry in before.entries}
    if after.entries and roll_call(after) != roll_call(before):
        said.append(roll_call(after))
    for entry in after.entries:
        if entry.presence == was.get(entry.name):
            continue
        if entry.presence == "away":
            said.append(f"{entry.name} is away.")
        elif entry.presence == "stand-in":
            said.append(f"A computer plays for {entry.name}.")
        elif entry.presence == "here" and was.get(entry.name) in ("away", "stand-in"):
            said.append(f"{entry.name} is back.")
    return said
