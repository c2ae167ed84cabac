"""One run of the program: its settings, its stored games, and the tally since it began."""

from collections import Counter, defaultdict
from pathlib import PureWindowsPath
from shlex import join

from cardtui.core.contract import people
from cardtui.core.errors import InputError
from cardtui.core.words import counted, quoted
from cardtui.games.catalog import GAMES, LEVELS
from cardtui.record.model import Record
from cardtui.session.base import Session
from cardtui.session.gofish import GoFishSession
from cardtui.session.war import WarSession
from cardtui.storage.files import Home
from cardtui.storage.history import History, Slot
from cardtui.storage.settings import SettingsFile
from cardtui.table.bots import BotError, BotMaker, is_bot_file, load_bot
from cardtui.table.lineup import Lineup
from cardtui.table.match import Match


class Sitting:
    def __init__(self) -> None:
        self.home = Home()
        self.history = History(self.home)
        self.settings = SettingsFile(self.home)
        self._bots: dict[str, BotMaker] = {}
        self._wins: defaultdict[object, Counter[int | None]] = defaultdict(Counter)

    def admit_bots(self, players: list[str]) -> None:
        """Load the bots that the command line names. No others are ever loaded."""
        for player in filter(is_bot_file, players):
            self._bots[player] = load_bot(player)

    def start(self, lineup: Lineup) -> Session:
        return self.open(lineup.start(self.settings.values.name))

    def open(self, record: Record) -> Session:
        """Sit down to a new game."""
        return self._session(record, Slot(self.history))

    def resume(self, game_id: str) -> Session:
        slot = Slot(self.history, game_id)
        slot.claim()
        try:
            record = self.history.load(game_id)  # after the claim, so nobody can be ahead of it
            if record.result:
                raise InputError(f"that game is over: watch it with cardtui replay {game_id}")
            return self._session(record, slot)
        except InputError:
            slot.release()
            raise

    def tally(self, session: Session) -> str:
        """Wins so far in this sitting, of this game at this table."""
        wins = self._wins[session.game.name, session.seats]
        each = [f"{session.cast.name(seat)} {wins[seat]}" for seat in range(len(session.seats))]
        return ", ".join(each + ([counted(wins[None], "draw")] if wins[None] else []))

    def bot_report(self, session: Session, error: BotError) -> str:
        """What went wrong with a bot, and the command that brings the same position back."""
        record = session.record()
        vs = ",".join(self._bots)
        if record.result:
            return f"{error}. It had just heard the end of: cardtui replay {record.id}"
        session.keep()
        return f"{error}. To meet it again: {join(['cardtui', 'resume', record.id, '--vs', vs])}"

    def _session(self, record: Record, slot: Slot) -> Session:
        if not people(record.seats):
            raise InputError("only computers played that game: it can be replayed but not joined")
        if GAMES[record.game].is_war:
            return WarSession(record, slot, self._count)
        computers = [(place, seat) for place, seat in enumerate(record.seats) if not seat.is_person]
        bots = {place: self._bot(seat.player, record) for place, seat in computers}
        return GoFishSession(record, slot, self._count, bots)

    def _bot(self, player: str, record: Record) -> BotMaker:
        if player in LEVELS:
            return LEVELS[player].bot
        if not is_bot_file(player):
            raise InputError(f"that game is against {quoted(player)}, which this cardtui lacks")
        # The same file may be reached by another path, from another folder.
        alike = [given for given in self._bots if _file_and_class(given) == _file_and_class(player)]
        if not alike:
            command = ["resume", record.id] if record.id else ["play", record.game]
            raise InputError(
                "that game is against a bot, which is only loaded when you name it: "
                + join(["cardtui", *command, "--vs", player])
            )
        return self._bots[player if player in alike else alike[0]]

    def _count(self, record: Record) -> None:
        assert record.result
        winners = record.result.winners
        self._wins[record.game, record.seats][winners[0] if len(winners) == 1 else None] += 1


def _file_and_class(player: str) -> tuple[str, str]:
    file, _, name = player.rpartition(":")
    return PureWindowsPath(file).name, name  # this kind of path splits at both / and \\


def standing(record: Record) -> str:
    """An open game's score, such as "You 3, Computer 2"."""
    view = Match(record, {}).view(0)
    scores = view.counts if GAMES[record.game].is_war else view.scores
    return ", ".join(f"{seat.name} {n}" for seat, n in zip(record.seats, scores, strict=True))
