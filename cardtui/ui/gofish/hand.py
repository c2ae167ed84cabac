"""Your own hand: one stack a rank, so that even 39 cards fit across 80 columns."""

from textual.geometry import Offset, Region

from cardtui.core.cards import Card, Rank
from cardtui.core.words import counted
from cardtui.ui.art import cards
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.art.text import fit
from cardtui.ui.gofish import chips
from cardtui.ui.gofish.scene import Scene
from cardtui.ui.gofish.seat import draw_backs, draw_frame
from cardtui.ui.kit.painted import Panel

HEADROOM = 4  # rows that a panel needs beyond a card: two borders, and two cards behind it


def ask_action(rank: Rank) -> str:
    return f"ask({rank.value})"


def lay_out(ranks: int, width: int, height: int) -> tuple[cards.CardSize, list[int]]:
    """The size of card for a panel, and the column of each stack. Stacks overlap if they must."""
    room = width - 2
    each = (room + 1) // max(ranks, 1) - 1
    least = cards.SQUAT if each >= cards.SQUAT.width else cards.CORNER
    size = max(cards.largest_within(each, height - HEADROOM), least)
    pitch = min(size.width + 2, (room - size.width) // max(ranks - 1, 1))
    left = (width - size.width - pitch * (ranks - 1)) // 2
    return size, [left + place * pitch for place in range(ranks)]


def place_of(rank: Rank, hand: tuple[Card, ...], panel: Region) -> Offset:
    """The middle of the stack that holds this rank, or would."""
    ranks = sorted({rank, *(card.rank for card in hand)})
    size, columns = lay_out(len(ranks), *panel.size)
    x = columns[ranks.index(rank)] + size.width // 2
    return panel.offset + Offset(x, max(panel.height - 2 - size.height // 2, 1))


class HandPanel(Panel[Scene]):
    def paint(self, canvas: Canvas) -> None:
        view = self.scene.view
        count = view.counts[view.seat]
        title = (
            f"{fit(self.scene.cast.names[view.seat], canvas.width - 24)} · {counted(count, 'card')}"
        )
        groups = chips.by_rank([card for card in view.hand if card not in self.scene.leaving])
        roomy = canvas.height >= cards.CORNER.height + HEADROOM
        draw_frame(canvas, title, view.turn == view.seat, boxed=roomy)
        if self.scene.new.intersection(view.hand):
            canvas.right(canvas.width - 2, 0, f" {cards.NEW_MARK} new ", "dim")
        if count and not view.hand:  # an onlooker's view
            draw_backs(canvas, canvas.region.shrink((1, 2, int(roomy), 2)), count)
        elif roomy:
            self._stacks(canvas, groups)
        else:
            self._chips(canvas, groups)

    def _stacks(self, canvas: Canvas, groups: list[tuple[Card, ...]]) -> None:
        size, columns = lay_out(len(groups), canvas.width, canvas.height)
        floor = canvas.height - 1
        for x, group in zip(columns, groups, strict=True):
            chosen = group[0].rank == self.scene.chosen
            new = self.scene.new.intersection(group)
            lift = 1 if chosen else 0
            hits_title = size.height + len(group) + lift > floor
            fitted = cards.CardSize(size.width, size.height - 1) if hits_title else size
            picture = cards.stack(group, fitted, canvas.look, chosen, new)
            canvas.paste(x, floor - picture.height - lift, picture)
            key = chips.key_of(group[0].rank)
            ink, paper = ("on-select bold", "select") if chosen else ("ink bold", "felt")
            canvas.text(x + size.width // 2 - 1, floor, f" {key} ", ink, paper)
            canvas.spot(Region(x, 1, size.width, floor), ask_action(group[0].rank))

    def _chips(self, canvas: Canvas, groups: list[tuple[Card, ...]]) -> None:
        room = canvas.region.shrink((1, 1, 0, 0))
        plain = [chips.with_suits(group) for group in groups]
        marks = [cards.NEW_MARK if self.scene.new & set(group) else "" for group in groups]
        marked = [text + mark for text, mark in zip(plain, marks, strict=True)]
        for texts in ([f" {text} " for text in marked], marked, plain):
            if (places := chips.flow([len(text) for text in texts], room, 1)) is not None:
                break
        for at, text, group in zip(places or [], texts, groups, strict=False):
            chosen = group[0].rank == self.scene.chosen
            chips.draw_chip(canvas, at + Offset(1, 0), text, group, "chosen" if chosen else "chip")
            if chosen:
                canvas.text(at.x, at.y, "▶", "gold bold")
            canvas.spot(Region(at.x + 1, at.y, len(text), 1), ask_action(group[0].rank))
