"""The generic board, which places the widgets for a game's layout and animates its movements."""

from collections.abc import Iterable

from msgspec import structs
from textual.geometry import Offset, Region, Size

from cardtui.core.cards import DECK, Card
from cardtui.core.engine import AnyFrame, is_last_event
from cardtui.core.sentences import PlayerNames
from cardtui.games.base.layout import (
    MAX_PILES,
    Layout,
    Movement,
    PileLayout,
    Place,
    SeatLayout,
    newest_cards,
)
from cardtui.games.base.turn_engine import TurnBegan
from cardtui.session.game_info import GameInfo
from cardtui.session.playback import Hands
from cardtui.tui.animator import Animator, Pause, Script
from cardtui.tui.drawing.cards import LINE, CardSize
from cardtui.tui.generic.buttons import ButtonPanel
from cardtui.tui.generic.cards import TableCard, TopCard, hand_stacks, pile_option
from cardtui.tui.generic.middle import MiddlePanel
from cardtui.tui.generic.regions import (
    MIN_PICTURE_ROWS,
    BoardRegions,
    board_regions,
    middle_regions,
)
from cardtui.tui.generic.scene import GenericScene
from cardtui.tui.generic.seat_panel import SeatPanel
from cardtui.tui.screens.game.board import Board, DetailText, StatusText
from cardtui.tui.widgets.canvas_widget import Regions
from cardtui.tui.widgets.flying_cards import FlyingCards, centre_of, eased_position
from cardtui.tui.widgets.hand_panel import HandPanel
from cardtui.tui.widgets.own_hand import label_own_hand, title_region

# The times of the animations, in seconds at normal speed.
FLIGHT_SECONDS = 0.3
# A flight that happens before the first turn, in which nobody has chosen anything.
OPENING_FLIGHT_SECONDS = 0.15
PAUSE_AFTER_OWN_EVENT = 0.15
PAUSE_AFTER_OTHERS_EVENT = 0.55
MAX_CARDS_IN_FLIGHT = 4
# The fewest rows of a dialog that shows a result or the four suits.
MIN_DIALOG_ROWS = 11


def layout_before_deal(seat_count: int) -> Layout:
    """Return the table before the deal, when every card is still in the deck."""
    seats = (SeatLayout(card_count=0),) * seat_count
    return Layout(seats=seats, piles=(PileLayout("Deck", len(DECK)),), hand=(), turn=None)


class GenericBoard(Board):
    """The widgets that show a game's `Layout`, with the scene that they draw."""

    def __init__(
        self,
        game_info: GameInfo,
        player_names: PlayerNames,
        detail: DetailText,
        status_line: StatusText,
    ) -> None:
        super().__init__(game_info, player_names, detail, status_line)
        self.game_type = game_info.layout_game_type
        seat_count = len(game_info.seats)
        self.scene = GenericScene(layout_before_deal(seat_count), player_names.by_seat, self.faces)
        self._is_dealt = False

        self.hand = HandPanel(TableCard, classes="own-hand")
        self.top_cards = [TopCard() for _ in range(MAX_PILES)]
        self._seat_panels = [SeatPanel(self.scene, seat) for seat in range(seat_count)]
        self._middle = MiddlePanel(self.scene)
        self._buttons = ButtonPanel(self.scene)
        self._flying_cards = FlyingCards()
        self.widgets += [
            *self._seat_panels,
            self._middle,
            *self.top_cards,
            self._buttons,
            self.hand,
            self._flying_cards,
        ]

    # Placing and filling the widgets

    def score_summary(self, width: int) -> str:
        """Return the viewer's own note, such as "3 pairs". The other seats' panels show theirs."""
        seat = self.game_info.seat
        note = "" if seat is None else self.scene.layout.seats[seat].note
        return f"You: {note}" if note else ""

    def _board_regions(self, size: Size) -> BoardRegions:
        return board_regions(size, self.scene.layout, has_hand=self.game_info.seat is not None)

    def _seat_region(self, seat: int, board: BoardRegions) -> Region:
        """Return the region of a seat's panel. The seat whose hand is shown gets an empty one."""
        return board.seats[(seat - (self.game_info.seat or 0)) % len(board.seats)]

    def update_widgets(self, size: Size) -> None:
        scene = self.scene
        seat = self.game_info.seat
        self.hand.stacks = hand_stacks(scene)
        if seat is not None:
            label_own_hand(self.hand, scene.names[seat], scene.layout.turn == seat, size.width)

        for index, pile in enumerate(scene.layout.piles):
            option = pile_option(scene, index, position=None)
            top_card = self.top_cards[index]
            top_card.cards = (pile.top,) if pile.top else ()
            top_card.is_face_up = pile.top is not None
            top_card.is_selected = option is not None and option == scene.selected

    def regions(self, size: Size) -> Regions:
        """Return the region of each widget that is visible now, in a window of this size."""
        board = self._board_regions(size)
        status, buttons = board.status.split_vertical(size.width - self._buttons.needed_width)
        regions: Regions = {
            self.title_bar: Region(0, 0, size.width, 1),
            self.log: board.log,
            self.status_line: status,
            self._buttons: buttons,
            self.hand: board.hand,
        }
        for panel in self._seat_panels:
            regions[panel] = self._seat_region(panel.seat, board)

        if self.celebration.banner_text:
            regions[self.celebration] = board.middle if board.middle.height > 1 else board.log
        else:
            regions[self._middle] = board.middle
            regions.update(self._pile_regions(board.middle))
        if self.scene.flight:
            self._flying_cards.cards, centre = self.scene.flight
            names = [title_region(self.hand, board.hand), *self.name_regions]
            region = self._flying_cards.region_near(centre, _flying_card_size(board.middle), names)
            regions[self._flying_cards] = region.translate_inside(size.region)
        return regions

    def _pile_regions(self, middle: Region) -> Regions:
        """Return the region of each pile's top card, if it is to be shown as a picture."""
        layout = self.scene.layout
        regions: Regions = {}
        for index, region in enumerate(middle_regions(middle, layout).piles):
            pile = layout.piles[index]
            if pile.card_count and not pile.is_spread and middle.height >= MIN_PICTURE_ROWS:
                regions[self.top_cards[index]] = region
        return regions

    def status_area(self, size: Size) -> Region:
        return self._board_regions(size).status

    def result_area(self, size: Size) -> Region:
        """Return the area for a dialog, which leaves the hand in view, and the seats if it can."""
        board = self._board_regions(size)
        has_room_below_seats = board.status.y - board.middle.y >= MIN_DIALOG_ROWS
        top = board.middle.y if has_room_below_seats else 1
        is_log_beside_seats = has_room_below_seats and board.log.y < board.middle.y
        width = board.middle.width if is_log_beside_seats else size.width
        return Region(0, top, width, board.status.bottom - top)

    # Following the game

    def show_hands(self, hands: Hands | None) -> None:
        self.scene.revealed_hands = hands

    def reset(self, frames: Iterable[AnyFrame]) -> None:
        """Reset the board and the log, then apply these game events to both without animation."""
        scene = self.scene
        scene.layout = layout_before_deal(len(self._seat_panels))
        scene.selected = None
        scene.new_cards = frozenset()
        scene.flight = None
        scene.cards_in_flight = frozenset()
        scene.winners = ()
        self._is_dealt = False
        self.celebration.banner_text = ""

        self.log.clear()
        for frame in frames:
            self.log_frame(frame)
            self._show_view(frame)

    def _layout_of(self, frame: AnyFrame) -> Layout:
        """Return the table just after an event. It has no options, as nobody is choosing yet."""
        return structs.replace(self.game_type.layout(frame.view, self.player_names), options=())

    def _show_view(self, frame: AnyFrame) -> None:
        """Put the table as it is after an event in the scene."""
        scene = self.scene
        layout = self._layout_of(frame)
        scene.new_cards = newest_cards(layout.hand, scene.layout.hand, scene.new_cards)
        scene.layout = layout
        scene.cards_in_flight = frozenset()
        if is_last_event(frame.event):
            scene.winners = frame.event.result.winners
        self._is_dealt = True

    def animate_frame(self, frame: AnyFrame, animator: Animator) -> Script:
        """Write a game event in the log, move its cards, and then show the table that it leaves."""
        self.log_frame(frame)
        turn = self.scene.layout.turn
        if self._is_dealt:
            movements = self.game_type.movements(frame.event)
        else:
            movements = _deal_movements(self._layout_of(frame))

        is_opening = turn is None
        for movement in movements:
            seconds = OPENING_FLIGHT_SECONDS if is_opening else FLIGHT_SECONDS
            yield from self._animate_movement(movement, seconds, animator)
        self._show_view(frame)

        if not isinstance(frame.event, TurnBegan):
            is_others_turn = not is_opening and turn != self.player_names.viewer_seat
            yield Pause(PAUSE_AFTER_OTHERS_EVENT if is_others_turn else PAUSE_AFTER_OWN_EVENT)

    def _animate_movement(self, movement: Movement, seconds: float, animator: Animator) -> Script:
        """Move a group of cards across the table."""
        if not movement.cards or not animator.delay_factor:
            return

        size = self.log.app.size
        start = self._centre_of(movement.source, movement.cards[0], size)
        end = self._centre_of(movement.target, movement.cards[0], size)
        self.scene.cards_in_flight |= {card for card in movement.cards if card}
        for progress, pause in animator.animation_steps(seconds):
            position = eased_position(start, end, progress)
            self.scene.flight = movement.cards[:MAX_CARDS_IN_FLIGHT], position
            yield pause
        self.scene.flight = None

    def _centre_of(self, place: Place, card: Card | None, size: Size) -> Offset:
        """Return the screen position at which a card leaves or reaches a place."""
        board = self._board_regions(size)
        layout = self.scene.layout
        place = layout.shown_at(place)
        if place.kind == "pile":
            piles = middle_regions(board.middle, layout).piles
            # The pile may be one that the table gains only after this event.
            return centre_of(piles[place.index] if place.index < len(piles) else board.middle)

        if seat_region := self._seat_region(place.index, board):
            return centre_of(seat_region)
        for widget in self.hand.card_widgets:
            if card in widget.cards:
                return centre_of(widget.region)
        return centre_of(board.hand)


def _deal_movements(dealt: Layout) -> list[Movement]:
    """Return the movement of each seat's cards from the deck, given the table after the deal."""
    deck = Place("pile", 0)
    return [
        Movement((None,) * seat.card_count, deck, Place("seat", number))
        for number, seat in enumerate(dealt.seats)
    ]


def _flying_card_size(middle: Region) -> CardSize:
    """Return the size of a moving card, which suits the size of the piles in the middle."""
    if middle.height < MIN_PICTURE_ROWS:
        return LINE
    return CardSize(7, 5) if middle.height >= 11 else CardSize(5, 3)
