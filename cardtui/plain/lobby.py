"""A host's lobby in lines."""

import shutil

from cardtui.club import reports
from cardtui.club.hosting import HostedTable
from cardtui.core.errors import InputError
from cardtui.core.words import as_sentence, quoted
from cardtui.games.catalog import find_game
from cardtui.net.qr import for_any_terminal
from cardtui.plain.console import Console
from cardtui.plain.together import Announcer, roll_call
from cardtui.table.chair import Chair

HELP = (
    "Type begin when everyone has come. Also: who, add LEVEL for a computer, remove NAME, lock, "
    "unlock, game NAME, rules, a rule as NAME=VALUE, name NAME, watch, sit, address, qr, menu."
)
BEGIN = ("", "b", "begin", "start", "play", "deal")


class PlainLobby:
    def __init__(self, console: Console, announcer: Announcer) -> None:
        assert isinstance(announcer.table, HostedTable)
        self._console, self._table, self._announcer = console, announcer.table, announcer
        self._lobby = self._table.setup
        self._chair: Chair | None = None
        self._said: set[str] = set()

    def wait_for_game(self) -> Chair:
        is_by_itself = not self._lobby.takes_anyone
        self._console.say("The game begins once all have come." if is_by_itself else HELP)
        while not self._has_begun():
            self._announcer.announce()
            if self._lobby.takes_anyone:
                self._announcer.take_order(self._has_begun, self._obey, "Begin?")
            else:
                self._announcer.wait(self._has_begun, self._obey)
        assert self._chair
        return self._chair

    def _has_begun(self) -> bool:
        self._say_once(self._table.advice)
        try:
            self._chair = self._chair or self._table.next_chair()
        except InputError as error:
            if not self._console.at_keyboard:
                raise  # Nobody is there to mend it.
            self._say_once(as_sentence(error))
        return self._chair is not None

    def _say_once(self, line: str) -> None:
        if line and line not in self._said:
            self._said.add(line)
            self._console.say(line)

    def _obey(self, typed: str) -> list[str]:
        """Do what was typed, and return what to say. The announcer tells of the seats."""
        word, _, rest = typed.replace("=", " ", 1).partition(" ")
        word, rest = word.lower(), rest.strip("= ")
        if word in BEGIN:
            return self._begin()
        return self._about_people(word, rest) or self._about_table(word, rest)

    def _begin(self) -> list[str]:
        if not self._console.at_keyboard:  # A script cannot see when the first guest has come.
            self._announcer.wait(lambda: self._table.roster.seats_that_are("here"), self._obey)
        self._chair = self._table.begin()
        return []

    def _about_people(self, word: str, rest: str) -> list[str]:
        lobby = self._lobby
        match word:
            case "who":
                return [roll_call(self._table.roster)]
            case "add":
                lobby.add_computer(rest or "random")
            case "remove":
                lobby.remove(lobby.find(rest))
            case "watch" | "sit":
                lobby.watch(word == "watch", self._console.club.settings.values.name)
            case "name" if lobby.host:
                lobby.rename(lobby.host, rest)
            case _:
                return []
        return ["Done."]

    def _about_table(self, word: str, rest: str) -> list[str]:
        lobby, table = self._lobby, self._table
        match word:
            case "lock" | "unlock":
                table.guests.is_locked = word == "lock"
                return [f"The table is {word}ed."]
            case "game":
                lobby.choose_game(find_game(rest), {})
                return ["Done."]
            case "rules":
                return reports.house_rule_lines(lobby.rules)
            case "address":
                table.next_address()
                return [str(table.link)]
            case "qr":
                return self._draw_code()
            case "help" | "?" | "link":
                return [str(table.link), HELP]
        if not rest:
            raise InputError(f"{quoted(word)} does nothing here. {HELP}")
        rule = lobby.rules.rule(word)
        lobby.set_rule(rule, rest)
        return [f"{rule.title}: {rule.in_words(lobby.changes[rule.name])}."]

    def _draw_code(self) -> list[str]:
        self._console.draw(
            for_any_terminal(str(self._table.link), shutil.get_terminal_size().columns)
        )
        return ["Point a camera at either code."]
