"""The War table: its panels, and how each event is acted out on them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import pluralise
from cardtui.games.war import narration
from cardtui.games.war.model import Dealt, Ended, Event, Returned, Took, View
from cardtui.games.war.play_modes import MAX_FRAMES_KEPT, encode_card_counts
from cardtui.games.war.rules import Rules
from cardtui.session.game_info import GameInfo
from cardtui.tui.animator import Animator, Pause, Script
from cardtui.tui.screens.game.board import Board, DetailText, StatusText, log_width
from cardtui.tui.war.chart import LeadChart
from cardtui.tui.war.panels import Seats, WarScene, seat_columns
from cardtui.tui.widgets.canvas_widget import Regions

GATHER = 0.25  # seconds for the last round's cards to go to their winner
SLIDE = 0.1  # for the next to come out
BEAT = 0.45  # before the other card turns; of more, each takes half as long
LOOK = 0.05  # before saying who takes them


class Layout(NamedTuple):
    felt: Region
    chart: Region
    log: Region
    status: Region


@lru_cache(4)
def lay_out(size: Size, seats: int, has_chart: bool) -> Layout:
    """The log goes beside the table or under it, whichever leaves the cards larger."""
    whole, status = Region(0, 1, size.width, size.height - 2).split_horizontal(size.height - 3)
    beside = whole.split_vertical(size.width - log_width(size))
    under = whole.split_horizontal(whole.height - max(whole.height // 5 - 1, 3))
    table, log = max(beside, under, key=lambda it: seat_columns(it[0], seats)[0].card.height)
    if has_chart and table.height < 18:
        table, log = whole, Region()
    felt, chart = table.split_horizontal(table.height - max(table.height // 3, 4) * has_chart)
    return Layout(felt, chart, log, status)


class WarBoard(Board):
    def __init__(
        self, game_info: GameInfo, player_names: PlayerNames, detail: DetailText, status: StatusText
    ) -> None:
        super().__init__(game_info, player_names, detail, status)
        rules, seats = game_info.rules, len(game_info.seats)
        assert isinstance(rules, Rules)
        self.scene = WarScene(View(rules, (1,) * seats, ((),) * seats, 0, 0), player_names)
        self._seats, self._chart = Seats(self.scene), LeadChart(self.scene)
        self.beat = BEAT
        self.widgets += [self._seats, self._chart]

    def score_summary(self, width: int) -> str:
        """Each seat's count is beside its pile, so the title bar has the round instead."""
        return f"Round {self.scene.view.round:,}" if self.scene.view.round else ""

    def regions(self, size: Size) -> Regions:
        layout = self._layout(size)
        regions: Regions = {self.title: Region(0, 0, size.width, 1), self.log: layout.log}
        regions |= {self._chart: layout.chart, self.status: layout.status}
        return regions | {
            self.celebration if self.celebration.banner_text else self._seats: layout.felt
        }

    def result_area(self, size: Size) -> Region:
        return self._layout(size).felt

    def battle_area(self, size: Size) -> Region:
        """The whole table, and the log's place too unless the window is large."""
        felt, _, log, status = self._layout(size)
        return felt if felt.width >= 76 and felt.height >= 24 else felt.union(log).union(status)

    def reset(self, story: Iterable[AnyFrame]) -> None:
        self.log.clear()
        self.scene.turned, self.scene.out, self.celebration.banner_text = {}, 1.0, ""
        frames = list(story)
        self.scene.leads = bytearray(self.game_info.earlier_leads + encode_card_counts(frames))
        for frame in frames[-MAX_FRAMES_KEPT:]:
            self.log_frame(frame)
            self._see(*frame)

    def log_frame(self, frame: AnyFrame) -> None:
        self.log.write(narration.narrate_without_score(*frame, self.player_names))

    def animate_frame(self, frame: AnyFrame, animator: Animator) -> Script:
        event, view = frame
        opening = narration.starts_round(event, view)
        if opening:
            yield from self.clear_away(animator)
        if opening and animator.delay_factor:
            yield from self._turn_one_by_one(event, view, animator)
        self.log_frame(frame)
        self._see(event, view)
        self.scene.leads += encode_card_counts([frame])
        if opening or isinstance(event, Ended):
            yield Pause(LOOK if opening else 1.0)

    def clear_away(self, animator: Animator) -> Script:
        """The last round's cards stay in sight until this."""
        if self.scene.turned:
            for progress, pause in animator.animation_steps(GATHER):
                self.scene.out = 1 - progress
                yield pause
            self.scene.turned, self.scene.caption, self.scene.out = {}, "", 1.0

    def _turn_one_by_one(self, event: Event, view: View, animator: Animator) -> Script:
        self._see(event, view)
        (first, card), *rest = self.scene.turned.items()
        self.scene.turned = dict.fromkeys(self.scene.turned) | {first: card}
        for progress, pause in animator.animation_steps(SLIDE):
            self.scene.out = progress
            yield pause
        self.scene.out = 1.0
        for seat, card in rest:
            yield Pause(self.beat / min(len(rest), 2))
            self.scene.turned[seat] = card

    def _see(self, event: Event, view: View) -> None:
        scene = self.scene
        scene.view, scene.is_over = view, isinstance(event, Ended)
        if view.pot:
            scene.turned = {seat: view.table[seat][-1] for seat in view.fighters}
            pot = f"WAR! The pot is {pluralise(view.pot, 'card')}."
            scene.taker, scene.caption = None, "" if narration.starts_round(event, view) else pot
        elif isinstance(event, Dealt | Took | Returned):
            scene.taker = event.seat if isinstance(event, Took) else None
            scene.caption = narration.describe_outcome(event, self.player_names)

    def _layout(self, size: Size) -> Layout:
        return lay_out(size, len(self.player_names.by_seat), self.shows_past_game)
