"""The dialog that shows a war: the tied cards, the face-down cards and the deciding cards."""

from functools import partial
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.containers import Container
from textual.geometry import NULL_REGION, Region, Size

from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import join_words
from cardtui.games.war import narration
from cardtui.games.war.model import LaidDown, RanShort, Returned, Tied, Took, Turned, View
from cardtui.tui.animator import Animator, Pause, Script
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.cards import MIN_BACK_ROWS
from cardtui.tui.drawing.pictures import draw_picture
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.screens.dialog import AreaFunction, BoxDialog
from cardtui.tui.war.board import TURN_DELAY_SECONDS
from cardtui.tui.war.panels import SeatColumn, card_region, lay_out_columns
from cardtui.tui.war.widgets import JumboCardWidget, NamePlate, Pot
from cardtui.tui.widgets.canvas_widget import CallbackWidget, Regions
from cardtui.tui.widgets.flying_cards import centre_of
from cardtui.tui.widgets.hand_panel import HandPanel, single_card
from cardtui.tui.widgets.text_lines import TextLines

LAY_SECONDS = 0.3  # The pause between one face-down card being laid and the next.
RAN_SHORT_SECONDS = 1.0  # The pause after saying that a player has too few cards for the war.
BEFORE_DECIDING_SECONDS = 0.7  # The pause before the first of a war's deciding cards is turned.
AFTER_DECIDING_SECONDS = 0.6  # The pause after the last of a war's deciding cards is turned.
POT_SLIDE_SECONDS = 0.5  # How long the pot takes to slide to the winner of a war.
MAX_SMALL_CARD_ROWS = 7
# The sizes at which a face is drawn beside a card, largest first.
FACE_SIZES = (Size(11, 5), Size(7, 3))


class SeatWidgets(NamedTuple):
    """The widgets in one seat's column of the battle screen, from top to bottom."""

    name_plate: NamePlate
    face: CallbackWidget
    # Says "sits out" or "is out", in place of the newest card, for a seat that is not in the war.
    idle_label: TextLines
    newest_card: HandPanel
    earlier_cards: HandPanel


class WarBattleScreen(BoxDialog[None]):
    """The dialog that shows a war, and any further wars in the same round, until the pot is won.

    The game screen below runs the dialog's animation, and gets the keys and clicks that it does not
    use.
    """

    DEFAULT_CSS = """
    WarBattleScreen {
        HandPanel { background: $panel; }
        TextLines.-idle { background: $panel; color: $dim; }
        #battle-caption { background: $panel; color: $gold; text-style: bold; }
    }
    """

    BINDINGS = [Binding("enter,space", "advance", "continue", tooltip="continue (Space too)")]
    SHARED_ACTIONS = (
        "turn_card(",
        "autoplay",
        "skip(",
        "explain_no_choices",
        "scroll_log",
        "app.menu",
        "app.change_speed",
    )

    def __init__(self, area_for: AreaFunction, player_names: PlayerNames, faces: list[str]) -> None:
        self._seats = [
            SeatWidgets(
                NamePlate(seat),
                CallbackWidget(partial(_paint_face, face)),
                TextLines(classes="-idle"),
                HandPanel(JumboCardWidget),
                HandPanel(),
            )
            for seat, face in enumerate(faces)
        ]
        self._banner = CallbackWidget(_paint_banner)
        self._pot = Pot()
        self._caption_line = TextLines(id="battle-caption")
        super().__init__(Container(classes="box"), area_for)
        seat_widgets = [widget for widgets in self._seats for widget in widgets]
        self.widgets = [self.box, *seat_widgets, self._banner, self._pot, self._caption_line]

        self._player_names = player_names
        self._heading = ""
        # The cards that each seat has played in this round, oldest first. None is a face-down card.
        self._cards_by_seat: list[list[Card | None]] = [[] for _ in player_names.by_seat]
        # The seats that played a card in this round but take no part in the current war.
        self._watching_seats: tuple[int, ...] = ()
        self._caption = ""
        self._winner: int | None = None

        # The text that says which key continues the war. The game screen sets this text.
        self.prompt = ""
        # The key that each player in the war still has to press, by seat, at a shared keyboard.
        self.awaited_keys: dict[int, str] = {}

    async def action_advance(self) -> None:
        """Continue the war, as if Enter had been pressed on the game screen below this dialog."""
        await self.screen_below.run_action("advance")

    def handle_unbound_key(self, event: events.Key) -> None:
        self.screen_below.handle_unbound_key(event)

    def handle_unbound_click(self) -> None:
        self.screen_below.handle_unbound_click()

    # Methods that animate the events of a war.

    def animate_frame(self, frame: AnyFrame, animator: Animator) -> Script:
        """Animate one event of the war, from the tie to the taking of the pot."""
        event, view = frame
        self._watching_seats = view.watching
        match event:
            case Tied(depth):
                self._cards_by_seat = [list(played) for played in view.table]
                self._heading = "WAR!" if depth == 1 else f"WAR number {depth} in a row!"
                self._caption = narration.describe_tie(depth, view, self._player_names)
            case RanShort(seats):
                names = join_words([self._player_names.object_name(seat) for seat in seats])
                self._heading = f"Too few cards for {names}!"
                yield Pause(RAN_SHORT_SECONDS)
            case LaidDown():
                self._caption = "Face down…"
                yield from self._lay_face_down_cards(view)
            case Turned():
                yield from self._turn_deciding_cards(view)
            case Took() | Returned():
                self._winner = event.seat if isinstance(event, Took) else None
                self._caption = narration.describe_outcome(event, self._player_names)
                yield from self._reveal_face_down_cards(view)
                for progress, pause in animator.animation_steps(POT_SLIDE_SECONDS):
                    self._pot.taken_progress = progress
                    yield pause
                self._pot.taken_progress = 1.0

    def _lay_face_down_cards(self, view: View) -> Script:
        """Add the war's face-down cards to the dialog, one card per player at a time."""
        for _ in range(view.rules.face_down):
            self._cards_by_seat = [
                list(played[: len(shown) + 1])
                for shown, played in zip(self._cards_by_seat, view.table, strict=True)
            ]
            yield Pause(LAY_SECONDS)

    def _turn_deciding_cards(self, view: View) -> Script:
        """Lay each player's deciding card face down, and then turn those cards up one by one."""
        self._caption = "And the deciding cards are…"
        for seat in view.fighters:
            self._cards_by_seat[seat] = [*view.table[seat][:-1], None]
        for index, seat in enumerate(view.fighters):
            yield Pause(BEFORE_DECIDING_SECONDS if index == 0 else TURN_DELAY_SECONDS)
            self._cards_by_seat[seat] = list(view.table[seat])
        yield Pause(AFTER_DECIDING_SECONDS)

    def _reveal_face_down_cards(self, view: View) -> Script:
        """Turn the war's face-down cards up one by one, now that the cards have been won."""
        seconds_per_card = LAY_SECONDS / len(self._cards_by_seat)
        for shown, revealed in zip(self._cards_by_seat, view.turned_over, strict=False):
            face_down_indexes = [index for index, card in enumerate(shown) if card is None]
            for index, card in zip(face_down_indexes, revealed, strict=False):
                yield Pause(seconds_per_card)
                shown[index] = card

    # Methods that fill and place the widgets.

    def update_widgets(self) -> None:
        """Show each seat's cards, the pot, the caption and the prompt as they now stand."""
        columns, pot, caption = self._layout(self.app.size)
        for seat, column in enumerate(columns):
            self._update_seat(seat, column)

        self._pot.card_count = sum(map(len, self._cards_by_seat))
        if self._winner is not None:
            self._pot.winner_column = centre_of(columns[self._winner].card).x - pot.x

        first_exclamation = self._caption.partition("! ")[0] + "!"
        self._caption_line.text = first_that_fits(caption.width, self._caption, first_exclamation)
        self.label_border(self._heading, self.prompt)

    def _update_seat(self, seat: int, column: SeatColumn) -> None:
        """Show a seat's name and cards. Only a seat that is in the war has a large card."""
        widgets = self._seats[seat]
        played = self._cards_by_seat[seat]
        is_fighting = self._is_fighting(seat)
        is_winner = seat == self._winner

        if seat in self.awaited_keys:
            suffix = f" [{self.awaited_keys[seat]}]"
        elif is_winner:
            suffix = " ★"
        else:
            suffix = ""
        name = self._player_names.by_seat[seat]
        widgets.name_plate.show(name, suffix, column.name_plate.width, is_taking_part=is_fighting)
        widgets.idle_label.text = "sits out" if played else "is out"

        small_cards = played[:-1] if is_fighting else played
        widgets.earlier_cards.stacks = tuple(single_card(card) for card in small_cards)
        widgets.newest_card.stacks = (single_card(played[-1], is_winner),) if is_fighting else ()

    def _is_fighting(self, seat: int) -> bool:
        """Return whether a seat takes part in the current war."""
        return bool(self._cards_by_seat[seat]) and seat not in self._watching_seats

    def regions(self, size: Size) -> Regions:
        """Return the region of the box, and of each widget that is visible on top of it."""
        columns, pot, caption = self._layout(size)
        regions = super().regions(size) | {self._pot: pot, self._caption_line: caption}

        for seat, (widgets, column) in enumerate(zip(self._seats, columns, strict=True)):
            regions[widgets.name_plate] = column.name_plate
            if self._is_fighting(seat):
                face, card = _face_and_card_regions(column)
                regions[widgets.face] = face
                regions[widgets.newest_card] = card_region(card)
                regions[widgets.earlier_cards] = column.pile
            else:
                x, _, width, _ = column.pile
                height = min(column.card.height - 1, MAX_SMALL_CARD_ROWS)
                regions[widgets.idle_label] = Region(x, column.card.y, width, 1)
                regions[widgets.earlier_cards] = Region(x, column.card.y + 1, width, height)

        # At the start of a war, each player has played only the tied card. A banner then fills the
        # rows that are kept for their earlier cards.
        shows_only_tied_cards = max(map(len, self._cards_by_seat)) == 1
        if shows_only_tied_cards and self._winner is None:
            regions[self._banner] = columns[0].pile._replace(x=pot.x, width=pot.width)
        return regions

    def _layout(self, size: Size) -> tuple[list[SeatColumn], Region, Region]:
        """Return each seat's column, and the regions of the pot and the caption below them."""
        inside = self.box_region(size).shrink((1, 1, 1, 1))
        above_caption, caption = inside.split_horizontal(-1)
        table, pot = above_caption.split_horizontal(-_pot_rows(inside.height))
        columns = lay_out_columns(table, len(self._seats), _small_card_rows(table.height))
        return columns, pot, caption


def _face_and_card_regions(column: SeatColumn) -> tuple[Region, Region]:
    """Return the regions of a fighter's face and newest card, side by side in their column.

    If the column has no room for both, the face's region is empty.
    """
    card = column.card
    for size in FACE_SIZES:
        width = size.width + 1 + card.width
        if width <= column.pile.width and size.height <= card.height:
            left = column.pile.x + (column.pile.width - width) // 2
            face = Region(left, card.y + (card.height - size.height) // 2, *size)
            return face, card._replace(x=face.right + 1)
    return NULL_REGION, card


def _paint_face(face: str, canvas: Canvas) -> None:
    canvas.fill(canvas.region, "panel")
    draw_picture(canvas, canvas.region, face)


def _paint_banner(canvas: Canvas) -> None:
    canvas.fill(canvas.region, "panel")
    sprites.draw_banner(canvas, canvas.region, "WAR!")


def _pot_rows(dialog_height: int) -> int:
    """Return the height of the pot in a battle screen that has this many rows inside its box."""
    if dialog_height < 18:
        return 1
    return MIN_BACK_ROWS if dialog_height < 30 else 5


def _small_card_rows(table_height: int) -> int:
    """Return the height of the area for the cards that a seat played earlier in the round."""
    if table_height < 14:
        return 3
    if table_height < 28:
        return 5
    return MAX_SMALL_CARD_ROWS
