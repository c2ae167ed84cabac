"""The Go Fish table: its panels, and how each event is acted out on them."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.geometry import Offset, Region, Size

from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame, leaders
from cardtui.core.sentences import Cast
from cardtui.games.gofish.bots.levels import LEVELS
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
from cardtui.session.game_info import Seating
from cardtui.session.playback import Hands
from cardtui.tui.animator import Director, Pause, Script
from cardtui.tui.drawing.cards import LINE, CardSize
from cardtui.tui.drawing.text import fit
from cardtui.tui.gofish.layout import Layout, is_tall, lay_out, lay_out_for_all
from cardtui.tui.gofish.panels.hand import HandPanel, centre_of_rank
from cardtui.tui.gofish.panels.notes import NotesPanel
from cardtui.tui.gofish.panels.pond import PondPanel, water_of
from cardtui.tui.gofish.panels.seat import OwnSets, SeatPanel
from cardtui.tui.gofish.scene import Scene
from cardtui.tui.screens.game.board import Board, Detail, Status, is_compact
from cardtui.tui.widgets.canvas_widget import Regions
from cardtui.tui.widgets.flying_cards import Flyers, between, card_at, centre_of, clear_of

FLIGHT = 0.45
MOST_IN_FLIGHT = 4
TOSS_ROWS = 11  # the fewest in which the coin is a picture, whatever is asked below it
# How long each event stays up at normal speed: long enough for a child to hear it read out.
LINGER: dict[type, float] = {
    Asked: 1.1,
    Gave: 0.6,
    Drew: 0.6,
    DrewHidden: 0.3,
    DrewLucky: 1.0,
    Laid: 0.2,
}

Flight = tuple[Sequence[Card | None], Offset, Offset]


def bare_table(seating: Seating) -> View:
    """The table before the deal."""
    rules, seats = seating.rules, len(seating.seats)
    assert isinstance(rules, Rules)
    counts, sets = (0,) * seats, ((),) * seats
    return View(seating.seat or 0, rules, (), (), counts, sets, rules.deck_size, None, "deal")


class GoFishBoard(Board):
    SCENE = Scene

    def __init__(self, seating: Seating, cast: Cast, detail: Detail, status: Status) -> None:
        super().__init__(seating, cast, detail, status)
        computers = {n: seat.player for n, seat in enumerate(seating.seats) if not seat.is_person}
        levels = {seat: player if player in LEVELS else "" for seat, player in computers.items()}
        self.scene = scene = self.SCENE(bare_table(seating), self.cast, levels)
        self.hand = HandPanel(scene)
        self._seats = [SeatPanel(scene, index) for index in range(len(seating.seats))]
        self._pond, self._sets, self.notes = PondPanel(scene), OwnSets(scene), NotesPanel(scene)
        self._flyers = Flyers()
        self.is_hands_on = False
        self.parts += [*self._seats, self._pond, self._sets, self.notes, self.hand, self._flyers]

    def standing(self, width: int) -> str:
        """With several seats each panel has its own score, so the title says who is ahead."""
        scores, names = self.scene.view.scores, [fit(name, width // 7) for name in self.cast.names]
        if len(scores) == 2 and width < 60:
            return f"Score {scores[0]}–{scores[1]}"
        if len(scores) == 2:
            return f"{names[0]} {scores[0]} – {scores[1]} {names[1]}"
        ahead, best = leaders(scores), max(scores)
        if len(ahead) == 1:
            return f"In the lead: {names[ahead[0]]} {best}"
        return f"Top score {best}, shared by {len(ahead)}" if best else "No score yet"

    def layout(self, size: Size) -> Layout:
        if self.seating.seat is None:
            return lay_out_for_all(size, len(self._seats))
        return lay_out(size, len(self._seats) - 1, len({it.rank for it in self.scene.view.hand}))

    def regions(self, size: Size) -> Regions:
        layout = self.layout(size)
        regions: Regions = {self.title: Region(0, 0, size.width, 1), self.log: layout.log}
        regions.update(zip(self._seats, layout.seats, strict=True))
        regions |= {self._pond: layout.pond, self._sets: layout.sets}
        regions |= {self.status: layout.status, self.hand: layout.hand}
        if self.scene.notes is not None:
            regions[self.notes] = layout.notes
        if self.cheer.words:
            regions[self.cheer] = layout.pond if layout.pond.height > 1 else layout.log
        if self.scene.flight:
            self._flyers.cards, centre = self.scene.flight
            names = [name for part in self.parts for name in part.names]
            flyers = card_at(centre, self._flyers.spread(_flyer_size(size)))
            regions[self._flyers] = clear_of(names, flyers).translate_inside(size.region)
        return regions

    def toss_room(self, size: Size) -> Region:
        """The pond's place or, if that is too low, the seats' too. It cuts none of them in two."""
        layout = self.layout(size)
        middle = layout.pond.union(layout.log) if is_compact(size) else layout.pond
        if middle.height >= TOSS_ROWS:
            return middle
        widest = max(seat.right for seat in layout.seats)
        return Region(0, 1, widest, layout.status.y - 1)

    def band_room(self, size: Size) -> Region:
        """The status line's place; but where that has only one-line cards below it, the top."""
        layout = self.layout(size)
        return layout.status if layout.hand.height > 3 else Region(0, 1, size.width, 1)

    def result_room(self, size: Size) -> Region:
        layout = self.layout(size)
        if layout.hand:
            return layout.hand.grow((layout.status.height, 0, 0, 0))
        return layout.log.union(layout.status if is_compact(size) else layout.pond)

    def hand_over_room(self, size: Size) -> Region:
        return self.layout(size).status

    def turn_to(self, seating: Seating, cast: Cast) -> None:
        """Turn the table to another person, or to everyone."""
        self.seating = seating
        self.cast = self.scene.cast = Cast(self.cast.names, cast.you)

    def turn_up(self, hands: Hands | None) -> None:
        self.scene.hands = hands

    def reset(self, story: Iterable[AnyFrame]) -> None:
        scene = self.scene
        scene.view, scene.new, scene.speech = bare_table(self.seating), frozenset(), []
        scene.chosen = scene.target = scene.splash = scene.asked = scene.laid = None
        scene.is_glad, scene.leaving = False, frozenset()
        scene.flight, self.cheer.words = None, ""
        self.log.clear()
        for frame in story:
            self.write(frame)
            scene.hear(frame.event)
            scene.see(*frame)

    def act_out(self, frame: AnyFrame, director: Director) -> Script:
        event, view = frame
        self.write(frame)
        self.scene.hear(event)
        if isinstance(event, Laid):
            yield from self._show_off(event, director)
        if director.pace:
            for flight in self._flights(event, self.log.app.size):
                yield from self._fly(
                    flight, FLIGHT / (3 if isinstance(event, Dealt) else 1), director
                )
        if isinstance(event, Missed):
            for progress, pause in director.motion(0.8):
                self.scene.splash = progress
                yield pause
            self.scene.splash = None
        self.scene.see(event, view)
        if not isinstance(event, Tossed):
            yield Pause(self._linger(event))

    def _linger(self, event: Event) -> float:
        if isinstance(event, Asked) and event.seat == self.cast.you:
            return 0.5
        if isinstance(event, Asked) and event.target == self.cast.you and self.is_hands_on:
            return 0.0  # It stays up until it is answered.
        return LINGER.get(type(event), 0.0)

    def _show_off(self, laid: Laid, director: Director) -> Script:
        self.scene.leaving = frozenset(laid.cards)
        for progress, pause in director.motion(0.9 if laid.seat in self.scene.levels else 1.3):
            self.scene.laid = laid, progress
            yield pause
        self.scene.laid = None

    def _flights(self, event: Event, size: Size) -> list[Flight]:
        """Which cards travel at this event, and from where to where."""
        pond, hand_of = self.pond_centre(size), partial(self.hand_centre, size)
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
                return [(cards, pond, self.sets_centre(seat, size))]
        return []

    def pond_centre(self, size: Size) -> Offset:
        return centre_of(water_of(self.layout(size).pond))

    def sets_centre(self, seat: int, size: Size) -> Offset:
        layout = self.layout(size)
        return centre_of(self._panel_of(seat, layout) or layout.sets or layout.hand)

    def _panel_of(self, seat: int, layout: Layout) -> Region:
        return layout.seats[(seat - self.scene.view.seat) % len(layout.seats)]

    def hand_centre(self, size: Size, seat: int, cards: Sequence[Card] = ()) -> Offset:
        layout = self.layout(size)
        if panel := self._panel_of(seat, layout):
            return centre_of(panel.split_vertical(panel.width // 2)[0])
        if cards:
            return centre_of_rank(cards[0].rank, self.scene.view.hand, layout.hand)
        return centre_of(layout.hand)

    def _fly(self, flight: Flight, seconds: float, director: Director) -> Script:
        cards, start, end = flight
        self.scene.leaving = frozenset(card for card in cards if card)
        for progress, pause in director.motion(seconds) if cards else ():
            self.scene.flight = cards[:MOST_IN_FLIGHT], between(start, end, progress)
            yield pause
        self.scene.flight = None


def _flyer_size(size: Size) -> CardSize:
    if is_compact(size) and not is_tall(size):
        return LINE
    return CardSize(7, 5) if size.height >= 38 else CardSize(5, 3)
