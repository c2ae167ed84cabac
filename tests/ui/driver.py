"""The real app under Textual's pilot, as a player meets it: keys go in, a screen comes out."""

import asyncio
import time
from contextlib import asynccontextmanager

from rich.segment import Segment
from textual import events

from cardtui.core.deal_file import parse_deal
from cardtui.session.sitting import Sitting
from cardtui.table.lineup import Lineup
from cardtui.ui.app import CardApp

PATIENCE = 30  # seconds before a condition is given up on


def new_game(game, *, vs=("random",), seed=1, deal=None, name="You", **rules):
    """A way to open on a new game. Rules are given as in `hand_size=5`."""
    lineup = Lineup(game, tuple(vs), rules)
    stacked = deal and parse_deal(deal, len(vs) + 1, pond=not game.startswith("war"))
    return lambda sitting: sitting.open(lineup.start(name, seed, stacked))


@asynccontextmanager
async def running(opening=None, *, size=(80, 24), speed="instant", ascii_only=False):
    sitting = Sitting()
    sitting.settings.values.speed = speed or sitting.settings.values.speed
    app = CardApp(sitting, opening and opening(sitting), ascii_only)
    async with app.run_test(size=size, notifications=True) as pilot:
        player = Player(app, pilot)
        await player.settle()
        yield player


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def page(self):
        return type(self.app.screen).__name__

    @property
    def table(self):
        return self.app.pages[0]

    @property
    def session(self):
        return self.table.session

    @property
    def log(self):
        return [line.text(str) for line in self.table.board.log.lines]

    def send(self, *keys):
        """Keys as a terminal delivers them in a burst, with no wait in between."""
        for key in keys:
            character = " " if key == "space" else key if len(key) == 1 else None
            self.app.post_message(events.Key(key, character))

    async def press(self, *keys):
        self.send(*keys)
        await self.settle()

    async def settle(self):
        """Wait until the keys are dealt with and every page has been laid out."""
        await self.pilot.pause(0)
        await self.until(self._laid_out)

    def _laid_out(self):
        app = self.app
        return app._exit or all(
            page.size == app.size and widget.region == region
            for page in app.pages[-1:]
            for widget, region in page.mounted_places(app.size).items()
            if region.area
        )

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"still waiting, at:\n{self.text}"
            await asyncio.sleep(0.005)

    async def sees(self, words):
        await self.until(lambda: words in self.text)

    async def click(self, words):
        y, row = next((y, row) for y, row in reversed(list(enumerate(self.rows))) if words in row)
        await self.pilot.click(offset=(row.index(words), y))
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    @property
    def segments(self):
        """Each row of the screen, dialogs and all, as styled segments."""
        app = self.app
        with app._context():
            picture = app.screen._compositor.render_update(full=True)
            rows = Segment.split_lines(app.console.render(picture))
            return [[segment for segment in row if not segment.control] for row in rows]

    @property
    def rows(self):
        return ["".join(segment.text for segment in row) for row in self.segments]

    @property
    def text(self):
        return "\n".join(self.rows)

    async def take_a_step(self):
        """One key that moves any game along."""
        director = self.table.director
        await self.until(lambda: director.waiting)
        keys = {"GoFishTable": self._an_ask, "RankDialog": self._a_target}
        await self.press(keys.get(self.page, lambda: "enter")())

    async def play_to_the_end(self):
        while self.page != "PlayAgainDialog":
            await self.take_a_step()

    def _an_ask(self):
        moves, hand = len(self.session.record().moves), self.table.scene.view.hand
        return str(hand[moves % len(hand)])[-2].lower()

    def _a_target(self):
        targets = {ask.target for ask in self.session.match.view(self.session.viewer).legal}
        return str(len(self.session.record().moves) // 3 % len(targets) + 1)
