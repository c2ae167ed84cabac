"""A host's orders in lines, in the lobby and during a game."""

import shutil

from cardtui.app import reports
from cardtui.app.hosting import NetworkHostSession
from cardtui.core.errors import InputError
from cardtui.core.text import capitalise_first, quoted
from cardtui.games.registry import find_variant
from cardtui.net.qr import render_light_and_dark
from cardtui.plain.announcer import Announcer
from cardtui.plain.console import Console
from cardtui.session.interface import NEW_LINK_MESSAGE, GameClient, Session
from cardtui.session.lobby.roster import Roster

HELP = (
    "Type begin when everyone has come. Also: who, add LEVEL for a computer, add human:NAME, "
    "remove NAME, lock, unlock, game NAME, rules, a rule as NAME=VALUE, name NAME, watch, sit, "
    "address, qr, menu."
)
HELP_IN_A_GAME = (
    "To stop waiting, type move on. Also: who, computer, admit NAME, remove NAME, link, qr, lock, "
    "unlock."
)
BEGIN = ("", "b", "begin", "start", "play", "deal")
ORDERS = ("move", "who", "link", "qr", "remove", "lock", "unlock")


class HostAnnouncer(Announcer):
    session: NetworkHostSession

    def __init__(self, console: Console, session: Session) -> None:
        super().__init__(console, session)
        self._lobby = self.session.lobby
        self._client: GameClient | None = None
        self._said: set[str] = set()
        console.say("Guests open this link in a browser, or with cardtui join:", str(session.link))
        console.say(*[NEW_LINK_MESSAGE] * session.has_new_link)

    def wait_for_game(self) -> GameClient:
        self._client = None
        self._console.say(
            HELP if self._lobby.accepts_any_guest else "The game begins once all have come."
        )
        while not self._has_begun():
            if self._lobby.accepts_any_guest:
                self.read_command(self._has_begun, "Begin?")
            else:
                self.wait(self._has_begun)
        assert self._client
        return self._client

    def _has_begun(self) -> bool:
        self._say_once(self.session.connection_advice)
        try:
            self._client = self._client or self.session.next_client()
        except InputError as error:
            if not self._console.is_interactive:
                raise  # Nobody is there to mend it.
            self._say_once(capitalise_first(error))
        return self._client is not None

    def _say_once(self, line: str) -> None:
        if line and line not in self._said:
            self._said.add(line)
            self._console.say(line)

    def _describe_changes_since(self, before: Roster) -> list[str]:
        roster, said = self._roster, super()._describe_changes_since(before)
        has_gone = set(roster.seats_with_presence("away")) - set(before.seats_with_presence("away"))
        if has_gone and self.session.can_stand_in:
            said.append("Wait, or type computer to let one play until they are back.")
        return said + [
            f"Someone on another device asks for {name}'s seat. If it is {name}, type admit {name}"
            for name in roster.claims
            if name not in before.claims
        ]

    def _has_piped_command(self) -> bool:
        """Whether the next line is one that answers no prompt, and that can be obeyed now."""
        if not self.session.is_playing:
            return False
        word, _ = _split(self._console.peek() or "")
        needs = {"admit": self._roster.claims, "computer": self.session.can_stand_in}
        return bool(needs.get(word, word in ORDERS))

    def _reply_to_unknown_command(self, typed: str) -> list[str]:
        if self.session.is_playing:
            return [*super()._reply_to_unknown_command(typed), HELP_IN_A_GAME]
        return [f"{quoted(typed)} does nothing here. {HELP}"]

    def _run_command(self, typed: str) -> list[str]:
        word, rest = _split(typed)
        said = super()._run_command(typed) or self._about_the_door(word, rest)
        if said or self.session.is_playing:
            return said
        if word in BEGIN:
            return self._begin()
        said = self._about_seats(word, rest) or self._about_the_game(word, rest)
        return [*said, *filter(None, [self._lobby.problem])] if said else []

    def _begin(self) -> list[str]:
        if not self._console.is_interactive:  # A script cannot see when the first guest has come.
            self.wait(lambda: self.session.roster.seats_with_presence("here"))
        self._client = self.session.deal_from_lobby()
        return ["Dealing."]

    def _about_the_door(self, word: str, rest: str) -> list[str]:
        table = self.session
        match word, rest:
            case "admit", _:
                return [table.admit(rest or "".join(table.roster.claims[:1]))]
            case "remove", _:
                table.remove(rest)
                return ["Done."]
            case "lock" | "unlock", "":
                table.set_locked(word == "lock")
                return [f"The table is {word}ed."]
            case "address" | "link", "":
                if word == "address":
                    table.next_address()
                return [str(table.link)]
            case "qr", "":
                width = shutil.get_terminal_size().columns
                self._console.draw(render_light_and_dark(str(table.link), width))
                return ["Point a camera at either code."]
        return []

    def _about_seats(self, word: str, rest: str) -> list[str]:
        lobby = self._lobby
        match word:
            case "add" if rest.lower().startswith("human:"):
                return [lobby.add_person(rest.partition(":")[2]) or "Done."]
            case "add":
                lobby.add_computer(rest or "random")
            case "watch" | "sit":
                lobby.set_host_watching(
                    word == "watch", self._console.app_state.current_person.name
                )
            case "name" if lobby.host:
                return [lobby.rename(lobby.host, rest) or "Done."]
            case _:
                return []
        return ["Done."]

    def _about_the_game(self, word: str, rest: str) -> list[str]:
        lobby = self._lobby
        match word:
            case "game":
                lobby.set_variant(find_variant(rest), {})
                return ["Done."]
            case "rules":
                return reports.house_rule_lines(lobby.rules)
            case "help" | "?":
                return [str(self.session.link), HELP]
        if not rest:
            return []
        lobby.set_rule(rule := lobby.rules.find_rule(word), rest)
        return [f"{rule.title}: {rule.describe_value(lobby.rule_changes[rule.name])}."]


def _split(typed: str) -> tuple[str, str]:
    word, _, rest = typed.strip().replace("=", " ", 1).partition(" ")
    return word.lower(), rest.strip("= ")
