"""The panel that draws the Junior board behind the hand: the pond, the players and the arrow."""

from textual.geometry import Region, Size

from cardtui.core.cards import Rank
from cardtui.core.pictures import creature_for_rank
from cardtui.games.gofish.model import Asked, Laid, Missed
from cardtui.tui.drawing import cards
from cardtui.tui.drawing.aquarium import draw_water
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import draw_creatures, draw_picture
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.gofish.keys import ask_action_for, ask_seat_action
from cardtui.tui.junior.cards import (
    MIN_ROWS_FOR_LARGE_PICTURES,
    creature_card,
    draw_arrow,
    draw_bubble,
    draw_go_fish_sign,
    draw_highlight,
    draw_numeral,
    draw_small_arrow,
)
from cardtui.tui.junior.layout import Layout, SeatArea, card_sizes, lay_out
from cardtui.tui.junior.scene import JuniorScene
from cardtui.tui.widgets.canvas_widget import ScenePanel
from cardtui.tui.widgets.celebration import draw_confetti
from cardtui.tui.widgets.flying_cards import region_centred_on
from cardtui.tui.widgets.hand_panel import HandPanel

# The Textual action that runs on a click on the guiding arrow, or on the thing that it points at.
ARROW_ACTION = "choose_selected"
# Each won pair is drawn as a sea creature, sized so that this many fit in a player's part of the
# pond. Winning more pairs may shrink the creatures.
TYPICAL_PAIR_COUNT = 6
MIN_CARD_BACK_SIZE = cards.CardSize(7, 5)
BUBBLE_BELOW_FACE_SIZE = Size(24, 8)  # The smallest size of a speech bubble drawn below a face.
NOT_HELD_SIGN_SIZE = Size(18, 3)


class JuniorPanel(ScenePanel[JuniorScene]):
    """The panel that shows a Junior game in pictures, with an arrow at the thing to press next."""

    # The region at which the guiding arrow points. Each repaint works the region out afresh.
    _arrow_target: Region | None

    def __init__(self, scene: JuniorScene, hand: HandPanel) -> None:
        """Make the panel. `hand` holds the cards at which the arrows may point."""
        super().__init__(scene)
        self._hand = hand

    def paint(self, canvas: Canvas) -> None:
        """Draw the pond or the player who is asking, then any animation and the arrows."""
        scene = self.scene
        self._arrow_target = None
        # The layout needs the window's size, which is this panel plus one row for the key bar.
        window = Size(canvas.width, canvas.height + 1)
        layout = lay_out(window, len(scene.faces), has_hand=scene.viewer_seat is not None)

        if scene.asker is None:
            self._draw_pond(canvas, layout)
        else:
            canvas.fill(canvas.region, "being-asked")
            self._draw_incoming_ask(canvas, layout.pond, scene.asker)
        if scene.viewer_seat is not None:
            self._point_at_hand(canvas, layout.hand)
        if scene.new_set:
            laid, progress = scene.new_set
            _draw_new_set(canvas, layout.pond, laid, progress)
        self._draw_swimming_pair(canvas)

        if target := self._arrow_target:
            is_in_hand = scene.task in ("choose", "give")
            draw_arrow(
                canvas, target, is_above=is_in_hand, offset=scene.arrow_offset, action=ARROW_ACTION
            )
            canvas.add_click_region(target, ARROW_ACTION)

    def _set_arrow_target(self, canvas: Canvas, target: Region) -> None:
        """Highlight a region, and remember the region as the target of the guiding arrow."""
        draw_highlight(canvas, target)
        self._arrow_target = target

    def _draw_pond(self, canvas: Canvas, layout: Layout) -> None:
        """Draw every player with their won pairs, the draw pile, and any speech bubble."""
        scene = self.scene
        for seat, seat_area in enumerate(layout.seats):
            self._draw_won_pairs(canvas, seat_area.water, seat)
            self._draw_player(canvas, seat_area, seat)
        self._draw_pile(canvas, layout.draw_pile)

        match scene.last_event:
            case Asked(seat, _, rank):
                area = _clear_speech_area(canvas, layout, seat)
                draw_bubble(canvas, area, rank, speaker=layout.seats[seat].face)
            case Missed(_, seat, rank) if not scene.task:
                draw_go_fish_sign(canvas, _clear_speech_area(canvas, layout, seat), rank)
        if scene.task == "draw":
            canvas.add_click_region(layout.pond, ARROW_ACTION)

    def _draw_won_pairs(self, canvas: Canvas, water: Region, seat: int) -> None:
        """Draw a seat's water, with one swimming creature for each pair that the seat has won."""
        view = self.scene.view
        draw_water(canvas, water)
        creatures = [creature_for_rank(pair[0].rank) for pair in view.sets[seat]]

        if not canvas.palette.has_colour_blocks:
            area = water.shrink((1, 1, 1, 1))  # Keep the creatures inside the water's outline.
        elif water.height > 9 and len(creatures) <= 9:
            area = water.shrink((1, 0, 0, 0))
        else:
            area = water
        # Each won pair is drawn as a sea creature. Reserve room for the same number at every seat,
        # so that all players' creatures are the same size.
        capacity = max(*view.scores, TYPICAL_PAIR_COUNT)
        draw_creatures(canvas, area, creatures, capacity)

    def _draw_player(self, canvas: Canvas, seat_area: SeatArea, seat: int) -> None:
        """Draw a player's face, name and score, and an opponent's face-down hand if it fits."""
        scene = self.scene
        face_area = seat_area.face
        label = scene.player_names.by_seat[seat]
        score = str(scene.view.scores[seat])

        if seat_area.is_side_by_side:
            is_large = face_area.width > 20
            face_area, below_face = face_area.split_horizontal(11 if is_large else 6)
            score_rows = 6 if is_large and below_face.height >= 9 else 3
            score_area, hand_area = below_face.split_horizontal(score_rows)
            draw_numeral(canvas, score_area, score, "gold")
            if seat != scene.viewer_seat:
                cards.draw_backs(canvas, hand_area.shrink((0, 1, 0, 1)), scene.view.counts[seat])
        else:
            label = f"{fit_text(label, face_area.width - 4)} {score}"

        is_being_asked = isinstance(scene.last_event, Asked) and scene.last_event.target == seat
        can_be_asked = seat != scene.viewer_seat and scene.view.counts[seat] > 0
        if scene.task == "whom" and scene.selected_target == seat:
            self._set_arrow_target(canvas, face_area)
        elif scene.task == "whom" and can_be_asked:
            draw_small_arrow(canvas, face_area, is_above=False)
        elif is_being_asked and not seat_area.is_side_by_side:
            draw_highlight(canvas, face_area)

        self._draw_face(canvas, face_area, seat, label)
        canvas.add_click_region(seat_area.face.union(seat_area.water), ask_seat_action(seat))

    def _draw_face(self, canvas: Canvas, area: Region, seat: int, label: str) -> None:
        """Draw a player's face above a label. The label is highlighted on that player's turn."""
        scene = self.scene
        face_area, label_area = area.split_horizontal(-1)
        is_smiling = scene.is_smiling or seat == scene.asker
        face = draw_picture(canvas, face_area, scene.faces[seat], is_smiling)

        if scene.view.turn == seat:
            fg, bg = "on-select bold", "select"
        else:
            fg, bg = "normal bold", "bar"
        label = fit_text(label, label_area.width - 2)
        canvas.centred_text(face.bottom, f" {label} ", fg, bg, within=label_area)

    def _draw_pile(self, canvas: Canvas, area: Region) -> None:
        """Draw the pond's face-down pile, highlighted when the player has to draw a card."""
        must_draw = self.scene.task == "draw"
        canvas.fill(area, "water")
        if not must_draw and area.height > 10:
            draw_picture(canvas, Region(area.x, area.bottom - 3, area.width, 2), "fish")

        max_height = max(area.height - 7, MIN_CARD_BACK_SIZE.height)
        size = cards.largest_size_within(area.width - 2, max_height)
        size = cards.CardSize(max(size.width, MIN_CARD_BACK_SIZE.width), size.height)
        x = area.x + (area.width - size.width) // 2
        y = area.y + min(area.height // 5, 2)
        pile = Region(x, y, size.width, size.height)

        if must_draw:
            self._set_arrow_target(canvas, pile.grow((0, 1, 0, 1)))
        if self.scene.view.pond:
            canvas.paste(pile.x, pile.y, cards.back_picture(size, canvas.palette))

    def _draw_incoming_ask(self, canvas: Canvas, area: Region, asker: int) -> None:
        """Draw the large face and speech bubble of an opponent who is asking the child for a card.

        These replace the pond. The child's own face is on the left. If the child has to answer "Go
        Fish!", a fish to press is drawn there instead.
        """
        scene = self.scene
        side_width = area.width * 3 // 10
        viewer_area, rest = area.split_vertical(side_width)
        bubble_area, asker_area = rest.split_vertical(-side_width)
        self._draw_face(canvas, asker_area, asker, scene.player_names.by_seat[asker])
        bubble_area = bubble_area.shrink((0, 2, area.height // 6, 1))
        assert scene.asked_rank
        draw_bubble(canvas, bubble_area, scene.asked_rank, speaker=asker_area)

        picture_rows = viewer_area.height * 2 // 3
        if scene.task == "fish":
            button_rows = max(picture_rows, 4)
            button = Region(viewer_area.x + 1, viewer_area.y, viewer_area.width - 2, button_rows)
            self._set_arrow_target(canvas, button)
            draw_picture(canvas, button.shrink((1, 1, 1, 1)), "fish")
            if area.height >= 12:
                _draw_not_held_sign(canvas, area, scene.asked_rank)
        elif scene.viewer_seat is not None:
            face_area, _ = viewer_area.split_horizontal(picture_rows)
            draw_picture(canvas, face_area, scene.faces[scene.viewer_seat])

    def _point_at_hand(self, canvas: Canvas, area: Region) -> None:
        """Aim the guiding arrow at the selected card, and mark the others that can be chosen."""
        task = self.scene.task
        card_regions = self._hand.card_regions(area.size)
        for widget, region_in_hand in zip(self._hand.card_widgets, card_regions, strict=True):
            region = region_in_hand.translate(area.offset)
            if widget.is_selected and task in ("choose", "give"):
                self._arrow_target = region
            elif task == "choose":
                draw_small_arrow(canvas, region, is_above=True)
                canvas.add_click_region(region.grow((1, 0, 0, 0)), ask_action_for(widget))

    def _draw_swimming_pair(self, canvas: Canvas) -> None:
        """Draw a pair that has just been won as a sea creature on its way to its owner."""
        if self.scene.flight and isinstance(self.scene.last_event, Laid):
            _, centre = self.scene.flight
            area = region_centred_on(centre, moving_card_size(canvas.height))
            draw_picture(canvas, area, creature_for_rank(self.scene.last_event.cards[0].rank))


def moving_card_size(board_height: int) -> Size:
    """Return the size of a creature, or its card, that moves across a board of this height."""
    return Size(15, 8) if board_height >= MIN_ROWS_FOR_LARGE_PICTURES else Size(9, 5)


def _clear_speech_area(canvas: Canvas, layout: Layout, seat: int) -> Region:
    """Return the area in which to show what a player says, cleared of their won pairs."""
    seat_area = layout.seats[seat]
    water = seat_area.water
    if seat_area.is_side_by_side:
        canvas.fill(water, "water")
        # Leave two columns beside the face, for a speech bubble's tail.
        is_face_on_left = seat_area.face.x < water.x
        return water.shrink((0, 0, 0, 2) if is_face_on_left else (0, 2, 0, 0))

    width, min_height = BUBBLE_BELOW_FACE_SIZE
    x = water.x + water.width // 2 - width // 2
    above_hand = Region(0, 0, canvas.width, layout.hand.y)
    height = min(max(water.height, min_height), above_hand.bottom - water.y)
    return Region(x, water.y, width, height).translate_inside(above_hand)


def _draw_not_held_sign(canvas: Canvas, pond: Region, rank: Rank) -> None:
    """Draw a cross beside a rank's sea creature, to show that the viewer has no such card."""
    width, height = NOT_HELD_SIGN_SIZE
    sign = Region(pond.width // 2 - width // 2, pond.bottom - 1, width, height)
    canvas.fill(sign, "pale-water")
    cross_area, creature_area = sign.split_vertical(width // 2)
    draw_picture(canvas, cross_area, "no")
    draw_picture(canvas, creature_area, creature_for_rank(rank))
    canvas.add_click_region(sign, ARROW_ACTION)


def _draw_new_set(canvas: Canvas, area: Region, laid: Laid, progress: float) -> None:
    """Draw the cards of a newly won set over the pond, highlighted and with confetti."""
    draw_confetti(canvas, area, progress)
    count = len(laid.cards)
    sizes = card_sizes(canvas.palette)
    fitting_sizes = [
        size for size in sizes if size.height < area.height and size.width * count < area.width
    ]
    size = fitting_sizes[0] if fitting_sizes else sizes[-1]
    picture = creature_card(laid.cards[0].rank, size, canvas.palette, is_selected=True)

    left = area.x + (area.width - size.width * count) // 2
    for index in range(count):
        canvas.paste(left + size.width * index, area.y + 1, picture)
