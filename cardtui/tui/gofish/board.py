"""The Go Fish table: its panels, and how each event is acted out on them."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.geometry import Offset, Region, Size

from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame, leading_seats
from cardtui.core.sentences import PlayerNames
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
from cardtui.session.game_info import GameInfo
from cardtui.session.playback import Hands
from cardtui.tui.animator import Animator, Pause, Script
from cardtui.tui.drawing.cards import LINE, CardSize
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.gofish.layout import Layout, is_tall, lay_out, lay_out_for_spectator
from cardtui.tui.gofish.panels.hand import HandPanel, centre_of_rank
from cardtui.tui.gofish.panels.notes import NotesPanel
from cardtui.tui.gofish.panels.pond import PondPanel, water_area
from cardtui.tui.gofish.panels.seat import OwnSetsPanel, SeatPanel
from cardtui.tui.gofish.scene import GoFishScene
from cardtui.tui.screens.game.board import Board, DetailText, StatusText, is_compact
from cardtui.tui.widgets.canvas_widget import Regions
from cardtui.tui.widgets.flying_cards import (
    FlyingCards,
    centre_of,
    eased_position,
    move_clear_of,
    region_centred_on,
)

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


def view_before_deal(game_info: GameInfo) -> View:
    """The table before the deal."""
    rules, seats = game_info.rules, len(game_info.seats)
    assert isinstance(rules, Rules)
    counts, sets = (0,) * seats, ((),) * seats
    return View(game_info.seat or 0, rules, (), (), counts, sets, rules.deck_size, None, "deal")


class GoFishBoard(Board):
    SCENE = GoFishScene

    def __init__(
        self, game_info: GameInfo, player_names: PlayerNames, detail: DetailText, status: StatusText
    ) -> None:
        super().__init__(game_info, player_names, detail, status)
        computers = {n: seat.player for n, seat in enumerate(game_info.seats) if not seat.is_human}
        levels = {seat: player if player in LEVELS else "" for seat, player in computers.items()}
        self.scene = scene = self.SCENE(view_before_deal(game_info), self.player_names, levels)
        self.hand = HandPanel(scene)
        self._seats = [SeatPanel(scene, index) for index in range(len(game_info.seats))]
        self._pond, self._sets, self.notes = (
            PondPanel(scene),
            OwnSetsPanel(scene),
            NotesPanel(scene),
        )
        self._flyers = FlyingCards()
        self.is_hands_on = False
        self.widgets += [*self._seats, self._pond, self._sets, self.notes, self.hand, self._flyers]

    def score_summary(self, width: int) -> str:
        """With several seats each panel has its own score, so the title says who is ahead."""
        scores, names = (
            self.scene.view.scores,
            [fit_text(name, width // 7) for name in self.player_names.by_seat],
        )
        if len(scores) == 2 and width < 60:
            return f"Score {scores[0]}–{scores[1]}"
        if len(scores) == 2:
            return f"{names[0]} {scores[0]} – {scores[1]} {names[1]}"
        ahead, best = leading_seats(scores), max(scores)
        if len(ahead) == 1:
            return f"In the lead: {names[ahead[0]]} {best}"
        return f"Top score {best}, shared by {len(ahead)}" if best else "No score yet"

    def layout(self, size: Size) -> Layout:
        if self.game_info.seat is None:
            return lay_out_for_spectator(size, len(self._seats))
        return lay_out(size, len(self._seats) - 1, len({it.rank for it in self.scene.view.hand}))

    def regions(self, size: Size) -> Regions:
        layout = self.layout(size)
        regions: Regions = {self.title: Region(0, 0, size.width, 1), self.log: layout.log}
        regions.update(zip(self._seats, layout.seats, strict=True))
        regions |= {self._pond: layout.pond, self._sets: layout.sets}
        regions |= {self.status: layout.status, self.hand: layout.hand}
        if self.scene.notes is not None:
            regions[self.notes] = layout.notes
        if self.celebration.banner_text:
            regions[self.celebration] = layout.pond if layout.pond.height > 1 else layout.log
        if self.scene.flight:
            self._flyers.cards, centre = self.scene.flight
            names = [name for part in self.widgets for name in part.name_regions]
            flyers = region_centred_on(centre, self._flyers.fanned_size(_flyer_size(size)))
            regions[self._flyers] = move_clear_of(names, flyers).translate_inside(size.region)
        return regions

    def toss_area(self, size: Size) -> Region:
        """The pond's place or, if that is too low, the seats' too. It cuts none of them in two."""
        layout = self.layout(size)
        middle = layout.pond.union(layout.log) if is_compact(size) else layout.pond
        if middle.height >= TOSS_ROWS:
            return middle
        widest = max(seat.right for seat in layout.seats)
        return Region(0, 1, widest, layout.status.y - 1)

    def bar_dialog_area(self, size: Size) -> Region:
        """The status line's place; but where that has only one-line cards below it, the top."""
        layout = self.layout(size)
        return layout.status if layout.hand.height > 3 else Region(0, 1, size.width, 1)

    def result_area(self, size: Size) -> Region:
        layout = self.layout(size)
        if layout.hand:
            return layout.hand.grow((layout.status.height, 0, 0, 0))
        return layout.log.union(layout.status if is_compact(size) else layout.pond)

    def hand_over_area(self, size: Size) -> Region:
        return self.layout(size).status

    def set_viewer(self, game_info: GameInfo, player_names: PlayerNames) -> None:
        """Turn the table to another person, or to everyone."""
        self.game_info = game_info
        self.player_names = self.scene.player_names = PlayerNames(
            self.player_names.by_seat, player_names.viewer_seat
        )

    def show_hands(self, hands: Hands | None) -> None:
        self.scene.revealed_hands = hands

    def reset(self, story: Iterable[AnyFrame]) -> None:
        scene = self.scene
        scene.view, scene.new_cards, scene.speech = (
            view_before_deal(self.game_info),
            frozenset(),
            [],
        )
        scene.selected_rank = scene.selected_target = scene.splash_progress = scene.asked_rank = (
            scene.new_set
        ) = None
        scene.is_smiling, scene.cards_in_flight = False, frozenset()
        scene.flight, self.celebration.banner_text = None, ""
        self.log.clear()
        for frame in story:
            self.log_frame(frame)
            scene.update_speech(frame.event)
            scene.update_view(*frame)

    def animate_frame(self, frame: AnyFrame, animator: Animator) -> Script:
        event, view = frame
        self.log_frame(frame)
        self.scene.update_speech(event)
        if isinstance(event, Laid):
            yield from self._show_off(event, animator)
        if animator.delay_factor:
            for flight in self._flights(event, self.log.app.size):
                yield from self._fly(
                    flight, FLIGHT / (3 if isinstance(event, Dealt) else 1), animator
                )
        if isinstance(event, Missed):
            for progress, pause in animator.animation_steps(0.8):
                self.scene.splash_progress = progress
                yield pause
            self.scene.splash_progress = None
        self.scene.update_view(event, view)
        if not isinstance(event, Tossed):
            yield Pause(self._linger(event))

    def _linger(self, event: Event) -> float:
        if isinstance(event, Asked) and event.seat == self.player_names.viewer_seat:
            return 0.5
        if (
            isinstance(event, Asked)
            and event.target == self.player_names.viewer_seat
            and self.is_hands_on
        ):
            return 0.0  # It stays up until it is answered.
        return LINGER.get(type(event), 0.0)

    def _show_off(self, laid: Laid, animator: Animator) -> Script:
        self.scene.cards_in_flight = frozenset(laid.cards)
        for progress, pause in animator.animation_steps(
            0.9 if laid.seat in self.scene.levels else 1.3
        ):
            self.scene.new_set = laid, progress
            yield pause
        self.scene.new_set = None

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
        return centre_of(water_area(self.layout(size).pond))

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

    def _fly(self, flight: Flight, seconds: float, animator: Animator) -> Script:
        cards, start, end = flight
        self.scene.cards_in_flight = frozenset(card for card in cards if card)
        for progress, pause in animator.animation_steps(seconds) if cards else ():
            self.scene.flight = cards[:MOST_IN_FLIGHT], eased_position(start, end, progress)
            yield pause
        self.scene.flight = None


def _flyer_size(size: Size) -> CardSize:
    if is_compact(size) and not is_tall(size):
        return LINE
    return CardSize(7, 5) if size.height >= 38 else CardSize(5, 3)
