"""A shared table in lines: saying who comes and goes, and waiting without going deaf."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event

from cardtui.core.errors import InputError, SessionClosed
from cardtui.core.text import capitalise_first, join_words
from cardtui.plain.console import CommandHandler, Console, Interrupted
from cardtui.session.interface import GameClient, Session
from cardtui.session.lobby.roster import SET_DEAL_MESSAGE, Roster

Happened = Callable[[], object]
MOVE_ON = ("move on", "move", "go on")


class Announcer:
    """Sees a person through each wait, and at a shared table says what changes meanwhile."""

    def __init__(self, console: Console, session: Session) -> None:
        self.session, self._console = session, console
        self._roster, self._trouble = Roster(), ""
        self._at_a_wait: CommandHandler = lambda word: []
        self._awaited: list[str] = []
        self._changed = Event()
        if session.link:
            self._changed.set()
            session.on_change = self._changed.set

    def handle_command(self, typed: str) -> list[str]:
        """The answer to a word about the table, which any prompt takes. Empty for other words."""
        try:
            return self._run_command(typed) if self.session.link else []
        except InputError as error:
            return [capitalise_first(error)]

    @contextmanager
    def interrupt_when(self, happened: Happened) -> Iterator[None]:
        """Whatever is being asked at a keyboard is given up, once this has happened."""

        def look() -> None:
            self.announce_changes()
            if self._console.is_interactive and happened():
                raise Interrupted

        self.announce_changes()
        with (
            suppress(Interrupted),
            self._console.while_waiting(look if self.session.link else None),
        ):
            yield

    def wait_for_seat(
        self, client: GameClient, seat: int, also: CommandHandler = lambda word: []
    ) -> None:
        """`also` answers any words that this game has for a wait."""
        if not self.session.link:
            client.wait()
            return
        is_a_turn = (
            not client.game_info.variant.game_type.is_simultaneous
            and not client.controls_seat(seat)
        )
        mover = [client.player_names.by_seat[seat]] * (
            is_a_turn and client.game_info.seats[seat].is_human
        )

        def has_news() -> bool:
            if client.has_update:
                return True
            if (names := client.awaited_names or mover) and names != self._awaited:
                self._awaited = names
                self._console.say(f"Waiting for {join_words(names)}.")
            return False

        self._at_a_wait = lambda word: also(word) or self._move_on(client, word)
        try:
            self.wait(has_news)
        finally:
            self._at_a_wait, self._awaited = lambda word: [], []

    def wait(self, happened: Happened) -> None:
        self.announce_changes()
        while not happened():
            if self._console.is_interactive or self._has_piped_command():
                self.read_command(happened)
            else:  # Other piped lines are left for the prompts that need them.
                self._changed.wait(0.2)
                self.announce_changes()

    def read_command(self, happened: Happened, prompt: str = "") -> None:
        with self.interrupt_when(happened):
            typed = self._console.ask(prompt)
            self._console.say(*self.handle_command(typed) or self._reply_to_unknown_command(typed))

    def announce_changes(self) -> None:
        if not self._changed.is_set():
            return
        self._changed.clear()
        before, self._roster = self._roster, self.session.roster
        self._console.say(
            *self._console.app_state.data_dir.take_messages(), *self._describe_changes_since(before)
        )
        if (trouble := self.session.connection_problem) != self._trouble:
            self._trouble = trouble
            self._console.say(trouble or "Connected again.")

    def wait_for_game(self) -> GameClient | None:
        """A guest's wait. None if the host closes the table; any other ending is raised."""
        table, said = self.session, [""]

        def has_news() -> bool:
            if table.end_reason or table.has_next_game:
                return True
            if table.roster.entries and table.roster.outlook != said[-1]:
                said.append(table.roster.outlook)
                self._console.say(said[-1])
            return False

        self.wait(has_news)
        if client := table.next_client():  # A game may come just before the ending.
            return client
        if table.end_reason and not isinstance(table.end_reason, SessionClosed):
            raise table.end_reason
        self._console.say(f"{capitalise_first(table.end_reason or '')}.")
        return None

    def _run_command(self, typed: str) -> list[str]:
        if typed.lower() == "computer":
            return [self.session.start_stand_ins()]
        return self._who() if typed.lower() == "who" else self._at_a_wait(typed.lower())

    def _move_on(self, client: GameClient, word: str) -> list[str]:
        if word not in MOVE_ON:
            return []
        client.stop_waiting()
        return ["Moving on."]

    def _who(self) -> list[str]:
        return [*filter(None, [self.session.roster.summary, self.session.roster.next_game_summary])]

    def _reply_to_unknown_command(self, typed: str) -> list[str]:
        return [f"Waiting for {join_words(self._awaited) or 'the others'}.", *self._who()]

    def _has_piped_command(self) -> bool:
        return False

    def _describe_changes_since(self, before: Roster) -> list[str]:
        roster = self._roster
        said = [SET_DEAL_MESSAGE] if roster.deal_is_set and not before.deal_is_set else []
        if roster.entries and roster.summary != before.summary:
            said.append(roster.summary)
        return said + roster.describe_changes_since(before)
