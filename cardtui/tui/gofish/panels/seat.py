"""The panel for each seat, with its hand and won sets, and the panel for the viewer's sets."""

from textual.geometry import Region, Size

from cardtui.core.text import pluralise
from cardtui.tui.drawing import card_labels, cards
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.cards import MAX_FAN_STEP, MIN_BACK_ROWS, draw_backs
from cardtui.tui.drawing.pictures import fit_picture
from cardtui.tui.drawing.seats import draw_seat_border, seat_titles
from cardtui.tui.drawing.text import first_that_fits, fit_text
from cardtui.tui.gofish.keys import ask_seat_action
from cardtui.tui.gofish.panels.sets import draw_sets, sets_fit_as_cards
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.widgets.canvas_widget import ScenePanel

# A seat panel at least this wide shows the hand beside the won sets. A narrower panel shows the
# hand above the sets.
MIN_SIDE_BY_SIDE_WIDTH = 36
MIN_SQUEEZED_WIDTH = 12  # Room for "12 cards" and a few card backs.
MIN_BOX_ROWS = 4  # A panel with fewer rows than this is drawn as text, without a border.


class SeatPanel(ScenePanel[GoFishScene]):
    """The panel for one seat: the player's name, their face-down hand and their won sets."""

    def __init__(self, scene: GoFishScene, seats_after_viewer: int) -> None:
        """Make the panel for the seat that is this many places after the viewer in turn order."""
        super().__init__(scene)
        self._seats_after_viewer = seats_after_viewer

    @property
    def seat(self) -> int:
        """The number of the seat that the panel shows, which changes when the viewer changes."""
        return (self.scene.view.seat + self._seats_after_viewer) % len(self.scene.view.counts)

    def paint(self, canvas: Canvas) -> None:
        """Draw the seat in a box, or as a line or two of text if the panel is short."""
        if canvas.height < MIN_BOX_ROWS:
            self._draw_as_lines(canvas)
        else:
            self._draw_as_box(canvas)
        canvas.add_click_region(canvas.region, ask_seat_action(self.seat))

    def _draw_as_box(self, canvas: Canvas) -> None:
        """Draw a titled box that holds the seat's face, hand and sets, with the score below."""
        view = self.scene.view
        seat = self.seat
        is_wide = canvas.width >= MIN_SIDE_BY_SIDE_WIDTH
        title = first_that_fits(canvas.width - 6, *self._titles(is_wide))
        draw_seat_border(canvas, title, view.turn == seat, self.scene.faces[seat])

        inside = canvas.region.shrink((1, 2, 1, 2) if canvas.width > 20 else (1, 1, 1, 1))
        cards_area = self._draw_face(canvas, inside)
        if is_wide:
            hand_area, sets_area = self._split_side_by_side(cards_area)
        else:
            hand_area, sets_area = self._split_top_and_bottom(cards_area)
            hand_area = self._draw_card_count(canvas, hand_area)
        self._draw_hand(canvas, hand_area)
        draw_sets(canvas, sets_area, view.sets[seat])

        bottom = canvas.height - 1
        score = pluralise(view.scores[seat], view.rules.set_name)
        padded_score = f" {score} " if is_wide else f" {score}"
        canvas.right_aligned_text(canvas.width - 1, bottom, padded_score, "dim")
        if self.scene.selected_target == seat:
            canvas.text(1, bottom, "  ▲  ", "on-select bold", "select")

    def _titles(self, is_wide: bool) -> tuple[str, str]:
        """Return a long and a short title for the seat's panel, with a card count if `is_wide`."""
        name = self.scene.player_names.by_seat[self.seat]
        long_title, short_title = seat_titles(name, self.scene.absence_labels.get(self.seat, ""))
        if not is_wide:
            return long_title, short_title
        count = self._card_count_text()
        return f"{long_title} · {count}", f"{short_title} · {count}"

    def _card_count_text(self) -> str:
        return pluralise(self.scene.view.counts[self.seat], "card")

    def _draw_face(self, canvas: Canvas, area: Region) -> Region:
        """Draw the player's face at the left of an area, and return the rest of the area.

        The face is made smaller if the seat's cards need the space. Beside the smallest face, the
        cards are squeezed. The face is left out only if they cannot be.
        """
        scene = self.scene
        if scene.revealed_hands:
            return area

        max_sizes = (area.size, Size(area.width, 5), Size(area.width, 3))
        for max_size in max_sizes:
            face = fit_picture(scene.faces[self.seat], max_size, canvas.palette, scene.is_smiling)
            beside_face = area.shrink((0, 0, 0, face.width + 1))
            may_squeeze = max_size == max_sizes[-1] and self._cards_fit_squeezed(
                canvas, beside_face
            )
            if face.height <= area.height and (may_squeeze or self._cards_fit(canvas, beside_face)):
                canvas.paste(area.x, area.y + (area.height - face.height) // 2, face)
                return beside_face
        return area

    def _cards_fit_squeezed(self, canvas: Canvas, area: Region) -> bool:
        """Return whether a narrow panel's area can show the card count, and the sets as labels."""
        if canvas.width >= MIN_SIDE_BY_SIDE_WIDTH or area.width < MIN_SQUEEZED_WIDTH:
            return False
        _, sets_area = self._split_top_and_bottom(area)
        label_capacity = sets_area.width // 2 * sets_area.height
        return len(self.scene.view.sets[self.seat]) <= label_capacity

    def _cards_fit(self, canvas: Canvas, area: Region) -> bool:
        """Return whether an area can show the seat's whole hand, and its sets as card pictures."""
        view = self.scene.view
        count = view.counts[self.seat]
        needed_width = count  # Every face-down card needs at least one visible column.
        if canvas.width >= MIN_SIDE_BY_SIDE_WIDTH:
            hand_area, sets_area = self._split_side_by_side(area)
        else:
            hand_area, sets_area = self._split_top_and_bottom(area)
            needed_width += len(self._card_count_text()) + 1
        if count and hand_area.height >= MIN_BACK_ROWS:
            needed_width += cards.CORNER.width - 1  # The top card of the fan is shown whole.

        if needed_width > hand_area.width:
            return False
        return sets_fit_as_cards(sets_area, view.sets[self.seat], canvas.palette)

    def _split_side_by_side(self, area: Region) -> tuple[Region, Region]:
        """Split a seat's panel into two areas: the hand on the left, and won sets on the right."""
        hand_width = self._hand_width(area)
        hand_area, sets_area = area.split_vertical(hand_width)
        gap = 1 if hand_width > 0 else 0
        return hand_area, sets_area.shrink((0, 0, 0, gap))

    def _hand_width(self, area: Region) -> int:
        """Return how many of an area's columns the hand takes when it is beside the won sets."""
        count = self.scene.view.counts[self.seat]
        if not count:
            return 0
        if self.scene.revealed_hands:
            return area.width // 2

        card_size = max(cards.largest_size_within(area.width // 3, area.height), cards.CORNER)
        tight_fan_width = card_size.width + count - 1
        loose_fan_width = card_size.width + MAX_FAN_STEP * (count - 1)
        # Limit the hand to a third of the area's width, or to as much as three fifths if the hand
        # needs that much to show every card.
        max_width = max(area.width // 3, min(tight_fan_width, area.width * 3 // 5))
        return min(max_width, loose_fan_width)

    def _split_top_and_bottom(self, area: Region) -> tuple[Region, Region]:
        """Split a seat's panel into two areas: the hand above, and the won pairs or books below."""
        if self.scene.revealed_hands:
            hand_rows = (area.height + 1) // 2
        elif not self.scene.view.counts[self.seat]:
            hand_rows = 0
        elif area.height < 6:
            hand_rows = 1
        elif area.height < 10:
            hand_rows = MIN_BACK_ROWS
        else:
            hand_rows = cards.CORNER.height
        return area.split_horizontal(hand_rows)

    def _draw_card_count(self, canvas: Canvas, hand_area: Region) -> Region:
        """Draw a face-down hand's card count at the right of an area, and return the area left."""
        if self.scene.revealed_hands or not hand_area:
            return hand_area
        y = hand_area.y + hand_area.height // 2
        text_left = canvas.right_aligned_text(hand_area.right, y, self._card_count_text())
        return hand_area._replace(width=text_left - hand_area.x - 1)

    def _draw_hand(self, canvas: Canvas, area: Region) -> None:
        """Draw the seat's hand face down, or face up if a replay has revealed the hands."""
        if not self.scene.revealed_hands:
            draw_backs(canvas, area, self.scene.view.counts[self.seat])
            return
        if area.width > 16:
            end = canvas.text(area.x, area.y, "Holds ", "dim")
            area = area.shrink((0, 0, 0, end - area.x))
        card_labels.draw_revealed_hand(canvas, area, self.scene.revealed_hands[self.seat])

    def _draw_as_lines(self, canvas: Canvas) -> None:
        """Draw the seat without a box: the name and card count, then any cards that fit."""
        scene = self.scene
        seat = self.seat
        has_turn = scene.view.turn == seat
        if has_turn:
            canvas.text(0, 0, "▶", "gold bold")
        elif scene.selected_target == seat:
            canvas.text(0, 0, "▲", "gold bold")

        name = fit_text(scene.player_names.by_seat[seat], 8 if canvas.height == 1 else 20)
        end = canvas.player_name(1, 0, name, "gold bold" if has_turn else "normal bold")
        end = canvas.text(max(end + 1, 10), 0, self._card_count_text().rjust(8), "dim")

        beside = Region(end + 1, 0, canvas.width - end - 1, 1)
        below = canvas.region.shrink((1, 0, 0, 1))
        sets = scene.view.sets[seat]
        if below.height and scene.revealed_hands:
            self._draw_hand(canvas, below)
            draw_sets(canvas, beside, sets)
        elif below.height:
            self._draw_hand(canvas, beside)
            draw_sets(canvas, below, sets)
        elif scene.revealed_hands:
            self._draw_hand(canvas, beside)
        else:
            draw_sets(canvas, beside, sets)


class OwnSetsPanel(ScenePanel[GoFishScene]):
    """The panel that shows the pairs or books that the viewer has won.

    The panel has a background of its own, so that the sets cannot be mistaken for the hand.
    """

    BACKGROUND = "panel"

    def paint(self, canvas: Canvas) -> None:
        """Draw the viewer's sets below a title, or beside the title if the panel is short."""
        view = self.scene.view
        player_names = self.scene.player_names
        if view.seat == player_names.viewer_seat:
            owner = "Your"
        else:
            owner = f"{fit_text(player_names.by_seat[view.seat], 10)}'s"
        label = f"{owner} {view.rules.set_name}s"
        sets = view.sets[view.seat]

        if canvas.height < MIN_BOX_ROWS:
            end = canvas.text(1, 0, f"{label}: {len(sets) or 'none yet'}", "dim")
            draw_sets(canvas, canvas.region.shrink((0, 0, 0, end + 1)), sets)
            return

        count = len(sets)
        titles = (f"{label}: {count}", pluralise(count, view.rules.set_name), str(count))
        canvas.text(0, 0, "─" * canvas.width, "line")
        canvas.player_name(1, 0, f" {first_that_fits(canvas.width - 3, *titles)} ", "dim")
        draw_sets(canvas, canvas.region.shrink((1, 0, 0, 1)), sets)
