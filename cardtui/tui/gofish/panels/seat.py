"""The other seats, with their cards face down, and everyone's pairs or books face up."""

from textual.geometry import Region, Size

from cardtui.core.text import counted
from cardtui.session.lobby.game_config import animal_of
from cardtui.tui.drawing import cards
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import fitted
from cardtui.tui.drawing.text import first_that_fits, fit
from cardtui.tui.gofish.panels import card_labels
from cardtui.tui.gofish.panels.sets import draw_sets, fit_as_cards
from cardtui.tui.gofish.scene import Scene
from cardtui.tui.widgets.canvas_widget import Panel

WIDE = 36  # from this width a seat's cards and its sets lie side by side


def draw_frame(canvas: Canvas, title: str, on_move: bool, boxed: bool = True) -> None:
    """A seat's border. The seat on move has a pointer and a heavy line, as well as the colour."""
    ink = "gold" if on_move else "line"
    if boxed:
        canvas.box(canvas.region, ink, heavy=on_move)
    else:
        canvas.text(0, 0, ("━" if on_move else "─") * canvas.width, ink)
    label = fit(f"▶ {title}" if on_move else title, canvas.width - 4)
    canvas.name(1, 0, f" {label} ", "gold bold" if on_move else "ink bold")


def draw_backs(canvas: Canvas, room: Region, count: int) -> None:
    """A fan of cards face down: all of them, unless there are more than columns to show them."""
    if room.height < 3 or room.width < cards.CORNER.width:
        edge = "▎" if canvas.look.solid else "▌"
        for y in room.line_range:
            canvas.text(room.x, y, edge * min(count, room.width), "card", "back")
        return
    size = max(cards.largest_within(room.width - count + 1, room.height), cards.CORNER)
    back = cards.back(size, canvas.look)
    if room.height < size.height:
        back = _shortened(back)
    pitch = max(min((room.width - size.width) // max(count - 1, 1), 3), 1)
    top = room.y + (room.height - back.height) // 2
    for index in range(min(count, room.width - size.width + 1)):
        canvas.paste(room.x + index * pitch, top, back)


def _shortened(back: Canvas) -> Canvas:
    """The smallest back, three rows high: without its edges or, in outline, its middle."""
    short = Canvas(back.width, 3, back.look)
    short.rows = back.rows[1:-1] if back.look.solid else [*back.rows[:2], back.rows[-1]]
    return short


class SeatPanel(Panel[Scene]):
    """The seat this many seats to the viewer's left."""

    def __init__(self, scene: Scene, seats_round: int) -> None:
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
        name, count = scene.cast.names[seat], counted(scene.view.counts[seat], "card")
        known_as = " · ".join(
            filter(None, (name, scene.levels.get(seat), scene.absences.get(seat)))
        )
        wide = canvas.width >= WIDE
        brief = f"{scene.absences[seat].split()[0]}: {name}" if seat in scene.absences else name
        wordings = (f"{known_as} · {count}", f"{brief} · {count}") if wide else (known_as, brief)
        draw_frame(canvas, first_that_fits(canvas.width - 6, *wordings), scene.view.turn == seat)
        score = counted(scene.view.scores[seat], scene.view.rules.set_name)
        room = canvas.region.shrink((1, 2, 1, 2) if canvas.width > 20 else (1, 1, 1, 1))
        room = self._face(canvas, room)
        hand, sets = self._side_by_side(room) if wide else self._one_above(canvas, room, count)
        self._hand(canvas, hand)
        draw_sets(canvas, sets, scene.view.sets[seat])
        canvas.right(
            canvas.width - 1, canvas.height - 1, f" {score} " if wide else f" {score}", "dim"
        )
        if scene.target == seat:
            canvas.text(1, canvas.height - 1, "  ▲  ", "on-select bold", "select")
        canvas.spot(canvas.region, f"point_at({seat})")

    def _face(self, canvas: Canvas, room: Region) -> Region:
        """Draw a computer's face, unless the cards need its room, and return theirs."""
        scene = self.scene
        if self.seat not in scene.levels or scene.hands:
            return room
        for size in (room.size, Size(room.width, 5), Size(room.width, 3)):
            face = fitted(animal_of(scene.levels[self.seat]), size, canvas.look, scene.is_glad)
            rest = room.shrink((0, 0, 0, face.width + 1))
            if face.height <= room.height and self._holds_the_cards(canvas, rest):
                canvas.paste(room.x, room.y + (room.height - face.height) // 2, face)
                return rest
        return room

    def _holds_the_cards(self, canvas: Canvas, room: Region) -> bool:
        """Whether every back would show in this room, and every set as a card."""
        view, is_wide = self.scene.view, canvas.width >= WIDE
        hand, sets = self._side_by_side(room) if is_wide else self._split(room)
        count = view.counts[self.seat]
        beside = 0 if is_wide else len(counted(count, "card")) + 1
        fan = count + (cards.CORNER.width - 1 if count and hand.height >= 3 else 0)
        return fan + beside <= hand.width and fit_as_cards(sets, view.sets[self.seat], canvas.look)

    def _side_by_side(self, room: Region) -> tuple[Region, Region]:
        count = self.scene.view.counts[self.seat]
        back = max(cards.largest_within(room.width // 3, room.height), cards.CORNER).width
        most = max(room.width // 3, min(back + count - 1, room.width * 3 // 5))
        width = min(most, back + 3 * (count - 1)) if count else -1
        if self.scene.hands and count:
            width = room.width // 2
        hand, sets = room.split_vertical(max(width, 0))
        return hand, sets.shrink((0, 0, 0, int(width > 0)))

    def _split(self, room: Region) -> tuple[Region, Region]:
        if self.scene.hands:
            return room.split_horizontal((room.height + 1) // 2)
        if not self.scene.view.counts[self.seat]:
            return room.split_horizontal(0)
        rows = 1 if room.height < 6 else 3 if room.height < 10 else 5
        return room.split_horizontal(rows)

    def _one_above(self, canvas: Canvas, room: Region, count: str) -> tuple[Region, Region]:
        hand, sets = self._split(room)
        if self.scene.hands or not hand:
            return hand, sets
        end = canvas.right(hand.right, hand.y + hand.height // 2, count)
        return Region(hand.x, hand.y, end - hand.x - 1, hand.height), sets

    def _hand(self, canvas: Canvas, room: Region) -> None:
        if self.scene.hands:
            if room.width > 16:
                room = room.shrink((0, 0, 0, canvas.text(room.x, room.y, "Holds ", "dim") - room.x))
            card_labels.draw_open_hand(canvas, room, self.scene.hands[self.seat])
        else:
            draw_backs(canvas, room, self.scene.view.counts[self.seat])

    def _as_a_line(self, canvas: Canvas) -> None:
        view, seat = self.scene.view, self.seat
        on_move = view.turn == seat
        name = fit(self.scene.cast.names[seat], 8 if canvas.height == 1 else 20)
        canvas.text(0, 0, "▶" if on_move else "▲" if self.scene.target == seat else "", "gold bold")
        end = canvas.name(1, 0, name, "gold bold" if on_move else "ink bold")
        end = canvas.text(max(end + 1, 10), 0, counted(view.counts[seat], "card").rjust(8), "dim")
        beside = Region(end + 1, 0, canvas.width - end - 1, 1)
        below = canvas.region.shrink((1, 0, 0, 1))
        if self.scene.hands:
            self._hand(canvas, below if below.height else beside)
        elif below.height:
            self._hand(canvas, beside)
        if below.height or not self.scene.hands:
            room = below if below.height and not self.scene.hands else beside
            draw_sets(canvas, room, view.sets[seat])
        canvas.spot(canvas.region, f"point_at({seat})")


class OwnSets(Panel[Scene]):
    """The viewer's pairs or books, off the felt so that they cannot be taken for the hand."""

    PAPER = "panel"

    def paint(self, canvas: Canvas) -> None:
        view, cast = self.scene.view, self.scene.cast
        whose = "Your" if view.seat == cast.you else f"{fit(cast.names[view.seat], 10)}'s"
        label, sets = f"{whose} {view.rules.set_name}s", view.sets[view.seat]
        if canvas.height > 3:
            wordings = (
                f"{label}: {len(sets)}",
                counted(len(sets), view.rules.set_name),
                str(len(sets)),
            )
            canvas.text(0, 0, "─" * canvas.width, "line")
            canvas.name(1, 0, f" {first_that_fits(canvas.width - 3, *wordings)} ", "dim")
            draw_sets(canvas, canvas.region.shrink((1, 0, 0, 1)), sets)
        else:
            end = canvas.text(1, 0, f"{label}: {len(sets) or 'none yet'}", "dim")
            draw_sets(canvas, canvas.region.shrink((0, 0, 0, end + 1)), sets)
