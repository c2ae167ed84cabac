"""The real app under Textual's pilot, as a player meets it: keys go in, a screen comes out."""

import asyncio
import time
from contextlib import ExitStack, asynccontextmanager
from unittest.mock import patch

from textual import events
from textual.css.stylesheet import Stylesheet
from textual.screen import Screen
from textual.strip import Strip

from cardtui.app.state import AppState
from cardtui.games.deal_file import parse_deal
from cardtui.session.lobby.game_config import GameConfig
from cardtui.tui.app import CardApp
from cardtui.tui.widgets.log_pane import LogPane
from tests.session.helpers import play_out, record_of

PATIENCE = 30  # seconds before a condition is given up on
MOST_KEYS = 600
KEY_NAMES = {"?": "question_mark", "+": "plus", "-": "minus", "#": "number_sign"}


def new_game(game, *, vs=("random",), seed=1, deal=None, name="You", **rules):
    """A way to open on a new game. Rules are given as in `hand_size=5`."""
    config = GameConfig(game, tuple(vs), rules)
    stacked = deal and parse_deal(deal, len(vs) + 1, pond=not game.startswith("war"))
    return lambda app_state: app_state.start_from_record(config.new_record(name, seed, stacked))


@asynccontextmanager
async def running(
    opening=None, *, size=(80, 24), speed="instant", ascii_only=False, paints_unseen=False
):
    """Textual composes pictures even with no terminal to send them to. Unless `paints_unseen`,
    only those that the test looks at are made."""
    app_state = AppState()
    app_state.settings.values.speed = speed or app_state.settings.values.speed
    with ExitStack() as stack:
        stack.callback(app_state.leave_network_session)
        stack.enter_context(patch.object(Stylesheet, "_parse_rules", parse_once))
        if not paints_unseen:
            stack.enter_context(patch.object(Screen, "_compositor_refresh", lambda screen: None))
        app = CardApp(app_state, opening and opening(app_state), ascii_only)
        async with app.run_test(size=size, notifications=True) as pilot:
            player = Player(app, pilot)
            await player.settle()
            yield player


def parse_once(sheet, *css, parse=Stylesheet._parse_rules, parsed={}, **options):  # noqa: B006
    """Every app would parse the same style sheets again."""
    key = css, *options.items(), *sheet._variables.items()
    return parsed.get(key) or parsed.setdefault(key, parse(sheet, *css, **options))


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def screen(self):
        return type(self.app.screen).__name__

    @property
    def table(self):
        return self.app.screens[0]

    @property
    def client(self):
        return self.table.client

    @property
    def record(self):
        return record_of(self.client)

    @property
    def log(self):
        return [line.to_text(str) for line in self.app.screens[0].query_one(LogPane).lines]

    async def press(self, *keys):
        """A key at a time. The pilot's own `press` would sleep 40 ms after each."""
        for key in keys:
            await self.mash(key)

    def send(self, *keys):
        for key in keys:
            character = key if len(key) == 1 else {"space": " "}.get(key)
            self.app.post_message(events.Key(KEY_NAMES.get(key, key), character))

    async def mash(self, *keys):
        """Keys as a terminal delivers them in a burst."""
        self.send(*keys)
        await self.settle()

    async def settle(self):
        """Wait until the keys are dealt with and all that can be seen has been laid out."""
        await self.pilot.pause(0)
        await self.until(self._laid_out)
        await self.pilot.pause(0)

    def _laid_out(self):
        size = self.app.size
        return self.app.return_code is not None or all(
            screen.size == size
            and all(widget.region.area for widget in screen.query("KeyBar, RowList, PagedTable"))
            and all(
                widget.region == region
                for widget, region in getattr(screen, "regions", lambda _: {})(size).items()
                if region.area
            )
            for screen in self._in_view()
        )

    async def until(self, condition):
        deadline, pause = time.monotonic() + PATIENCE, 0.002
        while not (found := condition()):
            assert time.monotonic() < deadline, f"still waiting, at:\n{self.text}"
            await asyncio.sleep(pause := min(2 * pause, 0.05))  # Each look may paint the screen.
        return found

    async def sees(self, words):
        await self.until(lambda: words in self.text)

    def find(self, words):
        """Where these words last stand on the screen."""
        y, row = next((y, row) for y, row in reversed(list(enumerate(self.rows))) if words in row)
        return row.index(words), y

    async def click(self, words):
        await self.click_at(*self.find(words))

    async def click_at(self, x, y):
        await self.pilot.click(offset=(x, y))
        await self.settle()

    async def click_as_a_terminal_does(self, x, y, when):
        """The pilot's clicks skip the app, which is what sees that two are a double click."""
        for kind in (events.MouseDown, events.MouseUp):
            event = kind(None, x, y, 0, 0, 1, False, False, False, x, y)
            event.time = when
            self.app.post_message(event)
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    def _in_view(self):
        screens = self.app.screens
        opaque = [n for n, screen in enumerate(screens) if screen.styles.background.a == 1]
        return screens[max(opaque, default=0) :]

    @property
    def strips(self):
        """Each row of the window, layered by Textual as it does for a screenshot."""
        compositor, behind = self.app.screen._compositor, self.app._background_screens
        return [*map(Strip.join, compositor.render_update(True, behind).strips)]

    @property
    def segments(self):
        return [list(row) for row in self.strips]

    @property
    def rows(self):
        return [row.text for row in self.strips]

    @property
    def text(self):
        return "\n".join(self.rows)

    async def take_a_step(self):
        """One key that moves any game along."""
        await self.until(lambda: self.table.animator.is_waiting_for_input)
        if self.screen == "HandOverDialog":
            await self.sees("Press Enter to see")
        keys = {"GoFishScreen": self._an_ask, "RankDialog": self._a_target}
        keys["AnswerDialog"] = self._an_answer
        await self.press(keys.get(self.screen, lambda: "enter")())

    async def play_until(self, condition):
        for _ in range(MOST_KEYS):
            if condition():
                return
            await self.take_a_step()
        raise AssertionError(f"not there after {MOST_KEYS} keys, at:\n{self.text}")

    async def skip_ahead(self, decisions):
        """Make so many decisions at the chair, which is far quicker than through the screen."""
        play_out(self.client, decisions)
        self.table.cancel_prompt()
        self.app.call_later(self.table.before_show)
        await self.settle()

    async def play_to_the_end(self):
        await self.play_until(lambda: self.screen.endswith("AgainDialog"))

    def _an_ask(self):
        hand = self.table.scene.view.hand
        return str(hand[len(self.client.shown_frames) % len(hand)])[-2].lower()

    def _an_answer(self):
        scene = self.table.scene
        is_held = any(card.rank == scene.asked_rank for card in scene.view.hand)
        return scene.asked_rank.label[-1].lower() if is_held else "g"

    def _a_target(self):
        return str(len(self.client.shown_frames) // 3 % len(self.app.screen.choices) + 1)
