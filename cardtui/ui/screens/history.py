"""Past and unfinished games."""

from cardtui.club import reports
from cardtui.core.words import as_sentence, counted
from cardtui.session.playback import Playback
from cardtui.storage.history import Entry, Listing
from cardtui.table.lineup import same_deal
from cardtui.ui.modals.questions import ConfirmDialog
from cardtui.ui.screens.listing import ListPage
from cardtui.ui.screens.replay import ReplayScreen
from cardtui.ui.screens.review import ReviewScreen
from cardtui.ui.widgets.bars import BACK, Key
from cardtui.ui.widgets.rows import Cell

ACTIONS = ("enter", "space", "p", "r", "s", "d", "delete")


class HistoryScreen(ListPage):
    """Files that cannot be read are listed first, each with its cause."""

    heading = "History"
    widest = 110

    def __init__(self) -> None:
        super().__init__()
        self._listing = Listing([], [])

    def enter(self) -> None:
        self.host.clear_notifications()  # they would cover the rows that say the same
        self._listing = self.host.sitting.history.listing()
        self.rows.press(f"@{len(self._listing.problems)}")

    def _entry(self, row: int) -> Entry | None:
        entries, problems = self._listing
        return entries[row - len(problems)] if entries and row >= len(problems) else None

    def row_count(self) -> int:
        return len(self._listing.entries) + len(self._listing.problems)

    def cells(self, row: int, width: int) -> list[Cell]:
        entry = self._entry(row)
        if entry is None:
            return [Cell("! A file that cannot be opened", 0, "gold")]
        _, when, game, against, result = reports.history_row(entry)
        keys = "enter" if row == self.rows.picked else ""
        if width < 70:
            return [Cell(game, 12, "ink bold", keys), Cell(result, keys=keys)]
        rest = width - 32
        columns = [(when, 18, "dim"), (game, 12, "ink bold"), (against, rest * 2 // 5, "ink")]
        return [Cell(*column, keys) for column in (*columns, (result, 0, "ink"))]

    def corner(self) -> str:
        return counted(len(self._listing.entries), "game")

    def caption(self) -> str:
        if not self.row_count():
            return "No games yet. Every game that you begin will be kept here."
        entry = self._entry(self.rows.picked)
        if entry is None:
            return as_sentence(self._listing.problems[self.rows.picked])
        names = ", ".join(seat.name for seat in entry.heading.seats)
        return f"{names}. Deal {entry.heading.seed}, id {entry.id}."

    def keys(self) -> list[Key]:
        entry = self._entry(self.rows.picked)
        if entry is None:
            return [BACK]
        is_open = entry.heading.result is None
        return [
            Key("enter", "Enter", "resume" if is_open else "replay"),
            Key("p", "p", "replay") if is_open else Key("r", "r", "review", "go over your asks"),
            BACK,
            Key("s", "s", "same deal", "play the same deal again"),
            Key("d", "d", "delete", "delete this game"),
        ]

    def press(self, key: str) -> None:
        entry = self._entry(self.rows.picked)
        if key not in ACTIONS:
            super().press(key)
        elif entry:
            self._act(key, entry)
        else:
            self.remark = "There is no game here to open."

    def _act(self, key: str, entry: Entry) -> None:
        host, sitting = self.host, self.host.sitting
        if key in ("d", "delete"):
            host.open(ConfirmDialog("Delete this game for good?", lambda: self._delete(entry)))
        elif key == "s":
            host.sit_down(sitting.open(same_deal(sitting.history.load(entry.id))))
        elif key == "r":
            host.open(ReviewScreen(sitting.history.load(entry.id)))
        elif key == "p" or entry.heading.result:
            host.open(ReplayScreen(Playback(sitting.history.load(entry.id))))
        else:
            host.sit_down(sitting.resume(entry.id))

    def _delete(self, entry: Entry) -> None:
        self.host.sitting.history.delete(entry.id)
        self._listing.entries.remove(entry)
        self.remark = "Deleted."
