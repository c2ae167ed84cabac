"""War's panels: the two piles, the tug of war, and the graph of the lead."""

from dataclasses import dataclass, field
from typing import NamedTuple

from textual.geometry import Offset, Region

from cardtui.core.cards import Card
from cardtui.core.words import Cast, counted
from cardtui.games.war.model import View
from cardtui.table.steps import Waiting
from cardtui.ui.art import cards
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.chart import draw_lead
from cardtui.ui.art.text import fit
from cardtui.ui.kit.painted import Panel

SIDE_INKS = ("mine", "theirs")


@dataclass
class WarScene:
    view: View
    cast: Cast
    turned: tuple[Card, Card | None] | None = None
    taker: int | None = None
    caption: str = ""
    waiting: Waiting = field(default_factory=Waiting)
    away: set[int] = field(default_factory=set)
    keys: dict[int, str] = field(default_factory=dict)  # by seat, for several at one keyboard
    leads: bytearray = field(default_factory=bytearray)  # seat 0's count after each round

    @property
    def total(self) -> int:
        return sum(self.view.counts) + self.view.pot


class Spots(NamedTuple):
    """The middle of each seat's pile and of its turned card."""

    size: cards.CardSize
    piles: tuple[Offset, Offset]
    turned: tuple[Offset, Offset]


def spots_in(felt: Region) -> Spots:
    size = cards.largest_within((felt.width - 10) // 4, felt.height - 3)
    middle, y = felt.x + felt.width // 2, felt.y + (felt.height - 1) // 2
    near = size.width // 2 + 2
    far = min(near + size.width * 3 // 2, felt.width // 2 - size.width // 2 - 4)
    piles = (Offset(middle - far, y), Offset(middle + far, y))
    return Spots(size, piles, (Offset(middle - near, y), Offset(middle + near, y)))


class Piles(Panel[WarScene]):
    """Each seat's name, pile and count, and a caption for the round. Cards are laid over it."""

    def paint(self, canvas: Canvas) -> None:
        size, piles, turned = spots_in(canvas.region)
        top = piles[0].y - size.height // 2
        for seat, (pile, spot) in enumerate(zip(piles, turned, strict=True)):
            count, outwards = self.scene.view.counts[seat], 1 if seat else -1
            reach = min(pile.x, canvas.width - 1 - pile.x)
            label = Region(pile.x - reach, 0, 2 * reach + 1, 1)
            canvas.centre(
                top - 1, self._label(seat, label.width), f"{SIDE_INKS[seat]} bold", within=label
            )
            if seat in self.scene.keys:
                canvas.spot(Region(label.x, 0, label.width, canvas.height), f"turn({seat})")
            canvas.centre(top + size.height, counted(count, "card"), within=label)
            for centre in (pile, spot):
                _draw_outline(canvas, Region(centre.x - size.width // 2, top, *size))
            for layer in reversed(range(min((count + 8) // 9, 3))):
                x = pile.x - size.width // 2 + layer * outwards
                canvas.paste(x, top, cards.back(size, canvas.look))
        below = min(top + size.height + 1, canvas.height - 1)
        canvas.centre(below, self.scene.caption, "gold bold")

    def _label(self, seat: int, width: int) -> str:
        """The name, with a tick once that seat has turned, and until then any key of its own."""
        scene = self.scene
        key = f" [{scene.keys[seat]}]" if seat in scene.keys else ""
        mark = " ✓" if seat in scene.waiting.turned else " away" if seat in scene.away else key
        return fit(scene.cast.names[seat], width - len(mark)) + mark


def _draw_outline(canvas: Canvas, region: Region) -> None:
    if region.height > 1:
        canvas.box(region)


class TugOfWar(Panel[WarScene]):
    """A rope with a knot that each card won pulls a little further."""

    def paint(self, canvas: Canvas) -> None:
        mine, theirs = self.scene.view.counts
        length = canvas.width - 10
        share = (mine + self.scene.view.pot / 2) / self.scene.total
        knot = min(int(share * length), length - 1)
        y = (canvas.height - 1) // 2
        canvas.right(4, y, str(mine), "mine bold")
        canvas.text(5, y, "█" * knot, "mine")
        canvas.text(5 + knot, y, "▒" * (length - knot), "theirs")
        canvas.text(5 + knot, y, "◆", "ink bold")
        canvas.text(6 + length, y, str(theirs), "theirs bold")
        canvas.text(5 + length // 2, y + 1, "▲", "dim")


class LeadGraph(Panel[WarScene]):
    def paint(self, canvas: Canvas) -> None:
        canvas.box(canvas.region)
        for y, seat in ((0, 0), (canvas.height - 1, 1)):
            label = fit(f"{self.scene.cast.name(seat)} ahead", canvas.width - 8)
            canvas.text(2, y, f" {'▼' if seat else '▲'} {label} ", SIDE_INKS[seat])
        room, total = canvas.region.shrink((1, 2, 1, 1)), self.scene.total
        counts = self.scene.leads
        sampled = counts[:: -max(len(counts) // (4 * max(room.width, 1)), 1)][::-1]
        leads = [2 * count - total for count in sampled]
        draw_lead(canvas, room, leads, least_reach=8, widest=2)
