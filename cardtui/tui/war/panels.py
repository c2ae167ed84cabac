"""The scene of a War game, the column of each seat, and the panel that is behind the cards."""

from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from cardtui.core.cards import Card
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import pluralise
from cardtui.games.war.model import View
from cardtui.session.steps import Waiting
from cardtui.tui.drawing import cards, jumbo_cards, sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import fit_picture
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.widgets.canvas_widget import ScenePanel
from cardtui.tui.widgets.flying_cards import centre_of, eased_position, region_centred_on

# The columns for the count beside a seat's pile: as "12 cards" on one line, as the same words on
# two lines, and as the number alone. The widest that leaves over half the room to the pile is used.
COUNT_WIDTHS = (9, 7, 3)
# The preferred width of the coloured strip with a player's name, if their card is narrower.
NAME_PLATE_WIDTH = 16
# The preferred width of the area for a player's pile, if their played card is narrower.
PILE_WIDTH = 44
MIN_FAN_WIDTH = 10  # A pile's area needs this many columns to show card backs as well as a count.


@dataclass
class WarScene:
    """Everything that the War board shows at one moment."""

    view: View
    player_names: PlayerNames
    faces: list[str]  # The name of each seat's picture.
    # The card that each seat has played in the round on show. None is a face-down card.
    played_cards: dict[int, Card | None] = field(default_factory=dict)
    # How far the played cards have slid, from 0 at a pile to 1 at their places on the table.
    slide_progress: float = 1.0
    # The seat that won the cards on show, or None if no seat has won those cards.
    round_winner: int | None = None
    caption: str = ""
    is_over: bool = False
    # The seats that have turned a card over for the coming round, and the seats that have not yet.
    waiting: Waiting = field(default_factory=Waiting)
    # The word "away" or "left" for each seat whose player is absent from a network game.
    absences: dict[int, str] = field(default_factory=dict)
    # The key that turns each seat's card. This is empty unless several players share the keyboard.
    key_by_seat: dict[int, str] = field(default_factory=dict)
    # The data for the chart: the seats' card counts after the deal and after each round, in the
    # format of `encode_card_counts`.
    count_history: bytearray = field(default_factory=bytearray)

    @property
    def total_cards(self) -> int:
        """The number of cards in the game, in the players' piles and on the table together."""
        return sum(self.view.counts) + self.view.pot

    def is_out(self, seat: int) -> bool:
        """Return whether a seat has no cards left, either in its pile or on the table."""
        return not (self.view.counts[seat] or self.view.table[seat])

    @property
    def cards_on_table(self) -> dict[int, Card | None]:
        """The card in front of each seat. Cards stay face down (None) until all have turned one."""
        if self.played_cards:
            return self.played_cards
        return {seat: None for seat in self.waiting.turned if not self.is_out(seat)}

    @property
    def winner_on_table(self) -> int | None:
        """The seat that won the cards that are still on the table, or None."""
        return self.round_winner if self.played_cards else None

    def name_suffix(self, seat: int) -> str:
        """Return the text that follows a player's name above their card.

        The text is a tick once the player has turned a card, or "away" for an absent player.
        Otherwise it is a star if the player won the round, followed by the key that turns the
        player's card if several players share the keyboard.
        """
        if self.is_out(seat):
            return ""
        if seat in self.waiting.turned:
            return " ✓"
        if absence := self.absences.get(seat):
            return f" {absence}"

        suffix = ""
        if seat == self.winner_on_table:
            suffix += " ★"
        if seat in self.key_by_seat:
            suffix += f" [{self.key_by_seat[seat]}]"
        return suffix


class SeatColumn(NamedTuple):
    """The three regions of one seat's column on the War table, from top to bottom."""

    name_plate: Region
    card: Region
    # The area for the seat's face-down pile. The dialog that shows a war uses this area for the
    # cards played earlier in the round.
    pile: Region


def lay_out_columns(area: Region, seat_count: int, pile_rows: int) -> list[SeatColumn]:
    """Return a column for each seat, centred in an area and with the largest cards that fit."""
    max_column_width = area.width // seat_count
    gap = 2 if max_column_width > 14 else 1
    # One row is kept for the player's name, above the card.
    max_card_height = area.height - 1 - pile_rows
    card_size = jumbo_cards.largest_size_within(max_column_width - gap, max_card_height)
    # In a very wide area, the columns stay close together instead of filling the width.
    column_width = min(max_column_width, max(card_size.width + 12, PILE_WIDTH + gap))

    if card_size.width >= NAME_PLATE_WIDTH:
        plate_width = card_size.width
    else:
        # An odd-width card needs an odd-width name plate, for the two to share a centre.
        plate_width = min(column_width - gap, NAME_PLATE_WIDTH + card_size.width % 2)
    pile_width = max(card_size.width, min(column_width - gap, PILE_WIDTH))

    left = area.x + (area.width - column_width * seat_count) // 2
    plate_top = area.y + max(max_card_height - card_size.height, 0) // 2
    card_top = plate_top + 1
    pile_top = card_top + card_size.height

    columns = []
    for seat in range(seat_count):
        centre = left + column_width * seat + column_width // 2
        name_plate = Region(centre - plate_width // 2, plate_top, plate_width, 1)
        card = Region(centre - card_size.width // 2, card_top, card_size.width, card_size.height)
        pile = Region(centre - pile_width // 2, pile_top, pile_width, pile_rows)
        columns.append(SeatColumn(name_plate, card, pile))
    return columns


def seat_columns(table: Region, seat_count: int) -> list[SeatColumn]:
    """Return each seat's column on the War table, keeping the last row free for the caption."""
    if table.height < 16:
        pile_rows = 1
    elif table.height < 30:
        pile_rows = 3
    else:
        pile_rows = 5
    return lay_out_columns(table.shrink((0, 0, 1, 0)), seat_count, pile_rows)


class SeatsPanel(ScenePanel[WarScene]):
    """The table behind the name plates and cards: the faces, piles, card places and a caption."""

    def paint(self, canvas: Canvas) -> None:
        columns = seat_columns(canvas.region, len(self.scene.player_names.by_seat))
        for seat, column in enumerate(columns):
            beside_face = self._draw_face(canvas, column.pile, seat)
            self._draw_pile(canvas, beside_face, seat)
            self._draw_card_place(canvas, column.card, seat)

        gap = 1 if canvas.height >= 26 else 0
        caption_y = min(columns[0].pile.bottom + gap, canvas.height - 1)
        canvas.centred_text(caption_y, self.scene.caption, "gold bold")

    def _draw_face(self, canvas: Canvas, area: Region, seat: int) -> Region:
        """Draw a seat's face at the left of its pile's area if it fits, and return the rest."""
        is_smiling = seat == self.scene.winner_on_table
        max_size = Size(area.width // 3, area.height)
        face = fit_picture(self.scene.faces[seat], max_size, canvas.palette, is_smiling)
        if face.height > area.height or face.width + COUNT_WIDTHS[-1] > area.width:
            return area
        canvas.paste(area.x, area.y + (area.height - face.height) // 2, face)
        return area.shrink((0, 0, 0, face.width + 1))

    def _draw_pile(self, canvas: Canvas, area: Region, seat: int) -> None:
        """Draw a seat's card count and, if there is room, a fan whose length shows the count.

        Won cards that the rules keep in a separate pile are drawn as a second fan.
        """
        view = self.scene.view
        count = view.counts[seat]
        count_text = pluralise(count, "card")
        y = area.y + area.height // 2
        if not count or area.height < cards.MIN_BACK_ROWS or area.width < MIN_FAN_WIDTH:
            text = first_that_fits(area.width, count_text, str(count))
            canvas.centred_text(y, text, within=area)
            return

        won_count = view.winnings[seat] if view.winnings else 0
        text_area, fan_area = area.split_vertical(_count_width(area.width))
        lines = _count_lines(count, won_count, text_area.width)
        top = min(y, area.bottom - len(lines))
        for index, line in enumerate(lines):
            fg = "normal bold" if index == 0 else "dim"
            canvas.right_aligned_text(text_area.right - 1, top + index, line, fg)

        # A pile is drawn as a fan whose length shows its number of cards. The fan is at full length
        # when the player holds all the cards or 2.5 times an equal share, whichever is fewer.
        total = self.scene.total_cards
        full_fan_count = min(total, 5 * total // (2 * len(view.counts)))
        scale = max(full_fan_count, count)
        _draw_fans(canvas, fan_area, (count - won_count) / scale, won_count / scale)

    def _draw_card_place(self, canvas: Canvas, area: Region, seat: int) -> None:
        """Draw the outline of the empty place for a seat's card, or "OUT" if the seat is out."""
        scene = self.scene
        if scene.is_out(seat):
            sprites.draw_banner(canvas, area.shrink((0, 1, 0, 1)), "OUT", "dim")
        elif area.height > 1 and not scene.played_cards.get(seat):
            canvas.box(area)
            if seat in scene.view.watching and scene.view.pot:
                canvas.centred_text(area.y + area.height // 2, "sits out", "dim", within=area)


def _count_width(pile_width: int) -> int:
    """Return how many columns of a pile's area go to the text that counts the cards."""
    widths = (width for width in COUNT_WIDTHS if pile_width >= 2 * width + 2)
    return next(widths, COUNT_WIDTHS[-1])


def _count_lines(count: int, won_count: int, text_width: int) -> list[str]:
    """Return the lines of text beside a pile, which are shorter in a narrow area."""
    one_line_width, stacked_width, _ = COUNT_WIDTHS
    won_lines = [f"{won_count} won"] if won_count else []
    count_text = pluralise(count, "card")
    if text_width == one_line_width:
        return [count_text, *won_lines]
    if text_width == stacked_width:
        return [*count_text.split(), *won_lines]
    return [str(count)]


def card_region(place: Region) -> Region:
    """Return the region for the hand panel that shows a card in a place on the table.

    A card that is one row high is a label, which needs one more column on its left.
    """
    return place.grow((0, 0, 0, 1)) if place.height == 1 else place


def sliding_card_region(pile: Region, place: Region, progress: float) -> Region:
    """Return the region of a card between a pile (`progress` 0) and its place (`progress` 1).

    The card gets smaller as it gets nearer to the pile.
    """
    scale = 0.4 + 0.6 * progress
    min_rows = min(place.height, jumbo_cards.MIN_ROWS)
    rows = max(round(place.height * scale), min_rows)
    centre = eased_position(centre_of(pile), centre_of(place), progress)
    return region_centred_on(centre, jumbo_cards.largest_size_within(place.width, rows))


def _draw_fans(canvas: Canvas, area: Region, hand_share: float, won_share: float) -> None:
    """Draw a player's pile as a fan of card backs, and any separate pile of won cards as another.

    `hand_share` and `won_share` are the fractions of the area's width that the two fans take.
    """
    back = cards.back_picture(cards.CardSize(area.height, area.height), canvas.palette)
    shares = [share for share in (hand_share, won_share) if share]
    spare_width = area.width - back.width * len(shares)

    x = area.x
    for share in shares:
        back_count = max(ceil(share * spare_width), 1)
        for index in range(back_count):
            canvas.paste(x + index, area.y, back)
        x += back_count + back.width
