"""The Go Fish board, which arranges the game's panels and animates each event on them."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.geometry import Offset, Region, Size

from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame, computer_seats, leading_seats
from cardtui.core.sentences import PlayerNames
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
    TurnBegan,
    View,
)
from cardtui.games.gofish.rules import Rules
from cardtui.session.game_info import GameInfo
from cardtui.session.playback import Hands
from cardtui.tui.animator import Animator, Pause, Script
from cardtui.tui.drawing.cards import LINE, CardSize
from cardtui.tui.drawing.text import fit_text
from cardtui.tui.gofish import pace
from cardtui.tui.gofish.layout import (
    Layout,
    is_narrow_and_tall,
    lay_out,
    lay_out_for_result,
    lay_out_for_spectator,
)
from cardtui.tui.gofish.panels.hand import centre_of_rank, show_hand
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
)
from cardtui.tui.widgets.hand_panel import HandPanel
from cardtui.tui.widgets.own_hand import title_region

DEAL_FLIGHT_SECONDS = 0.15  # The time that each seat's cards take to arrive in the deal.
MAX_CARDS_IN_FLIGHT = 4
# The fewest rows in which the coin toss dialog can show both a picture of the coin and a question.
MIN_TOSS_ROWS = 11

# A movement across the table: the cards (None is face down), their start point and their end point.
Flight = tuple[Sequence[Card | None], Offset, Offset]


def view_before_deal(game_info: GameInfo) -> View:
    """Return the view of a game before the deal, when every card is still in the pond."""
    rules = game_info.rules
    assert isinstance(rules, Rules)
    seat_count = len(game_info.seats)
    return View(
        seat=game_info.seat or 0,
        rules=rules,
        hand=(),
        legal=(),
        counts=(0,) * seat_count,
        sets=((),) * seat_count,
        pond=rules.deck_size,
        turn=None,
        stage="deal",
    )


class GoFishBoard(Board):
    """The panels of a Go Fish game, with the scene that they draw and the animation of events."""

    SCENE_CLASS = GoFishScene

    def __init__(
        self,
        game_info: GameInfo,
        player_names: PlayerNames,
        detail: DetailText,
        status_line: StatusText,
    ) -> None:
        super().__init__(game_info, player_names, detail, status_line)
        computers = set(computer_seats(game_info.seats))
        self.scene = self.SCENE_CLASS(
            view_before_deal(game_info), self.player_names, self.faces, computers
        )
        # Whether the player answers asks and draws cards by hand, instead of having the game do so
        # automatically. The game screen sets this.
        self.is_hands_on = False

        # The timing of the latest ask and of the events that follow from it.
        self._pace = self._pace_of_ask_by(self.player_names.viewer_seat, earlier_asks=0)
        # The number of asks that computers have just made in a row, which sets the next one's pace.
        self._asks_in_run = 0

        self.hand = HandPanel(classes="own-hand")
        self._seat_panels = [SeatPanel(self.scene, index) for index in range(len(game_info.seats))]
        self._pond = PondPanel(self.scene)
        self._own_sets = OwnSetsPanel(self.scene)
        self.notes = NotesPanel(self.scene)
        self._flying_cards = FlyingCards()
        self.widgets += [
            *self._seat_panels,
            self._pond,
            self._own_sets,
            self.notes,
            self.hand,
            self._flying_cards,
        ]

    def score_summary(self, width: int) -> str:
        """Return the score for the title bar: both scores for two players, or else the leader's.

        With three or more players, each seat's panel shows that seat's score.
        """
        scores = self.scene.view.scores
        names = [fit_text(name, width // 7) for name in self.player_names.by_seat]
        if len(scores) == 2 and width < 60:
            return f"Score {scores[0]}–{scores[1]}"
        if len(scores) == 2:
            return f"{names[0]} {scores[0]} – {scores[1]} {names[1]}"

        leaders = leading_seats(scores)
        top_score = max(scores)
        if len(leaders) == 1:
            return f"In the lead: {names[leaders[0]]} {top_score}"
        if top_score:
            return f"{len(leaders)} players tied on {top_score}"
        return "No score yet"

    def layout(self, size: Size) -> Layout:
        """Return the layout of the panels for the current viewer, in a window of this size."""
        seat_count = len(self._seat_panels)
        if self.game_info.seat is None:
            return lay_out_for_spectator(size, seat_count)
        if self._has_result_layout(size):
            return lay_out_for_result(size, seat_count - 1)
        ranks_in_hand = len({card.rank for card in self.scene.view.hand})
        return lay_out(size, seat_count - 1, ranks_in_hand)

    def _has_result_layout(self, size: Size) -> bool:
        """Return whether the board is rearranged round the "Play again?" dialog."""
        return self.shows_result and self.game_info.seat is not None and not is_compact(size)

    def update_widgets(self, size: Size) -> None:
        is_hand_shown = self.game_info.seat is not None
        if is_hand_shown:
            show_hand(self.hand, self.scene, size.width)
        else:
            self.hand.stacks = ()

    def regions(self, size: Size) -> Regions:
        """Return the region of each widget that is visible now, in a window of this size."""
        layout = self.layout(size)
        regions: Regions = {
            self.title_bar: Region(0, 0, size.width, 1),
            self.log: layout.log,
            self._pond: layout.pond,
            self._own_sets: layout.sets,
            self.status_line: layout.status,
            self.hand: layout.hand,
        }
        regions.update(zip(self._seat_panels, layout.seats, strict=True))

        if self.scene.notes is not None:
            regions[self.notes] = layout.notes
        if self.celebration.banner_text:
            regions[self.celebration] = layout.pond if layout.pond.height > 1 else layout.log
        if self.scene.flight:
            self._flying_cards.cards, centre = self.scene.flight
            regions[self._flying_cards] = self._flying_cards_region(centre, size)
        return regions

    def _flying_cards_region(self, centre: Offset, size: Size) -> Region:
        """Return a region near `centre` for the moving cards, avoiding the players' names."""
        hand_title = title_region(self.hand, self.layout(size).hand)
        region = self._flying_cards.region_near(
            centre, _flying_card_size(size), [hand_title, *self.name_regions]
        )
        return region.translate_inside(size.region)

    def toss_area(self, size: Size) -> Region:
        """Return the area for the coin toss dialog, which covers the pond.

        If the pond has too few rows, the area covers the seats too. No seat is left half covered.
        """
        layout = self.layout(size)
        middle = layout.pond.union(layout.log) if is_compact(size) else layout.pond
        if middle.height >= MIN_TOSS_ROWS:
            return middle
        seats_right = max(seat.right for seat in layout.seats)
        return Region(0, 1, seats_right, layout.status.y - 1)

    def status_area(self, size: Size) -> Region:
        """Return the area of the status line, which the smallest dialogs cover."""
        return self.layout(size).status

    def result_area(self, size: Size) -> Region:
        """Return the area for the "Play again?" dialog, which leaves every won set in view."""
        layout = self.layout(size)
        if self._has_result_layout(size):
            return layout.pond
        if layout.hand:
            return layout.hand.grow((layout.status.height, 0, 0, 0))
        return layout.log.union(layout.status if is_compact(size) else layout.pond)

    def set_viewer(self, game_info: GameInfo, player_names: PlayerNames) -> None:
        super().set_viewer(game_info, player_names)
        self.scene.player_names = self.player_names

    def show_hands(self, hands: Hands | None) -> None:
        self.scene.revealed_hands = hands

    def reset(self, frames: Iterable[AnyFrame]) -> None:
        """Reset the board and the log, then apply these game events to both without animation."""
        scene = self.scene
        scene.view = view_before_deal(self.game_info)
        scene.new_cards = frozenset()
        scene.lost_cards = ()
        scene.cards_in_flight = frozenset()
        scene.flight = None
        scene.selected_rank = None
        scene.selected_target = None
        scene.speech = []
        scene.asked_rank = None
        scene.is_smiling = False
        scene.new_set = None
        scene.splash_progress = None
        self.celebration.banner_text = ""
        self._asks_in_run = 0
        self.log.clear()

        for frame in frames:
            self.log_frame(frame)
            scene.update_speech(frame.event)
            scene.update_view(frame.event, frame.view)

    def animate_frame(self, frame: AnyFrame, animator: Animator) -> Script:
        """Write a game event in the log, animate it, and then show the cards as it leaves them."""
        event, view = frame
        self.log_frame(frame)
        self.scene.update_speech(event)
        self._update_pace(event)

        if isinstance(event, Laid) and self._pace.new_set:
            yield from self._animate_new_set(event, animator)
        if animator.delay_factor:
            for flight in self._flights_for(event, self.log.app.size):
                yield from self._animate_flight(event, flight, animator)

        self.scene.update_view(event, view)
        yield Pause(self._pause_seconds_after(event))

    def _update_pace(self, event: Event) -> None:
        """Count the computers' asks in a row and, at an ask, choose the pace of what follows."""
        if isinstance(event, TurnBegan):
            # A computer that plays straight after another starts briskly, but not at full speed.
            self._asks_in_run = min(self._asks_in_run, 1)
        elif isinstance(event, Asked):
            self._pace = self._pace_of_ask_by(event.seat, self._asks_in_run)
            is_computer = event.seat in self.scene.computer_seats
            keeps_viewer_waiting = is_computer and not self._is_answered_by_hand(event)
            self._asks_in_run = self._asks_in_run + 1 if keeps_viewer_waiting else 0

    def _pace_of_ask_by(self, seat: int | None, earlier_asks: int) -> pace.Pace:
        """Return the pace for a seat's ask, after a number of earlier asks in the same run."""
        return pace.pace_of_ask(
            is_junior=self.variant.has_pictures,
            is_own=seat == self.player_names.viewer_seat,
            is_computer=seat in self.scene.computer_seats,
            earlier_asks=earlier_asks,
        )

    def _is_answered_by_hand(self, asked: Asked) -> bool:
        """Return whether the viewer has to answer an ask by pressing a key."""
        return self.is_hands_on and asked.target == self.player_names.viewer_seat

    def _pause_seconds_after(self, event: Event) -> float:
        """Return how long to pause after an event, in seconds at normal speed."""
        match event:
            case Asked():
                # An ask that is answered by hand stays on screen until the viewer answers.
                return 0.0 if self._is_answered_by_hand(event) else self._pace.ask
            case Missed():
                return self._pace.go_fish
            case Gave() | Drew():
                return self._pace.after_arrival
            case DrewHidden():
                return self._pace.after_arrival / 2
            case DrewLucky():
                # Everyone is shown the card, and needs as long to read it as to hear "Go Fish!".
                return self._pace.after_arrival + self._pace.go_fish
        return 0.0

    def _animate_new_set(self, laid: Laid, animator: Animator) -> Script:
        """Display a newly won pair or book in the middle of the table for a moment."""
        self.scene.cards_in_flight = frozenset(laid.cards)
        for progress, pause in animator.animation_steps(self._pace.new_set):
            self.scene.new_set = laid, progress
            yield pause
        self.scene.new_set = None

    def _animate_flight(self, event: Event, flight: Flight, animator: Animator) -> Script:
        """Move a group of cards across the table, from their start point to their end point.

        While a card is drawn after "Go Fish!", a fish leaps across the pond.
        """
        cards, start, end = flight
        seconds = DEAL_FLIGHT_SECONDS if isinstance(event, Dealt) else self._pace.flight
        self.scene.cards_in_flight = frozenset(card for card in cards if card)
        if cards:
            for progress, pause in animator.animation_steps(seconds):
                position = eased_position(start, end, progress)
                self.scene.flight = cards[:MAX_CARDS_IN_FLIGHT], position
                self.scene.splash_progress = progress if _is_draw_after_miss(event) else None
                yield pause
        self.scene.flight = None
        self.scene.splash_progress = None

    def _flights_for(self, event: Event, size: Size) -> list[Flight]:
        """Return each group of cards that an event moves, with its start and end points."""
        pond = self.pond_centre(size)
        hand_of = partial(self.hand_centre, size)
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
                start = pond if self._pace.new_set else hand_of(seat, cards)
                return [(cards, start, self.sets_centre(seat, size))]
        return []

    def pond_centre(self, size: Size) -> Offset:
        """Return the screen position at which cards start when they leave the pond."""
        return centre_of(water_area(self.layout(size).pond))

    def sets_centre(self, seat: int, size: Size) -> Offset:
        """Return the screen position to which a seat's newly won pair or book moves."""
        layout = self.layout(size)
        # The player whose hand is shown has no seat panel. Their pair or book goes to the panel of
        # won sets instead, or to the hand if the window has no room for that panel.
        return centre_of(self._seat_region(seat, layout) or layout.sets or layout.hand)

    def hand_centre(self, size: Size, seat: int, cards: Sequence[Card] = ()) -> Offset:
        """Return the screen position at which cards enter or leave a seat's hand.

        In the viewer's own hand, the position is that of the stack for the rank of `cards`.
        """
        layout = self.layout(size)
        if seat_region := self._seat_region(seat, layout):
            left_half, _ = seat_region.split_vertical(seat_region.width // 2)
            return centre_of(left_half)
        if cards:
            return centre_of_rank(cards[0].rank, self.scene.view.hand, self.hand)
        return centre_of(layout.hand)

    def _seat_region(self, seat: int, layout: Layout) -> Region:
        """Return the region of a seat's panel. The seat whose hand is shown gets an empty one."""
        return layout.seats[(seat - self.scene.view.seat) % len(layout.seats)]


def _is_draw_after_miss(event: Event) -> bool:
    """Return whether an event is the draw of one card that follows "Go Fish!"."""
    if isinstance(event, Drew | DrewHidden):
        return not event.refill
    return isinstance(event, DrewLucky)


def _flying_card_size(size: Size) -> CardSize:
    """Return the size of a card that is moving across the table, in a window of this size."""
    if is_compact(size) and not is_narrow_and_tall(size):
        return LINE
    return CardSize(7, 5) if size.height >= 38 else CardSize(5, 3)
