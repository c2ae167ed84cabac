"""The Go Fish board, which arranges the game's panels and animates each event on them."""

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
from cardtui.tui.gofish.layout import (
    LABEL_HAND_HEIGHT,
    Layout,
    is_narrow_and_tall,
    lay_out,
    lay_out_for_spectator,
)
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

FLIGHT_SECONDS = 0.45
DEAL_FLIGHT_SECONDS = FLIGHT_SECONDS / 3
SPLASH_SECONDS = 0.8
# How long the board displays a pair or book that a human player has just won.
HUMAN_SET_SECONDS = 1.3
COMPUTER_SET_SECONDS = 0.9  # How long a pair or book that a computer has won is displayed.
# Seconds to pause after each kind of event at normal speed. The pauses are long enough for a
# child to hear the event read aloud.
PAUSE_SECONDS_BY_EVENT: dict[type, float] = {
    Asked: 1.1,
    Gave: 0.6,
    Drew: 0.6,
    DrewHidden: 0.3,
    DrewLucky: 1.0,
    Laid: 0.2,
}
OWN_ASK_PAUSE_SECONDS = 0.5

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
        self.scene = self.SCENE_CLASS(
            view_before_deal(game_info), self.player_names, _computer_levels(game_info)
        )
        # Whether the player answers asks and draws cards by hand, instead of having the game do so
        # automatically. The game screen sets this.
        self.is_hands_on = False

        self.hand = HandPanel(self.scene)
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
            return f"Top score {top_score}, shared by {len(leaders)}"
        return "No score yet"

    def layout(self, size: Size) -> Layout:
        """Return the layout of the panels for the current viewer, in a window of this size."""
        seat_count = len(self._seat_panels)
        if self.game_info.seat is None:
            return lay_out_for_spectator(size, seat_count)
        ranks_in_hand = len({card.rank for card in self.scene.view.hand})
        return lay_out(size, seat_count - 1, ranks_in_hand)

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
        name_regions = [region for widget in self.widgets for region in widget.name_regions]
        fan_size = self._flying_cards.fanned_size(_flying_card_size(size))
        region = move_clear_of(name_regions, region_centred_on(centre, fan_size))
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

    def bar_dialog_area(self, size: Size) -> Region:
        """Return the area for a bar dialog, which is a question above a row of buttons.

        The dialog normally covers the status line. If the hand panel is so short that it shows text
        labels, the dialog goes at the top instead, to leave the hand visible.
        """
        layout = self.layout(size)
        if layout.hand.height > LABEL_HAND_HEIGHT:
            return layout.status
        return Region(0, 1, size.width, 1)

    def result_area(self, size: Size) -> Region:
        """Return the area for the "Play again?" dialog: over the hand if shown, or else the log."""
        layout = self.layout(size)
        if layout.hand:
            return layout.hand.grow((layout.status.height, 0, 0, 0))
        return layout.log.union(layout.status if is_compact(size) else layout.pond)

    def hand_over_area(self, size: Size) -> Region:
        """Return the area for the dialog that asks for the keyboard to be passed on."""
        return self.layout(size).status

    def set_viewer(self, game_info: GameInfo, player_names: PlayerNames) -> None:
        """Show the board from another player's seat, or as a spectator sees the game."""
        self.game_info = game_info
        self.player_names = PlayerNames(self.player_names.by_seat, player_names.viewer_seat)
        self.scene.player_names = self.player_names

    def show_hands(self, hands: Hands | None) -> None:
        self.scene.revealed_hands = hands

    def reset(self, frames: Iterable[AnyFrame]) -> None:
        """Reset the board and the log, then apply these game events to both without animation."""
        scene = self.scene
        scene.view = view_before_deal(self.game_info)
        scene.new_cards = frozenset()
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

        if isinstance(event, Laid):
            yield from self._animate_new_set(event, animator)
        if animator.delay_factor:
            seconds = DEAL_FLIGHT_SECONDS if isinstance(event, Dealt) else FLIGHT_SECONDS
            for flight in self._flights_for(event, self.log.app.size):
                yield from self._animate_flight(flight, seconds, animator)
        if isinstance(event, Missed):
            yield from self._animate_splash(animator)

        self.scene.update_view(event, view)
        if not isinstance(event, Tossed):
            yield Pause(self._pause_seconds_after(event))

    def _pause_seconds_after(self, event: Event) -> float:
        """Return how long to pause after an event, in seconds at normal speed."""
        if isinstance(event, Asked):
            viewer_seat = self.player_names.viewer_seat
            if event.seat == viewer_seat:
                return OWN_ASK_PAUSE_SECONDS
            if event.target == viewer_seat and self.is_hands_on:
                # No pause is needed when the player is asked for a card and must answer by hand,
                # because the question stays on screen until they answer.
                return 0.0
        return PAUSE_SECONDS_BY_EVENT.get(type(event), 0.0)

    def _animate_new_set(self, laid: Laid, animator: Animator) -> Script:
        """Display a newly won pair or book in the middle of the table for a moment."""
        self.scene.cards_in_flight = frozenset(laid.cards)
        is_computer = laid.seat in self.scene.computer_levels
        seconds = COMPUTER_SET_SECONDS if is_computer else HUMAN_SET_SECONDS
        for progress, pause in animator.animation_steps(seconds):
            self.scene.new_set = laid, progress
            yield pause
        self.scene.new_set = None

    def _animate_flight(self, flight: Flight, seconds: float, animator: Animator) -> Script:
        """Move a group of cards across the table, from their start point to their end point."""
        cards, start, end = flight
        self.scene.cards_in_flight = frozenset(card for card in cards if card)
        if cards:
            for progress, pause in animator.animation_steps(seconds):
                position = eased_position(start, end, progress)
                self.scene.flight = cards[:MAX_CARDS_IN_FLIGHT], position
                yield pause
        self.scene.flight = None

    def _animate_splash(self, animator: Animator) -> Script:
        """Make a fish leap across the pond, to show that the answer was "Go Fish!"."""
        for progress, pause in animator.animation_steps(SPLASH_SECONDS):
            self.scene.splash_progress = progress
            yield pause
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
                return [(cards, pond, self.sets_centre(seat, size))]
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
            return centre_of_rank(cards[0].rank, self.scene.view.hand, layout.hand)
        return centre_of(layout.hand)

    def _seat_region(self, seat: int, layout: Layout) -> Region:
        """Return the region of a seat's panel. The seat whose hand is shown gets an empty one."""
        return layout.seats[(seat - self.scene.view.seat) % len(layout.seats)]


def _computer_levels(game_info: GameInfo) -> dict[int, str]:
    """Return each computer player's difficulty level by seat, or "" for a bot that a user wrote."""
    levels = {}
    for index, seat in enumerate(game_info.seats):
        if not seat.is_human:
            levels[index] = seat.player if seat.player in LEVELS else ""
    return levels


def _flying_card_size(size: Size) -> CardSize:
    """Return the size of a card that is moving across the table, in a window of this size."""
    if is_compact(size) and not is_narrow_and_tall(size):
        return LINE
    return CardSize(7, 5) if size.height >= 38 else CardSize(5, 3)
