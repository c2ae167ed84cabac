"""The War table: its panels, and how each event is acted out on them."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.geometry import Region, Size

from cardtui.core.contract import AnyFrame
from cardtui.core.words import Cast
from cardtui.games.war import text
from cardtui.games.war.model import Dealt, Event, Returned, Took, Turned, View
from cardtui.games.war.pace import STORY_LENGTH, leads
from cardtui.games.war.rules import Rules
from cardtui.table.seating import Seating
from cardtui.ui.kit.director import Director, Pause, Script
from cardtui.ui.kit.painted import Regions
from cardtui.ui.table.board import Board, Detail, Status, is_compact, log_width
from cardtui.ui.table.card import CardWidget, between, card_at
from cardtui.ui.war.panels import LeadGraph, Piles, TugOfWar, WarScene, spots_in

SLIDE = 0.1  # seconds, once to clear the last round's cards away and once to play the next
BEAT = 0.45  # before the second card turns
LOOK = 0.05  # before saying who takes them


class Layout(NamedTuple):
    felt: Region
    tug: Region
    graph: Region
    log: Region
    status: Region


def lay_out(size: Size) -> Layout:
    table, status = Region(0, 1, size.width, size.height - 2).split_horizontal(size.height - 3)
    if is_compact(size):
        felt, rest = table.split_horizontal(4 if table.height < 17 else max(table.height // 3, 8))
        tug, rest = rest.split_horizontal(1)
        graph, log = rest.split_horizontal(4 if rest.height < 12 else rest.height // 4 * 2)
        return Layout(felt, tug, graph, log, status)
    table, log = table.split_vertical(size.width - log_width(size))
    graph_height = max((table.height - 2) // 6 * 2, 6)
    felt, rest = table.split_horizontal(table.height - graph_height - 2)
    return Layout(felt, *rest.split_horizontal(2), log, status)


class WarBoard(Board):
    def __init__(self, seating: Seating, cast: Cast, detail: Detail, status: Status) -> None:
        super().__init__(seating, cast, detail, status)
        rules = seating.rules
        assert isinstance(rules, Rules)
        self.scene = scene = WarScene(View(rules, (1, 1), ((), ()), 0, 0), cast)
        self._piles, self._tug, self._graph = Piles(scene), TugOfWar(scene), LeadGraph(scene)
        self._cards = (CardWidget(), CardWidget())
        self._from_pile = (0, 1)  # whose pile each card is moving from or to
        self._out = 1.0  # how far the cards are from that pile, 1 being the middle of the table
        self.beat = BEAT
        self.parts += [self._piles, self._tug, self._graph, *self._cards]

    def scores(self) -> tuple[int, ...]:
        return self.scene.view.counts

    def regions(self, size: Size) -> Regions:
        layout = lay_out(size)
        regions: Regions = {self.title: Region(0, 0, size.width, 1), self.log: layout.log}
        regions |= {self._piles: layout.felt, self._tug: layout.tug, self._graph: layout.graph}
        regions[self.status] = layout.status
        if self.cheer.words:
            regions[self.cheer] = layout.felt
        elif self.scene.turned:
            card, piles, turned = spots_in(layout.felt)
            for seat, widget in enumerate(self._cards):
                widget.card, widget.chosen = self.scene.turned[seat], self.scene.taker == seat
                centre = between(piles[self._from_pile[seat]], turned[seat], self._out)
                regions[widget] = card_at(centre, card)
        else:  # Until all have turned, the cards lie face down.
            card, _, turned = spots_in(layout.felt)
            for seat in self.scene.waiting.turned:
                self._cards[seat].card, self._cards[seat].chosen = None, False
                regions[self._cards[seat]] = card_at(turned[seat], card)
        return regions

    def result_room(self, size: Size) -> Region:
        return lay_out(size).felt

    def battle_room(self, size: Size) -> Region:
        """The whole table, and the log's place too unless the window is wide."""
        layout = lay_out(size)
        table = layout.felt.union(layout.graph)
        return table if table.width >= 76 else table.union(layout.log).union(layout.status)

    def reset(self, story: Iterable[AnyFrame]) -> None:
        self.log.clear()
        self.scene.turned, self._out, self.cheer.words = None, 1.0, ""
        frames = list(story)
        self.scene.leads = bytearray(self.seating.earlier_leads + leads(frames))
        for frame in frames[-STORY_LENGTH:]:
            self.write(frame)
            self._see(*frame)

    def act_out(self, frame: AnyFrame, director: Director) -> Script:
        event, view = frame
        opening = text.opens_round(event, view)
        if opening:
            yield from self.clear_away(director)
        if opening and director.pace:
            self._see(event, view)
            self.scene.turned = (event.cards[0], None)
            yield from self._slide((0, 1), True, director)
            yield Pause(self.beat)
        self.write(frame)
        self._see(event, view)
        self.scene.leads += leads([frame])
        if opening:
            yield Pause(LOOK)

    def clear_away(self, director: Director) -> Script:
        """The last round's cards stay in sight until this."""
        if self.scene.turned:
            taker = self.scene.taker
            yield from self._slide((0, 1) if taker is None else (taker, taker), False, director)
            self.scene.turned, self.scene.caption = None, ""

    def _slide(self, piles: tuple[int, int], outwards: bool, director: Director) -> Script:
        self._from_pile = piles
        for progress, pause in director.motion(SLIDE):
            self._out = progress if outwards else 1 - progress
            yield pause
        self._out = 1.0

    def _see(self, event: Event, view: View) -> None:
        scene = self.scene
        scene.view = view
        if isinstance(event, Turned):
            scene.turned, scene.taker = event.cards, None
        elif isinstance(event, Took):
            scene.taker = event.seat
        if isinstance(event, Dealt | Turned | Took | Returned):
            scene.caption = text.outcome(event, self.cast)
