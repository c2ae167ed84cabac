"""A war: the tied cards, the cards face down, the deciding cards, and any further wars."""

from textual.binding import Binding
from textual.geometry import Region

from cardtui.core.cards import Card
from cardtui.core.contract import AnyFrame
from cardtui.core.words import Cast, counted, in_symbols
from cardtui.games.war import text
from cardtui.games.war.model import LaidDown, RanShort, Returned, Tied, Took, Turned, View
from cardtui.games.war.pace import Goal
from cardtui.ui.art import cards, sprites
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.text import fit, width_of
from cardtui.ui.kit.dialog import MovingDialog, RoomFor
from cardtui.ui.kit.director import Director, Pause, Script
from cardtui.ui.war.board import BEAT
from cardtui.ui.war.panels import SIDE_INKS

LAY = 0.3  # seconds between one card and the next
SKIPS = [
    Binding("w", "skip('war')", "next war", tooltip="skip to the next war"),
    Binding("e", "skip('end')", "end", tooltip="skip to the end"),
]


class BattleDialog(MovingDialog[Goal]):
    """It is dismissed with where to skip to, if the person would rather not watch it out."""

    BINDINGS = [
        Binding("enter,space", "go_on", "go on", tooltip="turn the next card (Space too)"),
        *SKIPS,
    ]
    SHARES = ("turn(", "autoplay", "no_choices", "scroll_log", "app.menu", "app.change_speed")

    def __init__(self, room: RoomFor, cast: Cast) -> None:
        super().__init__(room)
        self._cast = cast
        self._rows: list[list[Card | None]] = [[], []]
        self._words = ""
        self._taker: int | None = None
        self.prompt = ""

    def action_skip(self, goal: Goal) -> None:
        self.dismiss(goal)

    async def action_go_on(self) -> None:
        await self.beneath.run_action("go_on")

    def act_out(self, frame: AnyFrame, director: Director) -> Script:
        event, view = frame
        match event:
            case Tied(depth):
                self._rows = [list(row) for row in view.table]
                self.heading = "WAR!" if depth == 1 else f"WAR number {depth} in a row!"
                self._words = text.narrate(event, view, self._cast)[0].text(in_symbols)
            case RanShort():
                self.heading = "Too few cards for the war!"
            case LaidDown():
                self._words = "Face down…"
                yield from self._lay_one_by_one(view)
            case Turned(deciding):
                if director.pace:
                    self._rows = [[*row, None] for row in self._rows]
                    self._words = "And the deciding cards are…"
                    yield Pause(0.7)
                    self._rows[0][-1] = deciding[0]
                    yield Pause(BEAT)
                self._rows = [list(row) for row in view.table]
                self._words = " against ".join(map(in_symbols, deciding))
                yield Pause(0.6)
            case Took() | Returned():
                self._taker = event.seat if isinstance(event, Took) else None
                self._words = text.outcome(event, self._cast)
                yield from self._turn_over(view)

    def _turn_over(self, view: View) -> Script:
        for row, won in zip(self._rows, view.turned_over, strict=False):
            face_down = [index for index, card in enumerate(row) if card is None]
            for index, card in zip(face_down, won, strict=False):
                yield Pause(LAY / 2)
                row[index] = card

    def _lay_one_by_one(self, view: View) -> Script:
        while any(len(row) < len(laid) for row, laid in zip(self._rows, view.table, strict=True)):
            self._rows = [
                list(laid[: len(row) + 1]) for row, laid in zip(self._rows, view.table, strict=True)
            ]
            yield Pause(LAY)

    def paint(self, canvas: Canvas, inside: Region) -> None:
        field = inside.shrink((0, 0, 2, 0))
        size = cards.largest_within(field.width // 6, field.height // 2)
        gap = (field.height - 2 * size.height) // 3
        for seat in (0, 1):
            y = field.y + gap + seat * (size.height + gap)
            self._row(canvas, Region(field.x, y, field.width, size.height), seat, size)
        if max(map(len, self._rows)) == 1:  # until more cards come, the table has room to shout
            space = field.shrink((0, 0, 0, _label_width(field) + size.width + 1))
            sprites.draw_banner(canvas, *space, "WAR!")
        words = fit(self._words, inside.width)
        x = inside.x + (inside.width - width_of(words)) // 2
        canvas.prose(x, inside.bottom - 2, words, "gold bold")
        pot = counted(sum(map(len, self._rows)), "card")
        canvas.centre(inside.bottom - 1, f"Pot: {pot}. {self.prompt}".strip(), "dim")

    def _row(self, canvas: Canvas, room: Region, seat: int, size: cards.CardSize) -> None:
        label = _label_width(room)
        name = fit(("★ " if seat == self._taker else "") + self._cast.names[seat], label - 1)
        canvas.text(room.x, room.y + room.height // 2, name, f"{SIDE_INKS[seat]} bold")
        longest = max(self._rows, key=len)
        columns = _columns(longest, size.width, room.width - label)
        for index, card in enumerate(self._rows[seat]):
            won = seat == self._taker and index == len(self._rows[seat]) - 1
            if columns[index] >= 0:
                # Where cards overlap, shading every other one keeps them apart.
                is_shaded = index % 2 == 1 and columns[1] - columns[0] <= size.width
                face = card and cards.stack((card,), size, canvas.look, won, is_shaded=is_shaded)
                picture = face or cards.back(size, canvas.look)
                canvas.paste(room.x + label + columns[index], room.y, picture)


def _label_width(room: Region) -> int:
    return min(room.width // 4, 12)


def _columns(row: list[Card | None], card: int, room: int) -> list[int]:
    """Where each card goes. As wars pile on, cards overlap, and at last the oldest slide off."""
    closer = [(up, 1) for up in range(card, 3, -1)]
    for up, down in ((card + 1, card + 1), (card + 1, 3), (card + 1, 2), *closer):
        columns = [0]
        for laid in row[:-1]:
            columns.append(columns[-1] + (up if laid else down))
        if columns[-1] + card <= room:
            return columns
    return [column - (columns[-1] + card - room) for column in columns]
