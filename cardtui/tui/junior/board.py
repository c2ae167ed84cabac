"""The Junior board, which reuses the Go Fish board's animations with a layout of its own."""

from collections.abc import Iterable, Sequence

from textual.geometry import Offset, Region, Size

from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import PlayerNames
from cardtui.session.game_info import GameInfo
from cardtui.session.lobby.game_config import animal_for_level
from cardtui.tui.gofish.board import GoFishBoard
from cardtui.tui.junior.layout import Layout, card_regions, lay_out
from cardtui.tui.junior.panel import JuniorPanel
from cardtui.tui.junior.scene import JuniorScene
from cardtui.tui.screens.game.board import DetailText, StatusText
from cardtui.tui.widgets.canvas_widget import Regions
from cardtui.tui.widgets.flying_cards import centre_of


class JuniorBoard(GoFishBoard):
    """A Go Fish board on which one full-window picture replaces the seat, pond and hand panels."""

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
        self.panel = JuniorPanel(self.scene)
        self.widgets = [
            self.panel,
            self.title_bar,
            self.log,
            self.status_line,
            self.celebration,
            self.notes,
        ]

        people = self.panel.app.app_state.people
        for seat in game_info.seats:
            if seat.is_human:
                face = people.face_of(people.find_by_name(seat.name))
            else:
                face = animal_for_level(seat.player)
            self.scene.faces.append(face)

    def junior_layout(self, size: Size) -> Layout:
        """Return the layout of the Junior board for the current viewer and a window size."""
        return lay_out(size, len(self.game_info.seats), has_hand=self.game_info.seat is not None)

    def regions(self, size: Size) -> Regions:
        """Return each visible widget's region.

        The winner's banner, or else the coach's notes on the other hands, may cover the pond.
        """
        regions: Regions = {
            self.panel: Region(0, 0, size.width, size.height - 1),
            self.status_line: Region(0, 0, size.width, 1),
        }
        if self.celebration.banner_text:
            regions[self.celebration] = self.junior_layout(size).pond
        elif self.scene.notes is not None:
            regions[self.notes] = self.junior_layout(size).pond
        return regions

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

        ranks = sorted({card.rank for card in (*self.scene.view.hand, cards[0])})
        regions = card_regions(len(ranks), layout.hand, self.panel.app.palette)
        return centre_of(regions[ranks.index(cards[0].rank)])
