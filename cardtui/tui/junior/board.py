"""The Junior board, which reuses the Go Fish board's animations with a layout of its own."""

from collections.abc import Iterable, Sequence

from textual.geometry import Offset, Region, Size

from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import PlayerNames
from cardtui.games.gofish.model import Laid
from cardtui.session.game_info import GameInfo
from cardtui.tui.drawing.card_labels import group_by_rank
from cardtui.tui.gofish.board import GoFishBoard
from cardtui.tui.gofish.panels.hand import centre_of_rank
from cardtui.tui.junior.layout import Layout, lay_out
from cardtui.tui.junior.panel import JuniorPanel, moving_card_size
from cardtui.tui.junior.scene import JuniorScene
from cardtui.tui.junior.widgets import CreatureCardWidget, FlyingCreatureCard
from cardtui.tui.screens.game.board import DetailText, StatusText
from cardtui.tui.widgets.canvas_widget import Regions
from cardtui.tui.widgets.flying_cards import centre_of, region_centred_on
from cardtui.tui.widgets.hand_panel import CardStack, HandPanel

MOVING_BACK_SIZE = Size(7, 4)


class JuniorBoard(GoFishBoard):
    """A Go Fish board on which one full-window picture replaces the seat and pond panels."""

    SCENE_CLASS = JuniorScene

    scene: JuniorScene

    def __init__(
        self,
        game_info: GameInfo,
        player_names: PlayerNames,
        detail: DetailText,
        status_line: StatusText,
    ) -> None:
        super().__init__(game_info, player_names, detail, status_line)
        self.hand = HandPanel(CreatureCardWidget)
        self.panel = JuniorPanel(self.scene, self.hand)
        self._flying_cards = FlyingCreatureCard()
        self.widgets = [
            self.panel,
            self.hand,
            self._flying_cards,
            self.title_bar,
            self.log,
            self.status_line,
            self.celebration,
            self.notes,
        ]

    def junior_layout(self, size: Size) -> Layout:
        """Return the layout of the Junior board for the current viewer and a window size."""
        return lay_out(size, len(self.game_info.seats), has_hand=self.game_info.seat is not None)

    def update_widgets(self, size: Size) -> None:
        """Show a card for each rank in the hand, fading those that are not the one to press."""
        scene = self.scene
        hand = () if scene.viewer_seat is None else scene.view.hand
        fades_other_cards = scene.had_wrong_answer or scene.task in ("whom", "fish", "draw")

        stacks = []
        for group in group_by_rank(hand):
            is_selected = group[0].rank == scene.selected_rank
            is_dimmed = fades_other_cards and not is_selected
            cards = scene.cards_at_rest(group)
            stacks.append(CardStack(cards, is_selected=is_selected, is_dimmed=is_dimmed))
        self.hand.stacks = tuple(stacks)
        self.hand.set_class(scene.asker is not None, "-being-asked")

    def regions(self, size: Size) -> Regions:
        """Return each visible widget's region.

        The winner's banner, or else the coach's notes on the other hands, may cover the pond.
        """
        regions: Regions = {
            self.panel: Region(0, 0, size.width, size.height - 1),
            self.status_line: Region(0, 0, size.width, 1),
        }
        if self.scene.viewer_seat is not None:
            regions[self.hand] = self.junior_layout(size).hand
        # The panel itself draws a pair that is moving to its owner, as a creature with no card.
        if self.scene.flight and not isinstance(self.scene.last_event, Laid):
            self._flying_cards.cards, centre = self.scene.flight
            region = region_centred_on(centre, self._moving_card_size(size))
            regions[self._flying_cards] = region.translate_inside(size.region)

        if self.celebration.banner_text:
            regions[self.celebration] = self.junior_layout(size).pond
        elif self.scene.notes is not None:
            regions[self.notes] = self.junior_layout(size).pond
        return regions

    def _moving_card_size(self, size: Size) -> Size:
        """Return the size of the card that is moving across the board. A card's back is small."""
        if self._flying_cards.cards[0] is None:
            return MOVING_BACK_SIZE
        return moving_card_size(size.height - 1)

    def toss_area(self, size: Size) -> Region:
        """Return the area for the coin toss dialog, which covers the whole pond."""
        return self.junior_layout(size).pond

    def reset(self, frames: Iterable[AnyFrame]) -> None:
        """Reset the board, forgetting any unanswered ask, and then apply these game events."""
        self.scene.viewer_seat = self.game_info.seat
        self.scene.last_event = None
        self.scene.asker = None
        super().reset(frames)

    def pond_centre(self, size: Size) -> Offset:
        """Return the screen position of the centre of the draw pile's area."""
        return centre_of(self.junior_layout(size).draw_pile)

    def sets_centre(self, seat: int, size: Size) -> Offset:
        """Return the screen position of the centre of the pool that shows a seat's won pairs."""
        return centre_of(self.junior_layout(size).seats[seat].water)

    def hand_centre(self, size: Size, seat: int, cards: Sequence[Card] = ()) -> Offset:
        """Return the screen position at which cards enter or leave a seat's hand.

        An opponent's cards move to and from that opponent's face.
        """
        layout = self.junior_layout(size)
        if seat == self.scene.asker:
            # While an opponent is asking the child for a card, their face is drawn large at the
            # right of the pond. Send the cards there, instead of to the opponent's usual place.
            _, right_third = layout.pond.split_vertical(-size.width // 3)
            return centre_of(right_third)
        if seat != self.game_info.seat:
            return centre_of(layout.seats[seat].face)
        if not cards:
            return centre_of(layout.hand)
        return centre_of_rank(cards[0].rank, self.scene.view.hand, self.hand)
