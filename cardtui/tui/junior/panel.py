"""The picture table, painted whole: the pond or whoever is asking, the hand, and the arrow."""

from textual.geometry import Region, Size

from cardtui.core.cards import Rank
from cardtui.core.pictures import creature_for_rank
from cardtui.games.gofish.model import Asked, Laid, Missed
from cardtui.tui.drawing import cards
from cardtui.tui.drawing.aquarium import draw_water
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.pictures import draw_creatures, draw_picture
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.gofish.panels.card_labels import group_by_rank
from cardtui.tui.gofish.panels.hand import ask_action
from cardtui.tui.gofish.panels.seat import draw_backs
from cardtui.tui.junior.cards import (
    creature_card,
    draw_arrow,
    draw_bubble,
    draw_halo,
    draw_numeral,
    draw_option,
)
from cardtui.tui.junior.layout import Layout, Side, lay_out, spread
from cardtui.tui.junior.scene import JuniorScene
from cardtui.tui.widgets.canvas_widget import ScenePanel
from cardtui.tui.widgets.celebration import draw_confetti

TAKE = "take_pick"  # the action of a click on whatever the arrow points at
USUAL_SCORE = 6  # pairs, for which a side has room before they must be drawn smaller


class JuniorPanel(ScenePanel[JuniorScene]):
    _pointed_at: Region | None

    def paint(self, canvas: Canvas) -> None:
        scene, self._pointed_at = self.scene, None
        window = Size(canvas.width, canvas.height + 1)
        layout = lay_out(window, len(scene.faces), has_hand=scene.seat is not None)
        if scene.asker is None:
            self._pond(canvas, layout)
        else:
            canvas.fill(canvas.region, "being-asked")
            self._being_asked(canvas, layout.pond, scene.asker)
        if scene.seat is not None:
            self._hand(canvas, layout.hand)
        if scene.new_set:
            self._show_off(canvas, layout.pond, *scene.new_set)
        self._flight(canvas)
        if at := self._pointed_at:
            draw_arrow(canvas, at, scene.task in ("choose", "give"), scene.arrow_offset, TAKE)
            canvas.add_click_region(at, TAKE)

    def _point_at(self, canvas: Canvas, region: Region) -> None:
        draw_halo(canvas, region)
        self._pointed_at = region

    def _pond(self, canvas: Canvas, layout: Layout) -> None:
        scene = self.scene
        most = max(*scene.view.scores, USUAL_SCORE)  # so that all sides' creatures are one size
        for seat, side in enumerate(layout.sides):
            draw_water(canvas, side.water)
            pairs = [creature_for_rank(laid[0].rank) for laid in scene.view.sets[seat]]
            edge, top = (
                int(not canvas.palette.has_colour_blocks),
                int(side.water.height > 9 >= len(pairs)),
            )
            draw_creatures(canvas, side.water.shrink((edge or top, edge, edge, edge)), pairs, most)
            self._player(canvas, side, seat)
        self._deck(canvas, layout.middle)
        match scene.last_event:
            case Asked(seat, _, rank):
                self._speak(canvas, layout, seat, rank)
            case Missed(target=seat) if not scene.task:
                self._speak(canvas, layout, seat, None)
        if scene.task == "draw":
            canvas.add_click_region(layout.pond, TAKE)

    def _player(self, canvas: Canvas, side: Side, seat: int) -> None:
        scene, area, view = self.scene, side.face, self.scene.view
        name, score = scene.player_names.by_seat[seat], str(view.scores[seat])
        if side.is_wide:
            area, below = area.split_horizontal(11 if area.width > 20 else 6)
            figure, backs = below.split_horizontal(
                6 if below.height >= 9 and area.width > 20 else 3
            )
            draw_numeral(canvas, figure, score, "gold")
            if seat != scene.seat:
                draw_backs(canvas, backs.shrink((0, 1, 0, 1)), view.counts[seat])
        else:
            name = f"{fit_text(name, area.width - 4)} {score}"
        is_asked = isinstance(scene.last_event, Asked) and scene.last_event.target == seat
        if scene.task == "whom" and scene.selected_target == seat:
            self._point_at(canvas, area)
        elif scene.task == "whom" and seat != scene.seat and view.counts[seat]:
            draw_option(canvas, area, is_above=False)
        elif is_asked and not side.is_wide:
            draw_halo(canvas, area)
        self._face(canvas, area, seat, name)
        canvas.add_click_region(side.face.union(side.water), f"point_at({seat})")

    def _face(self, canvas: Canvas, area: Region, seat: int, label: str) -> None:
        scene = self.scene
        face, below = area.split_horizontal(-1)
        drawn = draw_picture(
            canvas, face, scene.faces[seat], scene.is_smiling or seat == scene.asker
        )
        fg_colours = (
            ("on-select bold", "select") if scene.view.turn == seat else ("normal bold", "bar")
        )
        canvas.centred_text(
            drawn.bottom, f" {fit_text(label, below.width - 2)} ", *fg_colours, within=below
        )

    def _deck(self, canvas: Canvas, area: Region) -> None:
        canvas.fill(area, "water")
        if self.scene.task != "draw" and area.height > 10:
            draw_picture(canvas, Region(area.x, area.bottom - 3, area.width, 2), "fish")
        size = cards.largest_size_within(area.width - 2, max(area.height - 7, 5))
        size = cards.CardSize(max(size.width, 7), size.height)
        deck = Region(
            area.x + (area.width - size.width) // 2, area.y + min(area.height // 5, 2), *size
        )
        if self.scene.task == "draw":
            self._point_at(canvas, deck.grow((0, 1, 0, 1)))
        if self.scene.view.pond:
            canvas.paste(deck.x, deck.y, cards.back_picture(size, canvas.palette))

    def _speak(self, canvas: Canvas, layout: Layout, seat: int, rank: Rank | None) -> None:
        side = layout.sides[seat]
        area = side.water
        if side.is_wide:
            canvas.fill(area, "water")
            area = area.shrink((0, 0, 0, 2) if side.face.x < area.x else (0, 2, 0, 0))
        else:
            area = Region(area.x + area.width // 2 - 12, area.y, 24, max(area.height, 8))
        draw_bubble(canvas, area.translate_inside(canvas.region), rank, side.face)

    def _being_asked(self, canvas: Canvas, area: Region, asker: int) -> None:
        """The pond gives way to one large face, and to what it is asking for."""
        scene, third = self.scene, area.width * 3 // 10
        own, rest = area.split_vertical(third)
        bubble, face = rest.split_vertical(-third)
        self._face(canvas, face, asker, scene.player_names.by_seat[asker])
        draw_bubble(canvas, bubble.shrink((0, 2, area.height // 6, 1)), scene.asked_rank, face)
        if scene.task == "fish":
            button = Region(own.x + 1, own.y, own.width - 2, max(own.height * 2 // 3, 4))
            self._point_at(canvas, button)
            draw_picture(canvas, button.shrink((1, 1, 1, 1)), "fish")
            if scene.asked_rank and area.height >= 12:
                self._none_held(
                    canvas, Region(area.width // 2 - 9, area.bottom - 1, 18, 3), scene.asked_rank
                )
        elif scene.seat is not None:
            draw_picture(
                canvas, own.split_horizontal(own.height * 2 // 3)[0], scene.faces[scene.seat]
            )

    def _none_held(self, canvas: Canvas, area: Region, rank: Rank) -> None:
        """Why the fish is the answer."""
        canvas.fill(area, "pale-water")
        cross, creature = area.split_vertical(area.width // 2)
        draw_picture(canvas, cross, "no")
        draw_picture(canvas, creature, creature_for_rank(rank))
        canvas.add_click_region(area, TAKE)

    def _hand(self, canvas: Canvas, area: Region) -> None:
        scene = self.scene
        groups = group_by_rank(scene.view.hand)
        placed = zip(groups, spread(len(groups), area, canvas.palette), strict=True)
        for group, region in sorted(placed, key=lambda it: it[0][0].rank == scene.selected_rank):
            rank, count = group[0].rank, len(set(group) - scene.cards_in_flight)
            if not count:
                continue
            is_chosen = rank == scene.selected_rank
            is_faded = not is_chosen and (
                scene.had_wrong_answer or scene.task in ("whom", "fish", "draw")
            )
            if is_chosen and scene.task in ("choose", "give"):
                self._point_at(canvas, region.grow((0, 1, 0, 1)))
            elif scene.task == "choose":
                draw_option(canvas, region, is_above=True)
            canvas.paste(
                region.x, region.y, creature_card(rank, region.size, canvas.palette, is_faded)
            )
            if count > 1:
                canvas.text(region.x + 1, region.bottom - 1, f" ×{count} ", "black bold", "label")
            canvas.add_click_region(region, ask_action(rank))

    def _show_off(self, canvas: Canvas, area: Region, laid: Laid, progress: float) -> None:
        """A new pair, held up for all to see."""
        draw_confetti(canvas, area, progress)
        for region in spread(len(laid.cards), area.shrink((1, 0, 0, 0)), canvas.palette):
            draw_halo(canvas, region.grow((0, 1, 0, 1)))
            canvas.paste(
                *region.offset, creature_card(laid.cards[0].rank, region.size, canvas.palette)
            )

    def _flight(self, canvas: Canvas) -> None:
        """Cards fly, and a new pair swims."""
        if self.scene.flight is None:
            return
        (card, *_), (x, y) = self.scene.flight
        area = Region(x - 7, y - 4, 15, 8) if canvas.height > 20 else Region(x - 4, y - 2, 9, 5)
        if card is None:
            canvas.paste(x - 3, y - 2, cards.back_picture(cards.CardSize(7, 5), canvas.palette))
        elif isinstance(self.scene.last_event, Laid):
            draw_picture(canvas, area, creature_for_rank(card.rank))
        else:
            canvas.paste(area.x, area.y, creature_card(card.rank, area.size, canvas.palette))
