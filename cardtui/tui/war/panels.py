"""War's players, side by side: each has a colour, a name, a pile and a spot for a card."""

from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from cardtui.core.cards import Card
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import pluralise
from cardtui.games.war.model import View
from cardtui.session.steps import Waiting
from cardtui.tui.drawing import cards, jumbo_cards, sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.palette import SEAT_COLOURS
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.widgets.canvas_widget import ScenePanel
from cardtui.tui.widgets.flying_cards import centre_of, eased_position, region_centred_on

COUNT_WIDTH = 9


@dataclass
class WarScene:
    view: View
    player_names: PlayerNames
    turned: dict[int, Card | None] = field(default_factory=dict)  # by seat; None is face down
    out: float = 1.0  # how far those are from a pile, 1 being their own spots
    taker: int | None = None
    caption: str = ""
    is_over: bool = False
    waiting: Waiting = field(default_factory=Waiting)
    away: set[int] = field(default_factory=set)
    keys: dict[int, str] = field(default_factory=dict)  # by seat, for several at one keyboard
    leads: bytearray = field(default_factory=bytearray)  # as `pace.leads` gives them

    @property
    def total(self) -> int:
        return sum(self.view.counts) + self.view.pot

    def is_out(self, seat: int) -> bool:
        return not (self.view.counts[seat] or self.view.table[seat])


class Column(NamedTuple):
    """One seat's part of the table. `foot` has its pile or, in a war, its earlier cards."""

    plate: Region
    card: Region
    foot: Region


def columns_in(area: Region, seats: int, foot_rows: int) -> list[Column]:
    """With cards as large as will fit, and all in the centre of the room."""
    most = area.width // seats
    gap = 2 if most > 14 else 1
    card = jumbo_cards.largest_size_within(most - gap, area.height - 1 - foot_rows)
    pitch = min(most, max(card.width, 22) + 12)
    top = area.y + max(area.height - 1 - foot_rows - card.height, 0) // 2
    plate = card.width if card.width >= 16 else min(pitch - gap, 16 + card.width % 2)

    def part(seat: int, y: int, width: int, height: int) -> Region:
        middle = area.x + (area.width - pitch * seats) // 2 + pitch * seat + pitch // 2
        return Region(middle - width // 2, y, width, height)

    return [
        Column(
            part(seat, top, plate, 1),
            part(seat, top + 1, *card),
            part(seat, top + 1 + card.height, max(card.width, min(pitch - gap, 30)), foot_rows),
        )
        for seat in range(seats)
    ]


def seat_columns(felt: Region, seats: int) -> list[Column]:
    """The felt's last row is for the caption."""
    pile_rows = 1 if felt.height < 16 else 3 if felt.height < 30 else 5
    return columns_in(felt.shrink((0, 0, 1, 0)), seats, pile_rows)


def draw_plate(canvas: Canvas, plate: Region, seat: int, name: str, mark: str = "") -> None:
    canvas.fill(plate, SEAT_COLOURS[seat])
    words = fit_text(name, plate.width - len(mark)) + mark
    canvas.centred_text(plate.y, words, "on-select bold", within=plate)


class Seats(ScenePanel[WarScene]):
    def paint(self, canvas: Canvas) -> None:
        scene = self.scene
        columns = seat_columns(canvas.region, len(scene.player_names.by_seat))
        for seat, column in enumerate(columns):
            name = scene.player_names.by_seat[seat]
            if scene.is_out(seat):
                canvas.centred_text(column.plate.y, name, "dim", within=column.plate)
            else:
                draw_plate(canvas, column.plate, seat, name, self._mark(seat))
            self._paint_pile(canvas, column.foot, seat)
            self._paint_spot(canvas, column.card, seat)
            if seat in scene.keys:
                canvas.add_click_region(
                    column.plate.union(column.foot), f"turn({scene.keys[seat]!r})"
                )
        below = min(columns[0].foot.bottom + (canvas.height >= 26), canvas.height - 1)
        canvas.centred_text(below, scene.caption, "gold bold")
        self._paint_cards(canvas, columns)

    def _paint_cards(self, canvas: Canvas, columns: list[Column]) -> None:
        """A card shrinks as it nears a pile. Until all have turned, the cards lie face down."""
        scene, taker = self.scene, self.scene.taker if self.scene.turned else None
        ready = {seat: None for seat in scene.waiting.turned if not scene.is_out(seat)}
        for seat, card in (scene.turned or ready).items():
            at = columns[seat].card
            if scene.out < 1:
                pile = centre_of(columns[seat if taker is None else taker].foot)
                rows = max(
                    round(at.height * (0.4 + 0.6 * scene.out)), min(at.height, jumbo_cards.MIN_ROWS)
                )
                centre = eased_position(pile, centre_of(at), scene.out)
                at = region_centred_on(centre, jumbo_cards.largest_size_within(at.width, rows))
                at = at.translate_inside(canvas.region)
            canvas.paste(
                at.x, at.y, jumbo_cards.card_picture(card, at.size, canvas.palette, seat == taker)
            )

    def _mark(self, seat: int) -> str:
        """A tick once the seat has turned, and until then any key of its own."""
        scene = self.scene
        if seat in scene.waiting.turned or seat in scene.away:
            return " ✓" if seat in scene.waiting.turned else " away"
        star = " ★" if seat == scene.taker and scene.turned else ""
        return f"{star} [{scene.keys[seat]}]" if seat in scene.keys else star

    def _paint_pile(self, canvas: Canvas, area: Region, seat: int) -> None:
        """A fan whose length shows the count, with any winnings that lie apart after it."""
        view = self.scene.view
        count, won = view.counts[seat], view.winnings[seat] if view.winnings else 0
        if not count or area.height < 3 or area.width < 18:
            canvas.centred_text(area.y + area.height // 2, pluralise(count, "card"), within=area)
        else:
            words, fan = area.split_vertical(COUNT_WIDTH)
            y = area.y + area.height // 2
            canvas.right_aligned_text(words.right - 1, y, pluralise(count, "card"), "normal bold")
            canvas.right_aligned_text(words.right - 1, y + 1, f"({won} won)" if won else "", "dim")
            longest = min(self.scene.total, 5 * self.scene.total // (2 * len(view.counts)))
            _draw_fans(canvas, fan, (count - won) / max(longest, count), won / max(longest, count))

    def _paint_spot(self, canvas: Canvas, spot: Region, seat: int) -> None:
        if self.scene.is_out(seat):
            sprites.draw_banner(canvas, spot.shrink((0, 1, 0, 1)), "OUT", "dim")
        elif spot.height > 1 and not self.scene.turned.get(seat):
            canvas.box(spot)
            if seat in self.scene.view.watching and self.scene.view.pot:
                canvas.centred_text(spot.y + spot.height // 2, "watches", "dim", within=spot)


def _draw_fans(canvas: Canvas, area: Region, hand: float, won: float) -> None:
    """Each is given as its share of the room."""
    back = cards.back_picture(cards.CardSize(area.height, area.height), canvas.palette)
    x, steps = area.x, area.width - back.width * (2 if hand and won else 1)
    for share in filter(None, (hand, won)):
        for step in range(length := max(ceil(share * steps), 1)):
            canvas.paste(x + step, area.y, back)
        x += length + back.width
