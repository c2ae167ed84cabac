"""A guest's wait for the host to deal."""

from textual.app import ComposeResult
from textual.binding import Binding

from cardtui.core.text import as_sentence
from cardtui.session.interface import BaseTable
from cardtui.session.lobby.roster import ABSENCES, SET_DEAL
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import wrap
from cardtui.tui.keys import MENU
from cardtui.tui.screens.base import BaseScreen
from cardtui.tui.widgets.canvas_widget import Sketch
from cardtui.tui.widgets.key_bar import KeyBar


class WaitingScreen(BaseScreen[None]):
    BINDINGS = [
        Binding("enter", "done", "menu"),
        Binding("m,escape", MENU.action, "leave", tooltip="leave the table (Esc too)"),
    ]

    def __init__(self, table: BaseTable) -> None:
        super().__init__()
        self._table = table

    def compose(self) -> ComposeResult:
        yield Sketch(self._paint)
        yield KeyBar()

    def on_mount(self) -> None:
        self.call_later(self.app.notice)

    def notice(self) -> None:
        if chair := self._table.next_chair():
            self.app.show(chair)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "done" or self._table.ending is not None

    def action_done(self) -> None:
        self.app.show(None)

    def _rows(self, width: int) -> list[tuple[str, str]]:
        table, roster = self._table, self._table.roster
        if table.ending:
            return [(row, "gold bold") for row in wrap(f"{as_sentence(table.ending)}.", width)]
        if not roster.entries:
            return [("Knocking at the door…", "gold bold")]
        rows = [(roster.title, "gold bold"), ("", "ink")]
        for seat, entry in enumerate(roster.entries):
            note = "you" if seat == roster.you else ABSENCES.get(entry.presence)
            name = f"{entry.name} ({note})" if note else entry.name
            rows.append((name, "ink bold") if name else ("a free seat", "dim"))
        rows += [(f"{it.name} (waiting)", "dim") for it in roster.latecomers]
        said = [self.app.remark or table.trouble or roster.outlook, SET_DEAL * roster.deal_is_set]
        words = " ".join(
            filter(None, [*said, roster.next_game * (roster.is_over and roster.you is not None)])
        )
        return [*rows, ("", "ink"), *((row, "gold") for row in wrap(words, width))]

    def _paint(self, canvas: Canvas) -> None:
        rows = self._rows(min(canvas.width - 2, 60))
        fish = sprites.painted(sprites.FISH, "fish", scale=2)
        picture = 7 if canvas.look.solid and canvas.height >= len(rows) + 8 else 0
        top = max((canvas.height - len(rows) - picture) // 2, 0)
        if picture:
            canvas.pixels((canvas.width - len(fish[0])) // 2, top, fish)
        for y, (row, ink) in enumerate(rows, start=top + picture):
            canvas.centre(y, row, ink)
