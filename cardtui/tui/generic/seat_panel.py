"""The panel for one player on the generic table: their name, their face and their hidden hand."""

from textual.geometry import Region, Size

from cardtui.core.sentences import card_symbol
from cardtui.core.text import pluralise
from cardtui.games.base.layout import Place
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.card_labels import draw_card_label
from cardtui.tui.drawing.cards import CORNER, draw_backs
from cardtui.tui.drawing.flow import flow_layout
from cardtui.tui.drawing.pictures import fit_picture
from cardtui.tui.drawing.seats import draw_seat_border, seat_titles
from cardtui.tui.drawing.text import first_that_fits, fit_text
from cardtui.tui.generic.scene import GenericScene
from cardtui.tui.widgets.canvas_widget import ScenePanel

MIN_BOX_ROWS = 4  # A panel with fewer rows than this is drawn as one line of text.
NAME_WIDTH_IN_LINE = 10


class SeatPanel(ScenePanel[GenericScene]):
    """The panel for one seat."""

    def __init__(self, scene: GenericScene, seat: int) -> None:
        super().__init__(scene)
        self.seat = seat

    def paint(self, canvas: Canvas) -> None:
        if canvas.height < MIN_BOX_ROWS:
            self._draw_as_line(canvas)
        else:
            self._draw_as_box(canvas)

    @property
    def _titles(self) -> tuple[str, str]:
        scene = self.scene
        return seat_titles(scene.names[self.seat], scene.absence_labels.get(self.seat, ""))

    def _draw_as_box(self, canvas: Canvas) -> None:
        """Draw a titled box that holds the seat's face and hand, with its card count below."""
        scene = self.scene
        seat_layout = scene.layout.seats[self.seat]
        title = first_that_fits(canvas.width - 6, *self._titles)
        draw_seat_border(canvas, title, scene.layout.turn == self.seat, scene.faces[self.seat])

        inside = canvas.region.shrink((1, 2, 1, 2) if canvas.width > 20 else (1, 1, 1, 1))
        self._draw_hand(canvas, inside if scene.revealed_hands else self._draw_face(canvas, inside))

        count = pluralise(seat_layout.card_count, "card")
        summary = count
        if seat_layout.note and not seat_layout.card_count:
            summary = seat_layout.note
        elif seat_layout.note:
            wordings = (
                f"{seat_layout.note} · {count}",
                f"{seat_layout.note} · {seat_layout.card_count}",
            )
            summary = first_that_fits(canvas.width - 4, *wordings)
        fg = "gold bold" if seat_layout.card_count == 1 else "normal"
        canvas.right_aligned_text(canvas.width - 1, canvas.height - 1, f" {summary} ", fg)

    def _draw_face(self, canvas: Canvas, area: Region) -> Region:
        """Draw the player's face at the left of an area, if it fits, and return the area left."""
        scene = self.scene
        max_size = Size(area.width - CORNER.width - 1, area.height)
        if area.width > 3 * CORNER.width:
            max_size = Size(area.width // 2, area.height)

        is_smiling = self.seat in scene.winners
        face = fit_picture(scene.faces[self.seat], max_size, canvas.palette, is_smiling)
        if face.height > area.height or face.width >= area.width - 1:
            return area
        canvas.paste(area.x, area.y + (area.height - face.height) // 2, face)
        return area.shrink((0, 0, 0, face.width + 1))

    def _draw_hand(self, canvas: Canvas, area: Region) -> None:
        """Draw the seat's hand face down or, if a replay has revealed the hands, as gold labels."""
        scene = self.scene
        if not scene.revealed_hands:
            own_place = Place("seat", self.seat)
            if scene.layout.shown_at(own_place) == own_place:
                draw_backs(canvas, area, scene.layout.seats[self.seat].card_count)
            return

        hand = scene.revealed_hands[self.seat]
        labels = [card_symbol(card) for card in hand]
        for gap in (1, 0):
            positions = flow_layout([len(label) for label in labels], area, gap)
            if positions is not None:
                for position, label, card in zip(positions, labels, hand, strict=True):
                    draw_card_label(canvas, position, label, [card], "select")
                return
        canvas.text(area.x, area.y, fit_text("".join(labels), area.width), "black bold", "select")

    def _draw_as_line(self, canvas: Canvas) -> None:
        """Draw the seat on one line: its name, its card count, its note and its hand."""
        seat_layout = self.scene.layout.seats[self.seat]
        has_turn = self.scene.layout.turn == self.seat
        if has_turn:
            canvas.text(0, 0, "▶", "gold bold")

        name = first_that_fits(NAME_WIDTH_IN_LINE, *self._titles)
        canvas.player_name(1, 0, name, "gold bold" if has_turn else "normal bold")
        count = pluralise(seat_layout.card_count, "card").rjust(8)
        hand_left = canvas.text(NAME_WIDTH_IN_LINE + 2, 0, count, "dim") + 1
        hand_right = canvas.right_aligned_text(canvas.width - 1, 0, seat_layout.note, "dim") - 1
        self._draw_hand(canvas, Region(hand_left, 0, hand_right - hand_left, 1))
