"""The War board, which arranges the game's panels and animates each event on them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import NULL_REGION, Offset, Region, Size

from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import PlayerNames, Sentence
from cardtui.core.text import pluralise
from cardtui.games.war import narration
from cardtui.games.war.model import Dealt, Ended, Event, Returned, Took, View
from cardtui.games.war.play_modes import MAX_FRAMES_KEPT, encode_card_counts
from cardtui.games.war.rules import Rules
from cardtui.session.game_info import GameInfo
from cardtui.tui.animator import Animator, Pause, Script
from cardtui.tui.screens.game.board import Board, DetailText, StatusText, log_width
from cardtui.tui.war.chart import CardCountChart
from cardtui.tui.war.panels import (
    SeatColumn,
    SeatsPanel,
    WarScene,
    card_region,
    seat_columns,
    sliding_card_region,
)
from cardtui.tui.war.widgets import JumboCardWidget, NamePlate
from cardtui.tui.widgets.canvas_widget import Regions
from cardtui.tui.widgets.hand_panel import HandPanel, single_card

GATHER_SECONDS = 0.25  # How long the previous round's cards take to slide to their winner.
SLIDE_SECONDS = 0.1  # How long a new round's cards take to slide out of the piles.
# The pause between one player's card turning face up and the next player's. At the start of a
# round with three or more players, each pause is half as long.
TURN_DELAY_SECONDS = 0.45
OUTCOME_DELAY_SECONDS = 0.05  # The pause between a round's cards being shown and its outcome.
GAME_END_SECONDS = 1.0  # The pause after the event that ends the game.

MIN_LOG_ROWS = 3
MIN_CHART_ROWS = 4
MIN_ROWS_FOR_TABLE_AND_CHART = 18
# If the table's area is smaller than this, the dialog that shows a war also covers the game log.
MIN_BATTLE_SIZE = Size(76, 24)


class Layout(NamedTuple):
    """The region of each panel on the War board. A panel with an empty region is hidden."""

    table: Region
    chart: Region
    log: Region
    status: Region


@lru_cache(4)
def lay_out(size: Size, seat_count: int, has_chart: bool) -> Layout:
    """Return the layout of the War board for a window size.

    The log goes beside the table or below the table, whichever leaves the cards taller. The log
    is hidden if the chart needs the space.
    """
    board = Region(0, 1, size.width, size.height - 2)
    main, status = board.split_horizontal(board.height - 1)

    narrow_table, log_beside = main.split_vertical(size.width - log_width(size))
    log_rows = max(main.height // 5 - 1, MIN_LOG_ROWS)
    short_table, log_below = main.split_horizontal(main.height - log_rows)
    if _card_height(narrow_table, seat_count) >= _card_height(short_table, seat_count):
        table, log = narrow_table, log_beside
    else:
        table, log = short_table, log_below

    if has_chart and table.height < MIN_ROWS_FOR_TABLE_AND_CHART:
        table, log = main, NULL_REGION
    chart_rows = max(table.height // 3, MIN_CHART_ROWS) if has_chart else 0
    table, chart = table.split_horizontal(table.height - chart_rows)
    return Layout(table, chart, log, status)


def _card_height(table: Region, seat_count: int) -> int:
    """Return how tall the played cards would be drawn if the War table had this region."""
    return seat_columns(table, seat_count)[0].card.height


class WarBoard(Board):
    """The panels of a War game, with the scene that they draw and the animation of each round."""

    def __init__(
        self,
        game_info: GameInfo,
        player_names: PlayerNames,
        detail: DetailText,
        status_line: StatusText,
    ) -> None:
        super().__init__(game_info, player_names, detail, status_line)
        rules = game_info.rules
        assert isinstance(rules, Rules)
        seat_count = len(game_info.seats)
        # Until the deal is shown, give each seat a count of one card, because a seat with no cards
        # would be drawn as out of the game.
        view = View(rules, counts=(1,) * seat_count, table=((),) * seat_count, round=0, wars=0)
        self.scene = WarScene(view, player_names, self.faces)
        self.turn_delay_seconds = TURN_DELAY_SECONDS

        self._seats_panel = SeatsPanel(self.scene)
        self._chart = CardCountChart(self.scene)
        self._name_plates = [NamePlate(seat) for seat in range(seat_count)]
        # For each seat, the panel that shows the card that the seat has turned.
        self.card_panels = [HandPanel(JumboCardWidget) for _ in range(seat_count)]
        self.widgets += [self._seats_panel, self._chart, *self._name_plates, *self.card_panels]

    def score_summary(self, width: int) -> str:
        """Return the round number, which War's title bar shows in place of a score."""
        return f"Round {self.scene.view.round:,}" if self.scene.view.round else ""

    def update_widgets(self, size: Size) -> None:
        scene = self.scene
        cards_on_table = scene.cards_on_table
        for seat, column in enumerate(self._columns(size)):
            self._name_plates[seat].show(
                scene.player_names.by_seat[seat],
                scene.name_suffix(seat),
                column.name_plate.width,
                is_taking_part=not scene.is_out(seat),
            )
            if seat in cards_on_table:
                stack = single_card(cards_on_table[seat], seat == scene.winner_on_table)
                self.card_panels[seat].stacks = (stack,)
            else:
                self.card_panels[seat].stacks = ()

    def regions(self, size: Size) -> Regions:
        """Return each visible widget's region. The winner's confetti replaces the table."""
        layout = self._layout(size)
        regions: Regions = {
            self.title_bar: Region(0, 0, size.width, 1),
            self.log: layout.log,
            self._chart: layout.chart,
            self.status_line: layout.status,
        }
        if self.celebration.banner_text:
            regions[self.celebration] = layout.table
            return regions

        regions[self._seats_panel] = layout.table
        columns = self._columns(size)
        for name_plate, column in zip(self._name_plates, columns, strict=True):
            regions[name_plate] = column.name_plate
        for seat in self.scene.cards_on_table:
            place = self._card_place(seat, columns).translate_inside(layout.table)
            regions[self.card_panels[seat]] = card_region(place)
        return regions

    def _card_place(self, seat: int, columns: list[SeatColumn]) -> Region:
        """Return where a seat's card is now, as it slides from its pile or to the winner's."""
        scene = self.scene
        if scene.slide_progress == 1:
            return columns[seat].card
        pile_owner = seat if scene.winner_on_table is None else scene.winner_on_table
        pile = columns[pile_owner].pile
        return sliding_card_region(pile, columns[seat].card, scene.slide_progress)

    def seat_at(self, position: Offset, size: Size) -> int | None:
        """Return the seat whose name, card or pile is at a screen position, or None."""
        for seat, column in enumerate(self._columns(size)):
            if column.name_plate.union(column.pile).contains_point(position):
                return seat
        return None

    def _columns(self, size: Size) -> list[SeatColumn]:
        """Return each seat's column on the table, in a window of this size."""
        return seat_columns(self._layout(size).table, len(self.card_panels))

    def result_area(self, size: Size) -> Region:
        """Return the area for the "Play again?" dialog, which covers the table."""
        return self._layout(size).table

    def battle_area(self, size: Size) -> Region:
        """Return the area for the war dialog: the table, and in a small window the log as well."""
        table, _, log, status = self._layout(size)
        if table.width >= MIN_BATTLE_SIZE.width and table.height >= MIN_BATTLE_SIZE.height:
            return table
        return table.union(log).union(status)

    def reset(self, frames: Iterable[AnyFrame]) -> None:
        """Reset the board and the log, then apply these game events to both without animation."""
        self.log.clear()
        self.scene.played_cards = {}
        self.scene.slide_progress = 1.0
        self.celebration.banner_text = ""

        all_frames = list(frames)
        history = self.game_info.dropped_card_counts + encode_card_counts(all_frames)
        self.scene.count_history = bytearray(history)
        for frame in all_frames[-MAX_FRAMES_KEPT:]:
            self.log_frame(frame)
            self._update_scene(frame.event, frame.view)

    def narrate(self, frame: AnyFrame) -> Iterable[Sentence]:
        """Return the sentences for a game event, leaving out the players' card counts."""
        return narration.narrate_without_score(frame.event, frame.view, self.player_names)

    def animate_frame(self, frame: AnyFrame, animator: Animator) -> Script:
        """Show one War event. For a new round, first clear the table and turn the cards singly."""
        event, view = frame
        starts_round = narration.starts_round(event, view)
        if starts_round:
            yield from self.gather_played_cards(animator)
            if animator.delay_factor:
                yield from self._turn_cards_one_by_one(event, view, animator)

        self.log_frame(frame)
        self._update_scene(event, view)
        self.scene.count_history += encode_card_counts([frame])

        if starts_round:
            yield Pause(OUTCOME_DELAY_SECONDS)
        elif isinstance(event, Ended):
            yield Pause(GAME_END_SECONDS)

    def gather_played_cards(self, animator: Animator) -> Script:
        """Slide the previous round's cards, if they are still on the table, back to a pile."""
        scene = self.scene
        if not scene.played_cards:
            return
        for progress, pause in animator.animation_steps(GATHER_SECONDS):
            scene.slide_progress = 1 - progress
            yield pause
        scene.played_cards = {}
        scene.caption = ""
        scene.slide_progress = 1.0

    def _turn_cards_one_by_one(self, event: Event, view: View, animator: Animator) -> Script:
        """Slide a round's cards onto the table with only the first face up, then turn the rest."""
        scene = self.scene
        self._update_scene(event, view)
        (first_seat, first_card), *later_cards = scene.played_cards.items()
        scene.played_cards = dict.fromkeys(scene.played_cards, None)
        scene.played_cards[first_seat] = first_card

        for progress, pause in animator.animation_steps(SLIDE_SECONDS):
            scene.slide_progress = progress
            yield pause
        scene.slide_progress = 1.0

        for seat, card in later_cards:
            delay = self.turn_delay_seconds
            yield Pause(delay if len(later_cards) == 1 else delay / 2)
            scene.played_cards[seat] = card

    def _update_scene(self, event: Event, view: View) -> None:
        """Update what the War board shows after an event: the cards, round winner and caption."""
        scene = self.scene
        scene.view = view
        scene.is_over = isinstance(event, Ended)
        if view.pot:
            scene.played_cards = {seat: view.table[seat][-1] for seat in view.fighters}
            scene.round_winner = None
            if narration.starts_round(event, view):
                scene.caption = ""
            else:
                scene.caption = f"WAR! The pot is {pluralise(view.pot, 'card')}."
        elif isinstance(event, Dealt | Took | Returned):
            scene.round_winner = event.seat if isinstance(event, Took) else None
            scene.caption = narration.describe_outcome(event, self.player_names)

    def _layout(self, size: Size) -> Layout:
        """Return the board's layout. The card count chart shows only after a game or in replays."""
        has_chart = self.is_replay or self.shows_result
        return lay_out(size, len(self.player_names.by_seat), has_chart)
