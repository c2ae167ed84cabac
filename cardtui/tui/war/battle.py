"""A war: the tied cards, the cards face down, the deciding cards, and any further wars."""

from collections.abc import Sequence

from textual.binding import Binding
from textual.geometry import Region

from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import join_words, pluralise
from cardtui.games.war import narration
from cardtui.games.war.model import LaidDown, RanShort, Returned, Tied, Took, Turned, View
from cardtui.tui.animator import Animator, Pause, Script
from cardtui.tui.drawing import cards, jumbo_cards, sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.palette import SEAT_COLOURS
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.screens.dialog import AnimatedDialog, AreaFunction
from cardtui.tui.war.board import BEAT
from cardtui.tui.war.panels import Column, columns_in, draw_plate

LAY = 0.3  # seconds between one card and the next
INDEX_WIDTH = 4  # the columns of a card that must show for it to be read


class BattleDialog(AnimatedDialog[None]):
    BINDINGS = [Binding("enter,space", "go_on", "go on", tooltip="turn the next card (Space too)")]
    SHARED_ACTIONS = (
        *("turn(", "autoplay", "skip(", "no_choices"),
        *("scroll_log", "app.menu", "app.change_speed"),
    )

    def __init__(self, area_for: AreaFunction, player_names: PlayerNames) -> None:
        super().__init__(area_for)
        self._player_names = player_names
        self._laid: list[list[Card | None]] = [[] for _ in player_names.by_seat]
        self._watching: tuple[int, ...] = ()
        self._words = self.prompt = ""
        self.keys: dict[int, str] = {}  # by seat: the key that a fighter has yet to press
        self._taker: int | None = None
        self._won = 0.0  # how far the pot has gone towards its taker

    async def action_go_on(self) -> None:
        await self.screen_below.run_action("go_on")

    def act_out(self, frame: AnyFrame, animator: Animator) -> Script:
        event, view = frame
        self._watching = view.watching
        match event:
            case Tied(depth):
                self._laid = [list(row) for row in view.table]
                self.heading = "WAR!" if depth == 1 else f"WAR number {depth} in a row!"
                self._words = narration.describe_tie(depth, view, self._player_names)
            case RanShort(seats):
                names = join_words([self._player_names.object_name(seat) for seat in seats])
                self.heading = f"Too few cards for {names}!"
                yield Pause(1.0)
            case LaidDown():
                self._words = "Face down…"
                yield from self._lay_one_by_one(view)
            case Turned():
                yield from self._turn_deciding_cards(view)
            case Took() | Returned():
                self._taker = event.seat if isinstance(event, Took) else None
                self._words = narration.describe_outcome(event, self._player_names)
                yield from self._turn_over(view)
                for progress, pause in animator.animation_steps(0.5):
                    self._won = progress
                    yield pause
                self._won = 1.0

    def _lay_one_by_one(self, view: View) -> Script:
        for _ in range(view.rules.face_down):
            rows = zip(self._laid, view.table, strict=True)
            self._laid = [list(laid[: len(row) + 1]) for row, laid in rows]
            yield Pause(LAY)

    def _turn_deciding_cards(self, view: View) -> Script:
        self._words = "And the deciding cards are…"
        for seat in view.fighters:
            self._laid[seat] = [*view.table[seat][:-1], None]
        for seat in view.fighters:
            yield Pause(0.7 if seat == view.fighters[0] else BEAT)
            self._laid[seat] = list(view.table[seat])
        yield Pause(0.6)

    def _turn_over(self, view: View) -> Script:
        for row, won in zip(self._laid, view.turned_over, strict=False):
            face_down = [index for index, card in enumerate(row) if card is None]
            for index, card in zip(face_down, won, strict=False):
                yield Pause(LAY / len(self._laid))
                row[index] = card

    def paint(self, canvas: Canvas, inside: Region) -> None:
        field, below = inside.split_horizontal(inside.height - 2 - (inside.height >= 18))
        rows = 3 if field.height < 14 else 5 if field.height < 28 else 7
        columns = columns_in(field.grow((0, 1, 0, 1)), len(self._laid), rows)
        for seat, column in enumerate(columns):
            self._paint_seat(canvas, column, seat)
        if max(map(len, self._laid)) == 1 and self._taker is None:  # There is room to shout.
            sprites.draw_banner(canvas, field._replace(y=columns[0].foot.y, height=rows), "WAR!")
        if below.height > 2:
            self._paint_pot(canvas, below, columns)
        words = first_that_fits(below.width, self._words, self._words.partition("! ")[0] + "!")
        canvas.centred_text(below.bottom - 2, words, "gold bold")
        pot = pluralise(sum(map(len, self._laid)), "card")
        canvas.centred_text(below.bottom - 1, f"Pot: {pot}. {self.prompt}".strip(), "dim")

    def _paint_seat(self, canvas: Canvas, column: Column, seat: int) -> None:
        """A fighter's newest card is large. All of a watcher's cards are small."""
        name, laid, spot = self._player_names.by_seat[seat], self._laid[seat], column.card
        if laid and seat not in self._watching:
            mark = f" [{self.keys[seat]}]" if seat in self.keys else " ★" * (seat == self._taker)
            draw_plate(canvas, column.plate, seat, name, mark)
            _draw_small_cards(canvas, column.foot, laid[:-1])
            picture = jumbo_cards.card_picture(
                laid[-1], spot.size, canvas.palette, seat == self._taker
            )
            canvas.paste(spot.x, spot.y, picture)
        else:
            canvas.centred_text(column.plate.y, name, "dim", within=column.plate)
            below = Region(column.foot.x, spot.y + 1, column.foot.width, min(spot.height - 1, 7))
            canvas.centred_text(spot.y, "watches" if laid else "is out", "dim", within=below)
            _draw_small_cards(canvas, below, laid)

    def _paint_pot(self, canvas: Canvas, area: Region, columns: list[Column]) -> None:
        """The edge of each card in the pot. Once won, it slides under its taker."""
        edges, middle = "▌" * min(sum(map(len, self._laid)), area.width), area.center[0]
        goal = middle if self._taker is None else columns[self._taker].card.center[0]
        x = round(middle + (goal - middle) * self._won - len(edges) / 2)
        bg = "back" if self._taker is None else SEAT_COLOURS[self._taker]
        canvas.text(max(min(x, area.right - len(edges)), area.x), area.y, edges, "card", bg)


def _draw_small_cards(canvas: Canvas, area: Region, laid: Sequence[Card | None]) -> None:
    """In a fan or, as wars pile on, in rows of one-line cards. At last the oldest slide off."""
    size = cards.largest_size_within(area.width - INDEX_WIDTH * (len(laid) - 1), area.height)
    across = max((area.width + 1) // INDEX_WIDTH, 1) if size == cards.LINE else len(laid)
    shown = laid[-across * area.height :]
    step = min((area.width - size.width) // max(min(across, len(shown)) - 1, 1), size.width + 1)
    left = area.x + (area.width - size.width - step * (min(across, len(shown)) - 1)) // 2
    for index, card in enumerate(shown):
        is_shaded = step <= size.width and index % 2 == 1  # which keeps overlapping cards apart
        face = card and cards.stack_picture((card,), size, canvas.palette, is_shaded=is_shaded)
        row, column = divmod(index, across)
        canvas.paste(
            left + column * step, area.y + row, face or cards.back_picture(size, canvas.palette)
        )
