"""A guest's wait for the host to deal."""

from textual.app import ComposeResult
from textual.binding import Binding

from cardtui.core.text import capitalise_first
from cardtui.session.interface import Session
from cardtui.session.lobby.roster import ABSENCE_LABELS, SET_DEAL_MESSAGE
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.text import wrap_text
from cardtui.tui.keys import MENU_KEY
from cardtui.tui.screens.base import BaseScreen
from cardtui.tui.widgets.canvas_widget import CallbackWidget
from cardtui.tui.widgets.key_bar import KeyBar


class WaitingScreen(BaseScreen[None]):
    BINDINGS = [
        Binding("enter", "done", "menu"),
        Binding("m,escape", MENU_KEY.action, "leave", tooltip="leave the table (Esc too)"),
    ]

    def __init__(self, table: Session) -> None:
        super().__init__()
        self._table = table

    def compose(self) -> ComposeResult:
        yield CallbackWidget(self._paint)
        yield KeyBar()

    def on_mount(self) -> None:
        self.call_later(self.app.handle_session_change)

    def handle_session_change(self) -> None:
        if client := self._table.next_client():
            self.app.switch_to(client)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "done" or self._table.end_reason is not None

    def action_done(self) -> None:
        self.app.switch_to(None)

    def _rows(self, width: int) -> list[tuple[str, str]]:
        table, roster = self._table, self._table.roster
        if table.end_reason:
            return [
                (row, "gold bold")
                for row in wrap_text(f"{capitalise_first(table.end_reason)}.", width)
            ]
        if not roster.entries:
            return [("Knocking at the door…", "gold bold")]
        rows = [(roster.title, "gold bold"), ("", "normal")]
        for seat, entry in enumerate(roster.entries):
            note = "you" if seat == roster.you else ABSENCE_LABELS.get(entry.presence)
            name = f"{entry.name} ({note})" if note else entry.name
            rows.append((name, "normal bold") if name else ("a free seat", "dim"))
        rows += [(f"{it.name} (waiting)", "dim") for it in roster.latecomers]
        said = [
            self.app.status_message or table.connection_problem or roster.outlook,
            SET_DEAL_MESSAGE * roster.deal_is_set,
        ]
        words = " ".join(
            filter(
                None,
                [*said, roster.next_game_summary * (roster.is_over and roster.you is not None)],
            )
        )
        return [*rows, ("", "normal"), *((row, "gold") for row in wrap_text(words, width))]

    def _paint(self, canvas: Canvas) -> None:
        rows = self._rows(min(canvas.width - 2, 60))
        fish = sprites.to_pixels(sprites.FISH, "fish", scale=2)
        picture = 7 if canvas.palette.has_colour_blocks and canvas.height >= len(rows) + 8 else 0
        top = max((canvas.height - len(rows) - picture) // 2, 0)
        if picture:
            canvas.pixels((canvas.width - len(fish[0])) // 2, top, fish)
        for y, (row, fg) in enumerate(rows, start=top + picture):
            canvas.centred_text(y, row, fg)
