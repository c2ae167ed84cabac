"""The picture table acts out Go Fish's events as the usual one does, in other places."""

from collections.abc import Iterable, Sequence

from textual.geometry import Offset, Region, Size

from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import PlayerNames
from cardtui.session.game_info import GameInfo
from cardtui.session.lobby.game_config import animal_for_level
from cardtui.tui.gofish.board import GoFishBoard
from cardtui.tui.junior.layout import Layout, lay_out, spread
from cardtui.tui.junior.panel import JuniorPanel
from cardtui.tui.junior.scene import JuniorScene
from cardtui.tui.screens.game.board import DetailText, StatusText
from cardtui.tui.widgets.canvas_widget import Regions
from cardtui.tui.widgets.flying_cards import centre_of


class JuniorBoard(GoFishBoard):
    SCENE = JuniorScene

    scene: JuniorScene

    def __init__(
        self, game_info: GameInfo, player_names: PlayerNames, detail: DetailText, status: StatusText
    ) -> None:
        super().__init__(game_info, player_names, detail, status)
        self.panel = JuniorPanel(self.scene)
        self.widgets = [self.panel, self.title, self.log, self.status, self.celebration, self.notes]
        people = self.panel.app.app_state.people
        self.scene.faces = [
            people.face_of(people.find_by_name(seat.name))
            if seat.is_human
            else animal_for_level(seat.player)
            for seat in game_info.seats
        ]

    def pond_layout(self, size: Size) -> Layout:
        return lay_out(size, len(self.game_info.seats), has_hand=self.game_info.seat is not None)

    def regions(self, size: Size) -> Regions:
        regions: Regions = {
            self.panel: Region(0, 0, size.width, size.height - 1),
            self.status: Region(0, 0, size.width, 1),
        }
        if self.celebration.banner_text or self.scene.notes is not None:
            regions[self.celebration if self.celebration.banner_text else self.notes] = (
                self.toss_area(size)
            )
        return regions

    def toss_area(self, size: Size) -> Region:
        return self.pond_layout(size).pond

    def reset(self, story: Iterable[AnyFrame]) -> None:
        scene = self.scene
        scene.seat, scene.last_event, scene.asker = self.game_info.seat, None, None
        super().reset(story)

    def pond_centre(self, size: Size) -> Offset:
        return centre_of(self.pond_layout(size).middle)

    def sets_centre(self, seat: int, size: Size) -> Offset:
        return centre_of(self.pond_layout(size).sides[seat].water)

    def hand_centre(self, size: Size, seat: int, cards: Sequence[Card] = ()) -> Offset:
        layout = self.pond_layout(size)
        if seat == self.scene.asker:
            return centre_of(layout.pond.split_vertical(-size.width // 3)[1])
        if seat != self.game_info.seat:
            return centre_of(layout.sides[seat].face)
        if not cards:
            return centre_of(layout.hand)
        ranks = sorted({card.rank for card in (*self.scene.view.hand, cards[0])})
        slots = spread(len(ranks), layout.hand, self.panel.app.palette)
        return centre_of(slots[ranks.index(cards[0].rank)])
