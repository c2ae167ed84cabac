"""Choosing an ask: the rank, and then whom to ask if there is a choice."""

from collections.abc import Callable

from textual.geometry import Region, Size

from cardtui.core.cards import Rank
from cardtui.core.words import counted, read_rank
from cardtui.games.gofish import text
from cardtui.games.gofish.model import Ask, View
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.chips import key_of
from cardtui.ui.art.text import fit
from cardtui.ui.boards.base import is_compact
from cardtui.ui.modals.base import Button, Buttons, Dialog, Room
from cardtui.ui.widgets.bars import Key
from cardtui.ui.widgets.scene import Scene

TABLE_KEYS = ("h", "u", "n", "m", "+", "-")


class RankDialog(Dialog[Ask | None]):
    """It offers only ranks that you hold, and lifts the picked one in the hand below it."""

    def __init__(
        self,
        then: Callable[[Ask | None], None],
        room: Room,
        view: View,
        scene: Scene,
        rank: Rank | None,
    ) -> None:
        super().__init__(then, room)
        self._view, self._scene = view, scene
        self._ranks = sorted({ask.rank for ask in view.legal})
        self._targets = text.targets(view)
        self._rank = rank  # once it is settled
        self._began_with_rank = rank is not None
        lifted = rank or scene.chosen
        self._rank_row = Buttons(
            [Button(key_of(held).lower(), "") for held in self._ranks],
            self._ranks.index(lifted) if lifted in self._ranks else 0,
        )
        self._target_row = Buttons(
            [Button(str(n), self._label(seat)) for n, seat in enumerate(self._targets, start=1)],
            self._targets.index(scene.target) if scene.target in self._targets else 0,
        )
        self._point_at_table()

    def keys(self) -> list[Key]:
        direct = f"1-{len(self._targets)}" if self._rank else "2-A"
        return [
            Key("enter", "Enter", "ask", "ask for the one that is picked"),
            Key("right", "←→", "pick", "pick another"),
            Key("enter", direct, "at once", "ask in one key"),
            Key("escape", "Esc", "close", "close (Backspace too)"),
        ]

    def press(self, key: str) -> None:
        pressed = (self._target_row if self._rank else self._rank_row).press(key)
        if pressed in ("escape", "backspace"):
            self._step_back()
        elif pressed in TABLE_KEYS:
            self.finish(None)
            self.host.press(pressed)
        elif pressed and not (self._rank and self._pick_target(pressed)):
            self._pick_rank(pressed)
        if not self.closed:
            self._point_at_table()

    def keys_at(self, x: int, y: int) -> str:
        """A card or a seat on the table can be clicked too."""
        return super().keys_at(x, y) or self.beneath.keys_at(x, y)

    def _step_back(self) -> None:
        if self._rank and not self._began_with_rank:
            self._rank = None
        else:
            self.finish(None)

    def _pick_rank(self, key: str) -> None:
        if (rank := read_rank(key)) is None:
            if key != "1":  # the start of "10"
                super().press(key)
        elif reason := text.why_not(self._view, rank):
            self.remark = reason
        elif len(self._targets) == 1:
            self.finish(Ask(self._targets[0], rank))
        else:
            self._rank, self._rank_row.picked = rank, self._ranks.index(rank)

    def _pick_target(self, key: str) -> bool:
        assert self._rank
        by_key = {str(n): seat for n, seat in enumerate(self._targets, start=1)}
        by_key |= {f"seat-{seat}": seat for seat in self._targets}
        if key in by_key:
            self.finish(Ask(by_key[key], self._rank))
        elif key.isdecimal():
            self.remark = f"Press 1 to {len(self._targets)} to say whom."
        return key in by_key or key.isdecimal()

    def _point_at_table(self) -> None:
        self._scene.chosen = self._ranks[self._rank_row.picked or 0]
        self._scene.target = self._targets[self._target_row.picked or 0] if self._rank else None
        wanted = self._scene.chosen.plural
        self.heading = f"Ask whom for {wanted}?" if self._rank else f"Ask for {wanted}?"

    def _label(self, seat: int) -> str:
        name = fit(self._scene.cast.names[seat], 10)
        return f"{name}, {counted(self._view.counts[seat], 'card')}"

    def wanted_size(self, room: Size) -> Size:
        if self._rank:
            width = min(room.width, 72)
            return Size(width, len(self._target_row.rows(width - 4)) + 4)
        return Size(max(len(self._ranks) * self._pitch(room.width) + 3, min(room.width, 52)), 5)

    def box_region(self, size: Size) -> Region:
        """Just above the hand; but where the log lies there, at the top."""
        box, room = super().box_region(size), self.room(size)
        top = room.y if is_compact(size) else max(room.bottom - box.height, 0)
        return Region(box.x, top, box.width, box.height)

    def _pitch(self, width: int) -> int:
        return max(min((width - 3) // len(self._ranks), 6) // 2 * 2, 3)

    def paint(self, canvas: Canvas, inside: Region) -> None:
        if self._rank:
            self._target_row.paint(canvas, inside, inside.y + 1)
            return
        pitch = self._pitch(canvas.width)
        left = (canvas.width - pitch * len(self._ranks) + 2) // 2
        for place, rank in enumerate(self._ranks):
            x, picked = left + place * pitch, place == self._rank_row.picked
            label = rank.label.center(pitch - 1)
            canvas.text(x, inside.y + 1, label, "black bold", "chosen" if picked else "chip")
            if picked:
                canvas.text(x, inside.y, "▼".center(pitch - 1), "gold bold")
            canvas.spot(Region(x, inside.y, pitch, 3), key_of(rank).lower())
