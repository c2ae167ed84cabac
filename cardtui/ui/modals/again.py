"""The result, the tally of the sitting, and "Play again?"."""

from collections.abc import Callable

from textual.geometry import Region, Size

from cardtui.core.contract import Result
from cardtui.core.words import Cast, counted
from cardtui.games.catalog import GAMES
from cardtui.record.model import Record
from cardtui.ui.art import sprites
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.text import wrap
from cardtui.ui.modals.base import Button, Buttons, Dialog, Room
from cardtui.ui.widgets.bars import Key
from cardtui.ui.widgets.cheer import draw_confetti

PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def cheer_for(result: Result, cast: Cast, people: list[int]) -> str:
    """The words to celebrate with, if a person has won."""
    if len(result.winners) == len(cast.names) or not set(result.winners) & set(people):
        return ""
    return "YOU WIN!" if len(people) == 1 else "WINNER!"


def ranking(scores: tuple[int, ...], cast: Cast) -> str:
    """Everyone from first to last. Equal scores share a place."""
    order = sorted(range(len(scores)), key=lambda seat: -scores[seat])
    places = [PLACES[sum(other > scores[seat] for other in scores)] for seat in order]
    each = (f"{place} {cast.name(s)} {scores[s]}" for place, s in zip(places, order, strict=True))
    return " · ".join(entry.replace(" ", "\xa0") for entry in each)


class PlayAgainDialog(Dialog[str]):
    """No button starts out picked, so that a held Enter cannot sweep the result away."""

    heading = "Play again?"

    def __init__(
        self,
        then: Callable[[str], None],
        room: Room,
        record: Record,
        cast: Cast,
        tally: str,
        cheer: str,
    ) -> None:
        super().__init__(then, room)
        assert record.result
        result, game = record.result, GAMES[record.game]
        self._won = bool(cheer)
        self._banner = cheer or ("DRAW" if len(result.winners) == len(cast.names) else "GOOD GAME")
        score = game.family.score(result.scores, record.rules, cast)
        length = counted(result.length, game.family.length_unit)
        self._lines = [
            (cast.verdict(result), "gold bold"),
            (game.family.ending(result), "ink"),
            (f"{score} {length}." if len(cast.names) == 2 else ranking(result.scores, cast), "ink"),
            (f"Wins this sitting: {tally}", "dim"),
        ]
        buttons = [Button("y", "Yes"), Button("n", "No"), Button("s", "Same deal")]
        self._buttons = Buttons(buttons + [Button("r", "Review")] * (not game.is_war), picked=None)

    def keys(self) -> list[Key]:
        helps = {"y": "a new deal", "n": "back to the menu", "s": "the same cards again"}
        helps["r"] = "go over your asks"
        return [Key(key, key, label.lower(), helps[key]) for key, label in self._buttons.buttons]

    def press(self, key: str) -> None:
        pressed = self._buttons.press(key)
        if pressed in ("y", "n", "s", "r", "m", "escape"):
            self.then("n" if pressed in ("m", "escape") else pressed)
        elif pressed in ("pageup", "pagedown"):
            self.beneath.press(pressed)
        elif pressed and pressed != "click":
            self.remark = "Press y to play again, or n."

    def _rows(self, width: int) -> list[tuple[str, str]]:
        return [
            (row.replace("\xa0", " "), ink)
            for text, ink in self._lines
            for row in wrap(text, width)
        ]

    def wanted_size(self, room: Size) -> Size:
        return Size(room.width, max(room.height, self._text_height(room.width - 4) + 2))

    def _text_height(self, width: int) -> int:
        return len(self._rows(width)) + 1 + len(self._buttons.rows(width))

    def paint(self, canvas: Canvas, inside: Region) -> None:
        spare = inside.height - self._text_height(inside.width)
        banner = next((rows for rows in (7, 4, 3) if rows <= spare), 0)
        top = inside.y + max(spare - banner, 0) // 2
        if self._won and top > inside.y:
            above, rest = inside.split_horizontal(top - inside.y)
            for room in (above, rest.split_horizontal(rest.height - above.height)[1]):
                draw_confetti(canvas, room, 0)
        if banner:
            sprites.draw_banner(canvas, inside.x, top, inside.width, banner, self._banner)
        rows, buttons = self._rows(inside.width), len(self._buttons.rows(inside.width))
        for y, (row, ink) in enumerate(rows[: inside.height - buttons], start=top + banner):
            canvas.centre(y, row, ink)
        below = min(top + banner + len(rows) + 1, inside.bottom - buttons)
        self._buttons.paint(canvas, inside, below)
