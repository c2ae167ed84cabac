"""The dialog that shows a war: the tied cards, the face-down cards and the deciding cards."""

from collections.abc import Sequence

from textual.binding import Binding
from textual.geometry import Region

from cardtui.core.cards import Card
from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import join_words, pluralise
from cardtui.games.war import narration
from cardtui.games.war.model import LaidDown, RanShort, Returned, Tied, Took, Turned, View
from cardtui.tui.animator import Animator, Pause, Script
from cardtui.tui.drawing import cards, jumbo_cards, sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.drawing.palette import SEAT_COLOURS
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.screens.dialog import AnimatedDialog, AreaFunction
from cardtui.tui.war.board import TURN_DELAY_SECONDS
from cardtui.tui.war.panels import SeatColumn, draw_name_plate, lay_out_columns

LAY_SECONDS = 0.3  # The pause between one face-down card being laid and the next.
RAN_SHORT_SECONDS = 1.0  # The pause after saying that a player has too few cards for the war.
BEFORE_DECIDING_SECONDS = 0.7  # The pause before the first of a war's deciding cards is turned.
AFTER_DECIDING_SECONDS = 0.6  # The pause after the last of a war's deciding cards is turned.
POT_SLIDE_SECONDS = 0.5  # How long the pot takes to slide to the winner of a war.
MIN_VISIBLE_WIDTH = 4  # The columns of a card that must stay uncovered to show its rank and suit.
MAX_SMALL_CARD_ROWS = 7


class BattleDialog(AnimatedDialog[None]):
    """The dialog that shows a war, and any further wars in the same round, until the pot is won."""

    BINDINGS = [
        Binding("enter,space", "advance", "go on", tooltip="turn the next card (Space too)")
    ]
    SHARED_ACTIONS = (
        "turn_card(",
        "autoplay",
        "skip(",
        "explain_no_choices",
        "scroll_log",
        "app.menu",
        "app.change_speed",
    )

    def __init__(self, area_for: AreaFunction, player_names: PlayerNames) -> None:
        super().__init__(area_for)
        self._player_names = player_names
        # The cards that each seat has played in this round, oldest first. None is a face-down card.
        self._cards_by_seat: list[list[Card | None]] = [[] for _ in player_names.by_seat]
        # The seats that played a card in this round but take no part in the current war.
        self._watching_seats: tuple[int, ...] = ()
        self._caption = ""
        self._winner: int | None = None
        # How far the pot has slid towards the winner's column, from 0 to 1.
        self._pot_progress = 0.0

        # The text that says which key continues the war. The game screen sets this text.
        self.prompt = ""
        # The key that each player in the war still has to press, by seat, at a shared keyboard.
        self.awaited_keys: dict[int, str] = {}

    async def action_advance(self) -> None:
        """Continue the war, as if Enter had been pressed on the game screen below this dialog."""
        await self.screen_below.run_action("advance")

    # Methods that animate the events of a war.

    def animate_frame(self, frame: AnyFrame, animator: Animator) -> Script:
        """Animate one event of the war, from the tie to the taking of the pot."""
        event, view = frame
        self._watching_seats = view.watching
        match event:
            case Tied(depth):
                self._cards_by_seat = [list(played) for played in view.table]
                self.heading = "WAR!" if depth == 1 else f"WAR number {depth} in a row!"
                self._caption = narration.describe_tie(depth, view, self._player_names)
            case RanShort(seats):
                names = join_words([self._player_names.object_name(seat) for seat in seats])
                self.heading = f"Too few cards for {names}!"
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
                    self._pot_progress = progress
                    yield pause
                self._pot_progress = 1.0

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

    # Methods that draw on the screen.

    @property
    def _pot_size(self) -> int:
        """The number of cards that the dialog shows on the table."""
        return sum(map(len, self._cards_by_seat))

    def paint(self, canvas: Canvas, inside: Region) -> None:
        """Draw a column of cards for each seat, with the pot, the caption and the prompt below."""
        footer_rows = 3 if inside.height >= 18 else 2
        table, footer = inside.split_horizontal(inside.height - footer_rows)
        pile_rows = _small_card_rows(table.height)
        columns = lay_out_columns(table.grow((0, 1, 0, 1)), len(self._cards_by_seat), pile_rows)
        for seat, column in enumerate(columns):
            self._draw_seat(canvas, column, seat)

        # At the start of a war, each player has played only the tied card. Fill the rows reserved
        # for their further cards with a "WAR!" banner.
        shows_only_tied_cards = max(map(len, self._cards_by_seat)) == 1
        if shows_only_tied_cards and self._winner is None:
            banner_area = Region(table.x, columns[0].pile.y, table.width, pile_rows)
            sprites.draw_banner(canvas, banner_area, "WAR!")

        if footer.height > 2:
            self._draw_pot(canvas, footer, columns)
        first_exclamation = self._caption.partition("! ")[0] + "!"
        caption = first_that_fits(footer.width, self._caption, first_exclamation)
        canvas.centred_text(footer.bottom - 2, caption, "gold bold")
        pot_line = f"Pot: {pluralise(self._pot_size, 'card')}. {self.prompt}".strip()
        canvas.centred_text(footer.bottom - 1, pot_line, "dim")

    def _draw_seat(self, canvas: Canvas, column: SeatColumn, seat: int) -> None:
        """Draw a seat's name and cards, according to whether the seat takes part in the war."""
        if self._cards_by_seat[seat] and seat not in self._watching_seats:
            self._draw_fighting_seat(canvas, column, seat)
        else:
            self._draw_idle_seat(canvas, column, seat)

    def _draw_fighting_seat(self, canvas: Canvas, column: SeatColumn, seat: int) -> None:
        """Draw a seat that is in the war: its newest card large, and its earlier cards small."""
        is_winner = seat == self._winner
        if seat in self.awaited_keys:
            suffix = f" [{self.awaited_keys[seat]}]"
        elif is_winner:
            suffix = " ★"
        else:
            suffix = ""
        draw_name_plate(canvas, column.name_plate, seat, self._player_names.by_seat[seat], suffix)

        *earlier_cards, newest_card = self._cards_by_seat[seat]
        _draw_small_cards(canvas, column.pile, earlier_cards)
        picture = jumbo_cards.card_picture(newest_card, column.card.size, canvas.palette, is_winner)
        canvas.paste(column.card.x, column.card.y, picture)

    def _draw_idle_seat(self, canvas: Canvas, column: SeatColumn, seat: int) -> None:
        """Draw a seat that takes no part in the war: its name, and any cards that it played.

        The seat is either watching the war or out of the game. Its cards are drawn small.
        """
        name = self._player_names.by_seat[seat]
        played = self._cards_by_seat[seat]
        canvas.centred_text(column.name_plate.y, name, "dim", within=column.name_plate)

        height = min(column.card.height - 1, MAX_SMALL_CARD_ROWS)
        area = Region(column.pile.x, column.card.y + 1, column.pile.width, height)
        canvas.centred_text(column.card.y, "watches" if played else "is out", "dim", within=area)
        _draw_small_cards(canvas, area, played)

    def _draw_pot(self, canvas: Canvas, area: Region, columns: list[SeatColumn]) -> None:
        """Draw the pot as a row of card edges, which slides to the winner's column once won."""
        edges = "▌" * min(self._pot_size, area.width)
        start_x, _ = area.center
        if self._winner is None:
            end_x = start_x
            bg = "back"
        else:
            end_x, _ = columns[self._winner].card.center
            bg = SEAT_COLOURS[self._winner]

        centre_x = start_x + (end_x - start_x) * self._pot_progress
        left = round(centre_x - len(edges) / 2)
        left = max(min(left, area.right - len(edges)), area.x)
        canvas.text(left, area.y, edges, "card", bg)


def _small_card_rows(table_height: int) -> int:
    """Return the height of the war dialog's area for the cards played earlier in the round."""
    if table_height < 14:
        return 3
    if table_height < 28:
        return 5
    return MAX_SMALL_CARD_ROWS


def _draw_small_cards(canvas: Canvas, area: Region, played: Sequence[Card | None]) -> None:
    """Draw cards in a fan, or in rows of one-line cards if there are too many for a fan.

    If even the rows are full, the oldest cards are left out. None is a face-down card.
    """
    max_card_width = area.width - MIN_VISIBLE_WIDTH * (len(played) - 1)
    size = cards.largest_size_within(max_card_width, area.height)
    if size == cards.LINE:
        cards_per_row = max((area.width + 1) // MIN_VISIBLE_WIDTH, 1)
    else:
        cards_per_row = len(played)
    shown = played[-cards_per_row * area.height :]

    step_count = min(cards_per_row, len(shown)) - 1
    step = min((area.width - size.width) // max(step_count, 1), size.width + 1)
    left = area.x + (area.width - size.width - step * step_count) // 2

    for index, card in enumerate(shown):
        if card is None:
            picture = cards.back_picture(size, canvas.palette)
        else:
            # Every second card is shaded, so that cards that touch can be told apart.
            is_shaded = step <= size.width and index % 2 == 1
            picture = cards.stack_picture((card,), size, canvas.palette, is_shaded=is_shaded)
        row, column = divmod(index, cards_per_row)
        canvas.paste(left + column * step, area.y + row, picture)
