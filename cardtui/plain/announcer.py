"""Waiting for other players in plain mode, while reporting who comes and goes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event

from cardtui.core.errors import InputError, SessionClosed
from cardtui.core.text import capitalise_first, join_words
from cardtui.plain.console import CommandHandler, Console, Interrupted, no_commands
from cardtui.session.interface import GameClient, Session
from cardtui.session.lobby.roster import SET_DEAL_MESSAGE, Roster

# A function that is called repeatedly during a wait, and returns a true value to end the wait.
Condition = Callable[[], object]
MOVE_ON_COMMANDS = ("move on", "move", "go on")
# The longest time, in seconds, between checks of a wait's condition when input comes from a pipe.
PIPED_POLL_SECONDS = 0.2


class Announcer:
    """Keeps the user informed in plain mode while they wait for other players.

    In a network session, the announcer prints who has come or gone and whether the connection is
    down, and answers commands such as "who". In a local session, the announcer prints nothing.
    """

    def __init__(self, console: Console, session: Session) -> None:
        self.session = session
        self._console = console
        # The list of players as last announced, kept so that only changes to it are printed.
        self._roster = Roster()
        # The connection problem that was last announced, or "" if the connection is working.
        self._connection_problem = ""
        # The handler for commands that work only while waiting for another player to act, such as
        # "move on".
        self._handle_wait_command: CommandHandler = no_commands
        # The names in the latest "Waiting for Ana." line, kept so that it is not printed twice.
        self._awaited_names: list[str] = []

        self._session_changed = Event()
        if session.link:
            self._session_changed.set()
            session.on_change = self._session_changed.set

    def handle_command(self, text: str) -> list[str]:
        """Run a network session command such as "who", and return the lines of the reply.

        Return an empty list if the text is not such a command, or if the session is local.
        """
        if not self.session.link:
            return []
        try:
            return self._run_command(text)
        except InputError as error:
            return [capitalise_first(error)]

    @contextmanager
    def interrupt_when(self, condition: Condition) -> Iterator[None]:
        """Keep printing news, such as who has joined, while a `with` block waits for input.

        In a network session, the block is abandoned as soon as `condition` is true. It is never
        abandoned if input comes from a pipe.
        """

        def poll() -> None:
            self.announce_changes()
            if self._console.is_interactive and condition():
                raise Interrupted

        self.announce_changes()
        poll_callback = poll if self.session.link else None
        with suppress(Interrupted), self._console.while_waiting(poll_callback):
            yield

    def wait_for_seat(
        self, client: GameClient, seat: int, handle_game_command: CommandHandler = no_commands
    ) -> None:
        """Wait for other players to act, and print the names of the people being waited for.

        `handle_game_command` answers any extra commands that the user may type during the wait,
        such as War's commands for skipping ahead.
        """
        if not self.session.link:
            client.wait()
            return

        takes_turns = not client.game_info.variant.game_type.is_simultaneous
        names_to_move = []
        if takes_turns and not client.controls_seat(seat) and client.game_info.seats[seat].is_human:
            names_to_move.append(client.player_names.by_seat[seat])

        def has_update() -> bool:
            if client.has_update:
                return True
            names = client.awaited_names or names_to_move
            if names and names != self._awaited_names:
                self._awaited_names = names
                self._console.say(f"Waiting for {join_words(names)}.")
            return False

        def handle_wait_command(command: str) -> list[str]:
            return handle_game_command(command) or self._handle_move_on(client, command)

        self._handle_wait_command = handle_wait_command
        try:
            self.wait_until(has_update)
        finally:
            self._handle_wait_command = no_commands
            self._awaited_names = []

    def wait_until(self, condition: Condition) -> None:
        """Wait until `condition` is true, announcing session changes and answering commands."""
        self.announce_changes()
        while not condition():
            if self._console.is_interactive or self._has_piped_command():
                self.read_command(condition)
            else:
                # A piped line that is not a command is left unread, for a later prompt.
                self._session_changed.wait(PIPED_POLL_SECONDS)
                self.announce_changes()

    def read_command(self, condition: Condition, prompt: str = "") -> None:
        """Read one command and print the reply.

        If the user is typing, rather than piping input, stop waiting as soon as `condition` is
        true.
        """
        with self.interrupt_when(condition):
            text = self._console.ask(prompt)
            reply = self.handle_command(text) or self._reply_to_unknown_command(text)
            self._console.say(*reply)

    def announce_changes(self) -> None:
        """If the session has changed, print what is new.

        That is any queued messages, who has come or gone, and whether the connection is down or
        back.
        """
        if not self._session_changed.is_set():
            return
        self._session_changed.clear()

        old_roster = self._roster
        self._roster = self.session.roster
        messages = self._console.app_state.data_dir.take_messages()
        self._console.say(*messages, *self._describe_changes_since(old_roster))

        connection_problem = self.session.connection_problem
        if connection_problem != self._connection_problem:
            self._connection_problem = connection_problem
            self._console.say(connection_problem or "Connected again.")

    def wait_for_game(self) -> GameClient | None:
        """Wait, as a guest, for the host to deal, and return the new game's client.

        Return None if the host closes the session. If the session ends for any other reason,
        raise that reason.
        """
        session = self.session
        last_waiting_message = ""

        def is_wait_over() -> bool:
            nonlocal last_waiting_message
            if session.end_reason or session.has_next_game or session.candidates:
                return True
            if session.roster.entries and session.roster.outlook != last_waiting_message:
                last_waiting_message = session.roster.outlook
                self._console.say(last_waiting_message)
            return False

        self.wait_until(is_wait_over)
        if session.candidates:
            session.say_who(self._ask_who())
            self.wait_until(is_wait_over)

        # Check for a new game before checking whether the session has ended, because the host may
        # deal a game just before closing the session.
        if client := session.next_client():
            return client
        if session.end_reason and not isinstance(session.end_reason, SessionClosed):
            raise session.end_reason
        self._console.say(f"{capitalise_first(session.end_reason or '')}.")
        return None

    def _ask_who(self) -> str:
        """Ask whether the user is a guest who is already there. Return that guest's id, or ""."""
        for candidate in self.session.candidates:
            if self._console.confirm(candidate.identity_question):
                return candidate.id
        return ""

    def _run_command(self, text: str) -> list[str]:
        """Run a session command and return the reply, or an empty list for an unknown command."""
        command = text.lower()
        if command == "computer":
            return [self.session.start_stand_ins()]
        if command == "who":
            return self._describe_roster()
        return self._handle_wait_command(command)

    def _handle_move_on(self, client: GameClient, command: str) -> list[str]:
        """Handle "move on", with which the host makes the game go on without a slow player.

        Return the lines of the reply, or [] for any other command.
        """
        if command not in MOVE_ON_COMMANDS:
            return []
        client.stop_waiting()
        return ["Moving on."]

    def _describe_roster(self) -> list[str]:
        """Return lines that say who is in the session and who will be in the next game."""
        lines = [self.session.roster.summary, self.session.roster.next_game_summary]
        return [line for line in lines if line]

    def _reply_to_unknown_command(self, text: str) -> list[str]:
        """Return the reply to an unknown command typed while waiting for other players."""
        awaited = join_words(self._awaited_names) or "the others"
        return [f"Waiting for {awaited}.", *self._describe_roster()]

    def _has_piped_command(self) -> bool:
        """Return whether the next piped input line is a command to run while waiting for others.

        Only a host has such commands, so this version returns False and `HostAnnouncer` overrides
        it.
        """
        return False

    def _describe_changes_since(self, old_roster: Roster) -> list[str]:
        """Return a line for each difference between an earlier roster and the current roster."""
        roster = self._roster
        lines = []
        if roster.deal_is_set and not old_roster.deal_is_set:
            lines.append(SET_DEAL_MESSAGE)
        if roster.entries and roster.summary != old_roster.summary:
            lines.append(roster.summary)
        return lines + roster.describe_changes_since(old_roster)
