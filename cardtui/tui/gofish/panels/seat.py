"""The other seats, with their cards face down, and everyone's pairs or books face up."""

from textual.geometry import Region, Size

from cardtui.core.text import pluralise
from cardtui.session.lobby.game_config import animal_for_level
from cardtui.tui.drawing import cards
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import fit_picture
from cardtui.tui.drawing.text import first_that_fits, fit_text
from cardtui.tui.gofish.panels import card_labels
from cardtui.tui.gofish.panels.sets import draw_sets, fit_as_cards
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.widgets.canvas_widget import ScenePanel

WIDE = 36  # from this width a seat's cards and its sets lie side by side


def draw_seat_border(canvas: Canvas, title: str, on_move: bool, boxed: bool = True) -> None:
    """A seat's border. The seat on move has a pointer and a heavy line, as well as the colour."""
    fg = "gold" if on_move else "line"
    if boxed:
        canvas.box(canvas.region, fg, heavy=on_move)
    else:
        canvas.text(0, 0, ("━" if on_move else "─") * canvas.width, fg)
    label = fit_text(f"▶ {title}" if on_move else title, canvas.width - 4)
    canvas.player_name(1, 0, f" {label} ", "gold bold" if on_move else "normal bold")


def draw_backs(canvas: Canvas, area: Region, count: int) -> None:
    """A fan of cards face down: all of them, unless there are more than columns to show them."""
    if area.height < 3 or area.width < cards.CORNER.width:
        edge = "▎" if canvas.palette.has_colour_blocks else "▌"
        for y in area.line_range:
            canvas.text(area.x, y, edge * min(count, area.width), "card", "back")
        return
    size = max(cards.largest_size_within(area.width - count + 1, area.height), cards.CORNER)
    back = cards.back_picture(size, canvas.palette)
    if area.height < size.height:
        back = _shortened(back)
    pitch = max(min((area.width - size.width) // max(count - 1, 1), 3), 1)
    top = area.y + (area.height - back.height) // 2
    for index in range(min(count, area.width - size.width + 1)):
        canvas.paste(area.x + index * pitch, top, back)


def _shortened(back: Canvas) -> Canvas:
    """The smallest back, three rows high: without its edges or, in outline, its middle."""
    short = Canvas(back.width, 3, back.palette)
    short.rows = (
        back.rows[1:-1] if back.palette.has_colour_blocks else [*back.rows[:2], back.rows[-1]]
    )
    return short


class SeatPanel(ScenePanel[GoFishScene]):
    """The seat this many seats to the viewer's left."""

    def __init__(self, scene: GoFishScene, seats_round: int) -> None:
        super().__init__(scene)
        self._seats_round = seats_round

    @property
    def seat(self) -> int:
        return (self.scene.view.seat + self._seats_round) % len(self.scene.view.counts)

    def paint(self, canvas: Canvas) -> None:
        if canvas.height < 4:
            self._as_a_line(canvas)
            return
        scene, seat = self.scene, self.seat
        name, count = scene.player_names.by_seat[seat], pluralise(scene.view.counts[seat], "card")
        known_as = " · ".join(
            filter(None, (name, scene.levels.get(seat), scene.absences.get(seat)))
        )
        wide = canvas.width >= WIDE
        brief = f"{scene.absences[seat].split()[0]}: {name}" if seat in scene.absences else name
        wordings = (f"{known_as} · {count}", f"{brief} · {count}") if wide else (known_as, brief)
        draw_seat_border(
            canvas, first_that_fits(canvas.width - 6, *wordings), scene.view.turn == seat
        )
        score = pluralise(scene.view.scores[seat], scene.view.rules.set_name)
        area = canvas.region.shrink((1, 2, 1, 2) if canvas.width > 20 else (1, 1, 1, 1))
        area = self._face(canvas, area)
        hand, sets = self._side_by_side(area) if wide else self._one_above(canvas, area, count)
        self._hand(canvas, hand)
        draw_sets(canvas, sets, scene.view.sets[seat])
        canvas.right_aligned_text(
            canvas.width - 1, canvas.height - 1, f" {score} " if wide else f" {score}", "dim"
        )
        if scene.selected_target == seat:
            canvas.text(1, canvas.height - 1, "  ▲  ", "on-select bold", "select")
        canvas.add_click_region(canvas.region, f"point_at({seat})")

    def _face(self, canvas: Canvas, area: Region) -> Region:
        """Draw a computer's face, unless the cards need its room, and return theirs."""
        scene = self.scene
        if self.seat not in scene.levels or scene.revealed_hands:
            return area
        for size in (area.size, Size(area.width, 5), Size(area.width, 3)):
            face = fit_picture(
                animal_for_level(scene.levels[self.seat]), size, canvas.palette, scene.is_smiling
            )
            rest = area.shrink((0, 0, 0, face.width + 1))
            if face.height <= area.height and self._holds_the_cards(canvas, rest):
                canvas.paste(area.x, area.y + (area.height - face.height) // 2, face)
                return rest
        return area

    def _holds_the_cards(self, canvas: Canvas, area: Region) -> bool:
        """Whether every back would show in this room, and every set as a card."""
        view, is_wide = self.scene.view, canvas.width >= WIDE
        hand, sets = self._side_by_side(area) if is_wide else self._split(area)
        count = view.counts[self.seat]
        beside = 0 if is_wide else len(pluralise(count, "card")) + 1
        fan = count + (cards.CORNER.width - 1 if count and hand.height >= 3 else 0)
        return fan + beside <= hand.width and fit_as_cards(
            sets, view.sets[self.seat], canvas.palette
        )

    def _side_by_side(self, area: Region) -> tuple[Region, Region]:
        count = self.scene.view.counts[self.seat]
        back = max(cards.largest_size_within(area.width // 3, area.height), cards.CORNER).width
        most = max(area.width // 3, min(back + count - 1, area.width * 3 // 5))
        width = min(most, back + 3 * (count - 1)) if count else -1
        if self.scene.revealed_hands and count:
            width = area.width // 2
        hand, sets = area.split_vertical(max(width, 0))
        return hand, sets.shrink((0, 0, 0, int(width > 0)))

    def _split(self, area: Region) -> tuple[Region, Region]:
        if self.scene.revealed_hands:
            return area.split_horizontal((area.height + 1) // 2)
        if not self.scene.view.counts[self.seat]:
            return area.split_horizontal(0)
        rows = 1 if area.height < 6 else 3 if area.height < 10 else 5
        return area.split_horizontal(rows)

    def _one_above(self, canvas: Canvas, area: Region, count: str) -> tuple[Region, Region]:
        hand, sets = self._split(area)
        if self.scene.revealed_hands or not hand:
            return hand, sets
        end = canvas.right_aligned_text(hand.right, hand.y + hand.height // 2, count)
        return Region(hand.x, hand.y, end - hand.x - 1, hand.height), sets

    def _hand(self, canvas: Canvas, area: Region) -> None:
        if self.scene.revealed_hands:
            if area.width > 16:
                area = area.shrink((0, 0, 0, canvas.text(area.x, area.y, "Holds ", "dim") - area.x))
            card_labels.draw_open_hand(canvas, area, self.scene.revealed_hands[self.seat])
        else:
            draw_backs(canvas, area, self.scene.view.counts[self.seat])

    def _as_a_line(self, canvas: Canvas) -> None:
        view, seat = self.scene.view, self.seat
        on_move = view.turn == seat
        name = fit_text(self.scene.player_names.by_seat[seat], 8 if canvas.height == 1 else 20)
        canvas.text(
            0, 0, "▶" if on_move else "▲" if self.scene.selected_target == seat else "", "gold bold"
        )
        end = canvas.player_name(1, 0, name, "gold bold" if on_move else "normal bold")
        end = canvas.text(max(end + 1, 10), 0, pluralise(view.counts[seat], "card").rjust(8), "dim")
        beside = Region(end + 1, 0, canvas.width - end - 1, 1)
        below = canvas.region.shrink((1, 0, 0, 1))
        if self.scene.revealed_hands:
            self._hand(canvas, below if below.height else beside)
        elif below.height:
            self._hand(canvas, beside)
        if below.height or not self.scene.revealed_hands:
            area = below if below.height and not self.scene.revealed_hands else beside
            draw_sets(canvas, area, view.sets[seat])
        canvas.add_click_region(canvas.region, f"point_at({seat})")


class OwnSetsPanel(ScenePanel[GoFishScene]):
    """The viewer's pairs or books, off the felt so that they cannot be taken for the hand."""

    BACKGROUND = "panel"

    def paint(self, canvas: Canvas) -> None:
        view, player_names = self.scene.view, self.scene.player_names
        whose = (
            "Your"
            if view.seat == player_names.viewer_seat
            else f"{fit_text(player_names.by_seat[view.seat], 10)}'s"
        )
        label, sets = f"{whose} {view.rules.set_name}s", view.sets[view.seat]
        if canvas.height > 3:
            wordings = (
                f"{label}: {len(sets)}",
                pluralise(len(sets), view.rules.set_name),
                str(len(sets)),
            )
            canvas.text(0, 0, "─" * canvas.width, "line")
            canvas.player_name(1, 0, f" {first_that_fits(canvas.width - 3, *wordings)} ", "dim")
            draw_sets(canvas, canvas.region.shrink((1, 0, 0, 1)), sets)
        else:
            end = canvas.text(1, 0, f"{label}: {len(sets) or 'none yet'}", "dim")
            draw_sets(canvas, canvas.region.shrink((0, 0, 0, end + 1)), sets)
