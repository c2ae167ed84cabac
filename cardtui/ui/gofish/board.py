"""The Go Fish table: its panels, and how each event is acted out on them."""

from collections.abc import Iterable, Sequence

from textual.geometry import Offset, Region, Size

from cardtui.core.cards import Card
from cardtui.core.contract import AnyFrame
from cardtui.core.words import Cast
from cardtui.games.gofish.model import (
    Asked,
    Dealt,
    Drew,
    DrewHidden,
    DrewLucky,
    Event,
    Gave,
    Laid,
    Missed,
    Tossed,
    View,
)
from cardtui.games.gofish.rules import Rules
from cardtui.games.gofish.thinking.levels import LEVELS
from cardtui.table.chair import Seating
from cardtui.table.playback import Hands
from cardtui.ui.art.cards import CORNER, LINE, MEDIUM
from cardtui.ui.gofish.hand import HandPanel, place_of
from cardtui.ui.gofish.layout import Layout, lay_out
from cardtui.ui.gofish.notes import NotesPanel
from cardtui.ui.gofish.pond import PondPanel, water_of
from cardtui.ui.gofish.scene import Scene
from cardtui.ui.gofish.seat import OwnSets, SeatPanel
from cardtui.ui.kit.director import Director, Pause, Script
from cardtui.ui.kit.painted import Places
from cardtui.ui.table.board import Board, Detail, Status, is_compact
from cardtui.ui.table.card import CardWidget, between, card_at, centre_of

FLIGHT = 0.45
MOST_IN_FLIGHT = 4
# How long each event stays up at normal speed: long enough for a child to hear it read out.
LINGER: dict[type, float] = {
    Asked: 1.1,
    Gave: 0.6,
    Drew: 0.6,
    DrewHidden: 0.3,
    DrewLucky: 1.0,
    Laid: 0.6,
}

Flight = tuple[Sequence[Card | None], Offset, Offset]


def bare_table(seating: Seating) -> View:
    """The table before the deal."""
    rules, seats = seating.rules, len(seating.seats)
    assert isinstance(rules, Rules)
    return View(seating.seat or 0, rules, (), (), (0,) * seats, ((),) * seats, 52, None, "deal")


class GoFishBoard(Board):
    def __init__(self, seating: Seating, cast: Cast, detail: Detail, status: Status) -> None:
        super().__init__(seating, cast, detail, status)
        levels = tuple(seat.player if seat.player in LEVELS else "" for seat in seating.seats)
        self.scene = scene = Scene(bare_table(seating), cast, levels)
        self.hand = HandPanel(scene)
        self._seats = [SeatPanel(scene, places) for places in range(1, len(levels))]
        self._pond, self._sets, self._notes = PondPanel(scene), OwnSets(scene), NotesPanel(scene)
        self._flyers = [CardWidget() for _ in range(MOST_IN_FLIGHT)]
        self._in_flight: list[Offset] = []
        self.parts += [*self._seats, self._pond, self._sets, self._notes, self.hand, *self._flyers]

    def scores(self) -> tuple[int, ...]:
        return self.scene.view.scores

    def layout(self, size: Size) -> Layout:
        return lay_out(size, len(self._seats))

    def places(self, size: Size) -> Places:
        layout = self.layout(size)
        places: Places = {self.title: Region(0, 0, size.width, 1), self.log: layout.log}
        places.update(zip(self._seats, layout.seats, strict=True))
        places |= {self._pond: layout.pond, self._sets: layout.sets}
        places |= {self.status: layout.status, self.hand: layout.hand}
        if self.scene.notes is not None:
            places[self._notes] = layout.notes
        if self.cheer.words:
            places[self.cheer] = layout.log if is_compact(size) else layout.pond
        card = LINE if is_compact(size) else MEDIUM if size.height >= 38 else CORNER
        for flyer, centre in zip(self._flyers, self._in_flight, strict=False):
            places[flyer] = card_at(centre, card).translate_inside(size.region)
        return places

    def dialog_room(self, size: Size) -> Region:
        """Above the hand and beside the log, both of which you need to choose an ask."""
        layout = self.layout(size)
        return Region(0, 1, layout.pond.width, layout.status.y - 1)

    def result_room(self, size: Size) -> Region:
        layout = self.layout(size)
        return layout.status.union(layout.hand)

    def turn_to(self, seating: Seating, cast: Cast) -> None:
        """Turn the table round, so that another person's hand is at the bottom."""
        self.seating, self.cast, self.scene.cast = seating, cast, cast

    def turn_up(self, hands: Hands | None) -> None:
        self.scene.hands = hands

    def reset(self, story: Iterable[AnyFrame]) -> None:
        scene = self.scene
        scene.view, scene.new, scene.speech = bare_table(self.seating), frozenset(), []
        scene.chosen = scene.target = scene.splash = None
        self._in_flight, self.cheer.words = [], ""
        self.log.clear()
        for frame in story:
            self.write(frame)
            scene.hear(frame.event)
            scene.see(*frame)

    def act_out(self, frame: AnyFrame, director: Director) -> Script:
        event, view = frame
        self.write(frame)
        self.scene.hear(event)
        if director.pace:
            for flight in self._flights(event, view, self.layout(self.log.app.size)):
                yield from self._fly(
                    flight, FLIGHT / (3 if isinstance(event, Dealt) else 1), director
                )
        if isinstance(event, Missed):
            for progress, pause in director.motion(1.0):
                self.scene.splash = progress
                yield pause
            self.scene.splash = None
        self.scene.see(event, view)
        own_ask = isinstance(event, Asked) and event.seat == self.cast.you
        if not isinstance(event, Tossed):
            yield Pause(0.5 if own_ask else LINGER.get(type(event), 0.0))

    def _flights(self, event: Event, view: View, layout: Layout) -> list[Flight]:
        """Which cards travel at this event, and from where to where."""
        pond = centre_of(water_of(layout.pond))

        def hand_of(seat: int, cards: Sequence[Card] = ()) -> Offset:
            if seat == view.seat and cards and layout.hand.height > CORNER.height:
                return place_of(cards[0].rank, self.scene.view.hand, layout.hand)
            panel = [layout.hand, *layout.seats][(seat - view.seat) % len(view.counts)]
            return centre_of(
                panel.split_vertical(panel.width // 2)[0] if seat != view.seat else panel
            )

        match event:
            case Dealt(counts=counts):
                return [([None] * count, pond, hand_of(seat)) for seat, count in enumerate(counts)]
            case Gave(seat, target, cards):
                return [(cards, hand_of(target, cards), hand_of(seat, cards))]
            case Drew(seat, cards):
                return [(cards, pond, hand_of(seat, cards))]
            case DrewLucky(seat, card):
                return [([card], pond, hand_of(seat, [card]))]
            case DrewHidden(seat, count):
                return [([None] * count, pond, hand_of(seat))]
            case Laid(seat, cards):
                pile = [layout.sets, *layout.seats][(seat - view.seat) % len(view.counts)]
                return [(cards, hand_of(seat, cards), centre_of(pile))]
        return []

    def _fly(self, flight: Flight, seconds: float, director: Director) -> Script:
        cards, start, end = flight
        cards = cards[:MOST_IN_FLIGHT]
        self.scene.leaving = frozenset(card for card in cards if card)
        for flyer, card in zip(self._flyers, cards, strict=False):
            flyer.card = card
        fan = [Offset(3 * place - len(cards), 0) for place in range(len(cards))]
        for progress, pause in director.motion(seconds):
            self._in_flight = [between(start, end, progress) + spread for spread in fan]
            yield pause
        self._in_flight = []
