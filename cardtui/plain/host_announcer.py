"""The commands that a host can type in plain mode, in the lobby and during a game."""

import shutil

from cardtui.app import people, reports
from cardtui.app.hosting import NetworkHostSession
from cardtui.core.errors import InputError
from cardtui.core.text import capitalise_first, clean_name, quoted
from cardtui.games.base.levels import DEFAULT_LEVEL
from cardtui.games.registry import find_variant
from cardtui.net.qr import render_light_and_dark
from cardtui.plain.announcer import Announcer
from cardtui.plain.console import Console
from cardtui.session.interface import NEW_LINK_MESSAGE, GameClient, Session
from cardtui.session.lobby.roster import Roster

LOBBY_HELP = (
    "To list the players, type who. To change them, type add computer, add LEVEL, add human:NAME "
    "or remove NAME.",
    "To change the game, type game NAME. To list its rules, type rules. To change one, type "
    "RULE=VALUE.",
    "To watch instead of playing, type watch. To play after all, type sit. To change your name, "
    "type name NAME.",
    "To keep new guests out, type lock. To let them in again, type unlock.",
    "For a QR code, type qr. If the link does not work, type address for another. To stop "
    "hosting, type menu.",
)
LOBBY_PROMPT = "Type begin when everyone has joined, or help for other commands."
IN_GAME_HELP = (
    "To stop waiting, type move on. You can also type who, computer, admit NAME, remove NAME, "
    "link, qr, lock or unlock."
)
BEGIN_COMMANDS = ("", "b", "begin", "start", "play", "deal")
# The first words of the commands that a host's piped input may run while the game waits for a
# guest. Any other piped line stays unread until the host's next prompt.
IMMEDIATE_COMMANDS = ("move", "who", "link", "qr", "remove", "lock", "unlock")


class HostAnnouncer(Announcer):
    """The announcer for a host, which adds commands for managing the guests and the lobby."""

    session: NetworkHostSession

    def __init__(self, console: Console, session: Session) -> None:
        """Create the host's announcer, and print the link that guests should open."""
        super().__init__(console, session)
        self._lobby = self.session.lobby
        # The client of the newly dealt game, for `wait_for_game` to return. None until the deal.
        self._next_client: GameClient | None = None
        self._lines_said_once: set[str] = set()

        console.say(
            "Guests can open this link in a browser, or with cardtui join:", str(session.link)
        )
        if session.has_new_link:
            console.say(NEW_LINK_MESSAGE)

    def wait_for_game(self) -> GameClient:
        """Run the lobby until a game is dealt, and return the host's client for that game."""
        self._next_client = None
        if not self._lobby.accepts_any_guest:
            self._console.say("The game begins when everyone has joined.")

        while not self._poll_for_game():
            if self._lobby.accepts_any_guest:
                self.read_command(self._poll_for_game, LOBBY_PROMPT)
            else:
                self.wait_until(self._poll_for_game)
        assert self._next_client
        return self._next_client

    def _poll_for_game(self) -> bool:
        """Deal if every expected guest has arrived, and return whether a game has been dealt.

        Also print why the deal failed, if it did, and any advice on helping guests to connect.
        """
        self._say_once(self.session.connection_advice)
        try:
            if self._next_client is None:
                self._next_client = self.session.next_client()
        except InputError as error:
            if not self._console.is_interactive:
                # Input is piped, so nobody is there to change the players or rules and try again.
                raise
            self._say_once(capitalise_first(error))
        return self._next_client is not None

    def _say_once(self, line: str) -> None:
        """Print a line, unless the line is empty or this method has printed it before."""
        if line and line not in self._lines_said_once:
            self._lines_said_once.add(line)
            self._console.say(line)

    def _describe_changes_since(self, old_roster: Roster) -> list[str]:
        """Return lines that say who has come or gone, with advice for the host.

        The advice says what to type when a guest is away, or when someone asks for an absent
        guest's seat.
        """
        roster = self._roster
        lines = super()._describe_changes_since(old_roster)

        away_now = set(roster.seats_with_presence("away"))
        newly_away = away_now - set(old_roster.seats_with_presence("away"))
        if newly_away and self.session.can_stand_in:
            lines.append("You can wait, or type computer to have the computer play for them.")

        for name in roster.claims:
            if name not in old_roster.claims:
                lines.append(
                    f"Someone on another device is asking for {name}'s seat. "
                    f"If it is {name}, type admit {name}"
                )
        return lines

    def _has_piped_command(self) -> bool:
        """Return whether the next line of piped input is a host's command that can run now.

        This applies only during a game. Two commands are held back until they can work: "admit"
        until someone asks to take an absent guest's seat, and "computer" until there is an absent
        guest for a computer to replace.
        """
        if not self.session.is_playing:
            return False

        command, _ = _split_command(self._console.peek() or "")
        if command == "admit":
            return bool(self._roster.claims)
        if command == "computer":
            return self.session.can_stand_in
        return command in IMMEDIATE_COMMANDS

    def _reply_to_unknown_command(self, text: str) -> list[str]:
        if self.session.is_playing:
            return [*super()._reply_to_unknown_command(text), IN_GAME_HELP]
        return [f"{quoted(text)} is not a command. Type help to list the commands."]

    def _run_command(self, text: str) -> list[str]:
        """Run a host's command and return the reply, or an empty list for an unknown command.

        The commands that change the seats or the rules work only in the lobby.
        """
        command, argument = _split_command(text)
        reply = super()._run_command(text) or self._run_access_command(command, argument)
        if reply or self.session.is_playing:
            return reply

        if command in BEGIN_COMMANDS:
            return self._begin_game()

        reply = self._run_seat_command(command, argument)
        if not reply:
            reply = self._run_rules_command(command, argument)
        if not reply:
            return []

        problem = self._lobby.problem
        return [*reply, problem] if problem else reply

    def _begin_game(self) -> list[str]:
        """Run the host's "begin" command, which deals a game, and return the lines of the reply."""
        if not self._console.is_interactive:
            # Piped input may say "begin" before anyone has joined, so wait for a guest.
            self.wait_until(lambda: self.session.roster.seats_with_presence("here"))
        self._next_client = self.session.deal_from_lobby()
        return ["Dealing."]

    def _run_access_command(self, command: str, argument: str) -> list[str]:
        """Run a host's command about the guests' link or who may join, such as "qr" or "lock".

        Return the lines of the reply, or [] for any other command.
        """
        session = self.session
        match command, argument:
            case "admit", "":
                claims = session.roster.claims
                return [session.admit(claims[0] if claims else "")]
            case "admit", name:
                return [session.admit(name)]
            case "remove", name:
                session.remove(name)
                return ["Done."]
            case "lock" | "unlock", "":
                session.set_locked(command == "lock")
                return [f"The table is {command}ed."]
            case "address", "":
                session.next_address()
                return [str(session.link)]
            case "link", "":
                return [str(session.link)]
            case "qr", "":
                width = shutil.get_terminal_size().columns
                self._console.draw(render_light_and_dark(str(session.link), width))
                return ["Point a camera at either code."]
        return []

    def _run_seat_command(self, command: str, argument: str) -> list[str]:
        """Run a host's command that changes the lobby's players, such as "add" or "watch".

        Return the lines of the reply, or [] for any other command.
        """
        lobby = self._lobby
        app_state = self._console.app_state
        match command:
            case "add" if argument.lower().startswith("human:"):
                _, _, name = argument.partition(":")
                if not clean_name(name):
                    raise InputError("give the person's name, as in add human:Ana")
                person = app_state.local_people.store_person_called(name)
                return [lobby.add_person(person.seat) or "Done."]
            case "add":
                lobby.add_computer(argument or DEFAULT_LEVEL)
            case "watch" | "sit":
                host_seat = app_state.local_people.store_current_person().seat
                return [lobby.set_host_watching(command == "watch", host_seat) or "Done."]
            case "name" if lobby.host:
                return [people.rename_in_lobby(app_state, lobby, lobby.host, argument) or "Done."]
            case _:
                return []
        return ["Done."]

    def _run_rules_command(self, command: str, argument: str) -> list[str]:
        """Run "game", "rules" or "help", or set the house rule that the command names.

        Return an empty list for any other command that has no argument.
        """
        lobby = self._lobby
        match command:
            case "game":
                lobby.set_variant(find_variant(argument), {})
                return ["Done."]
            case "rules":
                return reports.house_rule_lines(lobby.rules)
            case "help" | "?":
                return [str(self.session.link), *LOBBY_HELP]

        if not argument:
            return []
        rule = lobby.rules.find_rule(command)
        lobby.set_rule(rule, argument)
        return [f"{rule.title}: {rule.describe_value(lobby.rule_changes[rule.name])}."]


def _split_command(text: str) -> tuple[str, str]:
    """Split a line such as "add expert" or "ranks=7" into a lower-case command and its argument."""
    command, _, argument = text.strip().replace("=", " ", 1).partition(" ")
    return command.lower(), argument.strip("= ")
