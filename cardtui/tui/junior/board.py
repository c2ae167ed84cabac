"""The picture table acts out Go Fish's events as the usual one does, in other places."""

from collections.abc import Iterable, Sequence

from textual.geometry import Offset, Region, Size

from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import Cast
from cardtui.session.game_info import Seating
from cardtui.session.lobby.game_config import animal_of
from cardtui.tui.gofish.board import GoFishBoard
from cardtui.tui.junior.layout import Layout, lay_out, spread
from cardtui.tui.junior.panel import JuniorPanel
from cardtui.tui.junior.scene import JuniorScene
from cardtui.tui.screens.game.board import Detail, Status
from cardtui.tui.widgets.canvas_widget import Regions
from cardtui.tui.widgets.flying_cards import centre_of


class JuniorBoard(GoFishBoard):
    SCENE = JuniorScene

    scene: JuniorScene

    def __init__(self, seating: Seating, cast: Cast, detail: Detail, status: Status) -> None:
        super().__init__(seating, cast, detail, status)
        self.panel = JuniorPanel(self.scene)
        self.parts = [self.panel, self.title, self.log, self.status, self.cheer, self.notes]
        people = self.panel.app.club.people
        self.scene.faces = [
            people.face_of(people.called(seat.name)) if seat.is_person else animal_of(seat.player)
            for seat in seating.seats
        ]

    def pond_layout(self, size: Size) -> Layout:
        return lay_out(size, len(self.seating.seats), has_hand=self.seating.seat is not None)

    def regions(self, size: Size) -> Regions:
        regions: Regions = {
            self.panel: Region(0, 0, size.width, size.height - 1),
            self.status: Region(0, 0, size.width, 1),
        }
        if self.cheer.words or self.scene.notes is not None:
            regions[self.cheer if self.cheer.words else self.notes] = self.toss_room(size)
        return regions

    def toss_room(self, size: Size) -> Region:
        return self.pond_layout(size).pond

    def reset(self, story: Iterable[AnyFrame]) -> None:
        scene = self.scene
        scene.seat, scene.heard, scene.asker = self.seating.seat, None, None
        super().reset(story)

    def pond_centre(self, size: Size) -> Offset:
        return centre_of(self.pond_layout(size).middle)

    def sets_centre(self, seat: int, size: Size) -> Offset:
        return centre_of(self.pond_layout(size).sides[seat].water)

    def hand_centre(self, size: Size, seat: int, cards: Sequence[Card] = ()) -> Offset:
        layout = self.pond_layout(size)
        if seat == self.scene.asker:
            return centre_of(layout.pond.split_vertical(-size.width // 3)[1])
        if seat != self.seating.seat:
            return centre_of(layout.sides[seat].face)
        if not cards:
            return centre_of(layout.hand)
        ranks = sorted({card.rank for card in (*self.scene.view.hand, cards[0])})
        slots = spread(len(ranks), layout.hand, self.panel.app.look)
        return centre_of(slots[ranks.index(cards[0].rank)])
