"""Helpers that run the real app without a terminal, send keys and clicks, and read the screen."""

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
from cardtui.games.registry import VARIANTS
from cardtui.session.lobby.game_config import GameConfig
from cardtui.tui.app import CardApp
from cardtui.tui.widgets.button_row import ButtonRow, ChoiceButton
from cardtui.tui.widgets.hand_panel import HandPanel
from cardtui.tui.widgets.log_pane import LogPane
from tests.session.helpers import app_state_as, play_moves, runner_record

TIMEOUT_SECONDS = 30
# The most keys that a test presses to play a game, before the test fails.
MAX_KEYS = 600
# Textual's names for the punctuation keys that the tests press.
KEY_NAMES = {"?": "question_mark", "+": "plus", "-": "minus", "#": "number_sign"}

_original_parse_rules = Stylesheet._parse_rules
_parsed_rules_cache = {}


def new_game(variant, *, vs=("random",), seed=1, deal=None, name=None, **rules):
    """Return a function that takes the app state, starts a new game and returns its client.

    `deal` is the text of a deal file. House rules are given as keywords, such as `hand_size=5`.
    """
    config = GameConfig(variant, tuple(vs), rules)
    stacked_deal = None
    if deal:
        stacked_deal = parse_deal(deal, len(vs) + 1, VARIANTS[variant].game_type.has_pond)

    def start(app_state):
        record = app_state_as(name, app_state).new_record(config, seed, stacked_deal)
        return app_state.start_from_record(record)

    return start


@asynccontextmanager
async def running(
    start=None, *, size=(80, 24), speed="instant", ascii_only=False, paints_every_update=False
):
    """Run the app without a terminal, and yield a driver that controls the app.

    `start` takes the app state and returns what the app opens on; the default is the menu.
    A `speed` of None keeps the stored setting. To save time, the screen is painted only when a
    test reads it, unless `paints_every_update` is true.
    """
    app_state = AppState()
    if speed:
        app_state.settings.values.speed = speed

    with ExitStack() as stack:
        stack.callback(app_state.leave_network_session)
        stack.enter_context(patch.object(Stylesheet, "_parse_rules", _parse_rules_cached))
        if not paints_every_update:
            stack.enter_context(patch.object(Screen, "_compositor_refresh", lambda screen: None))

        start_target = start(app_state) if start else None
        app = CardApp(app_state, start_target, ascii_only)
        async with app.run_test(size=size, notifications=True) as pilot:
            player = AppDriver(app, pilot)
            await player.settle()
            yield player


def _parse_rules_cached(stylesheet, *arguments, **options):
    """Parse CSS as Textual does, but share the results between all the apps of a test run."""
    key = (arguments, *options.items(), *stylesheet._variables.items())
    if key not in _parsed_rules_cache:
        _parsed_rules_cache[key] = _original_parse_rules(stylesheet, *arguments, **options)
    return _parsed_rules_cache[key]


def mouse_event(event_class, x, y):
    """Return a Textual mouse event for the left button at a cell of the window."""
    return event_class(
        widget=None,
        x=x,
        y=y,
        delta_x=0,
        delta_y=0,
        button=1,
        shift=False,
        meta=False,
        ctrl=False,
        screen_x=x,
        screen_y=y,
    )


def _is_screen_laid_out(screen, window_size):
    """Return whether Textual has given a screen and its widgets their final sizes and places."""
    if screen.size != window_size:
        return False
    if not all(widget.region.area for widget in screen.query("KeyBar, RowList, PagedTable")):
        return False

    # A screen that places its own widgets has a `regions` method that says where each belongs.
    if hasattr(screen, "regions"):
        for widget, region in screen.regions(window_size).items():
            if region.area and widget.region != region:
                return False

    if not all(_is_hand_laid_out(hand) for hand in screen.query(HandPanel) if hand.display):
        return False
    return all(_has_its_buttons(row) for row in screen.query(ButtonRow))


def _is_hand_laid_out(hand):
    """Return whether each card widget of a hand panel is where the panel's layout wants it."""
    origin = hand.content_region.offset
    wanted = [region.translate(origin) for region in hand.card_regions(hand.size)]
    return [widget.region for widget in hand.card_widgets] == wanted


def _has_its_buttons(row):
    """Return whether a row of buttons has been rebuilt, and laid out, for its latest choices."""
    buttons = row.query(ChoiceButton)
    return tuple(button.choice for button in buttons if button.region.area) == row.choices


class AppDriver:
    """Acts as the player of a running app: presses keys, clicks, and reads the screen."""

    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    @property
    def screen_name(self):
        """The class name of the topmost screen or dialog."""
        return type(self.app.screen).__name__

    @property
    def bottom_screen(self):
        """The screen beneath all dialogs. During a game, this is the game screen."""
        return self.app.screens[0]

    @property
    def client(self):
        """The client of the game that is on screen."""
        return self.bottom_screen.client

    @property
    def record(self):
        """The record of the game that is on screen."""
        return runner_record(self.client)

    @property
    def log(self):
        """The lines of the game's log pane, as plain text."""
        return [line.to_text(str) for line in self.bottom_screen.query_one(LogPane).lines]

    async def press(self, *keys):
        """Press keys one at a time, and wait for the app to handle each key.

        Textual's `Pilot.press` is not used, because that method sleeps for 40 ms after each key.
        """
        for key in keys:
            await self.press_in_burst(key)

    def send(self, *keys):
        """Queue key presses, without waiting for the app to handle them."""
        for key in keys:
            if key == "space":
                character = " "
            elif len(key) == 1:
                character = key
            else:
                character = None
            self.app.post_message(events.Key(KEY_NAMES.get(key, key), character))

    async def press_in_burst(self, *keys):
        """Send keys in one burst, as a terminal does after fast typing, and wait for the app."""
        self.send(*keys)
        await self.settle()

    async def settle(self):
        """Wait until the app has handled all input and laid out every visible screen."""
        await self.pilot.pause(0)
        await self.wait_until(self._is_laid_out)
        await self.pilot.pause(0)

    def _is_laid_out(self):
        """Return whether every visible screen has been laid out, or the app has exited."""
        if self.app.return_code is not None:
            return True
        size = self.app.size
        return all(_is_screen_laid_out(screen, size) for screen in self._visible_screens())

    async def wait_until(self, condition):
        """Wait until `condition()` returns a true value, and return that value."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        pause_seconds = 0.004
        while not (result := condition()):
            assert time.monotonic() < deadline, f"still waiting, at:\n{self.text}"
            await asyncio.sleep(pause_seconds)
            # Poll less and less often, because checking a condition may paint the whole screen.
            pause_seconds = min(2 * pause_seconds, 0.05)
        return result

    async def wait_for_text(self, text):
        """Wait until some text appears on the screen."""
        await self.wait_until(lambda: text in self.text)

    def find(self, text):
        """Return the (x, y) position of some text, in the lowest row that contains the text."""
        rows = self.rows
        for y in reversed(range(len(rows))):
            if text in rows[y]:
                return rows[y].index(text), y
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    async def click(self, text):
        """Click the first character of some text, in the lowest row that contains the text."""
        await self.click_at(*self.find(text))

    async def click_widget(self, widget):
        """Click the middle of a widget, even if it is on a screen below a dialog."""
        x, y = widget.region.center
        await self.click_at(int(x), int(y))

    async def click_at(self, x, y):
        """Click a cell of the window, and wait for the app to handle the click."""
        await self.pilot.click(offset=(x, y))
        await self.settle()

    async def click_as_a_terminal_does(self, x, y, when):
        """Send the app a mouse press and release, with `when` as their time in seconds.

        Use this to test double clicks. The app detects those, and `Pilot.click` bypasses the app.
        """
        for event_class in (events.MouseDown, events.MouseUp):
            event = mouse_event(event_class, x, y)
            event.time = when
            self.app.post_message(event)
        await self.settle()

    async def resize(self, width, height):
        """Resize the window, and wait for the new layout."""
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    def _visible_screens(self):
        """Return the topmost opaque screen, and the translucent screens above that screen."""
        screens = self.app.screens
        first_visible = 0
        for index, screen in enumerate(screens):
            if screen.styles.background.a == 1:
                first_visible = index
        return screens[first_visible:]

    @property
    def strips(self):
        """Each row of the window as a Textual Strip, with dialogs drawn over the screens below."""
        compositor = self.app.screen._compositor
        update = compositor.render_update(full=True, screen_stack=self.app._background_screens)
        return [Strip.join(row_parts) for row_parts in update.strips]

    @property
    def segments(self):
        """Each row of the window as a list of Rich segments, which hold text and its style."""
        return [list(row) for row in self.strips]

    @property
    def rows(self):
        """Each row of the window as plain text."""
        return [row.text for row in self.strips]

    @property
    def text(self):
        """The whole window as plain text."""
        return "\n".join(self.rows)

    async def press_next_game_key(self):
        """Wait until the game needs input, and press one key that moves the game on."""
        await self.wait_until(lambda: self.bottom_screen.animator.is_waiting_for_input)
        if self.screen_name == "HandOverDialog":
            await self.wait_for_text("Press Enter to see")

        if self.screen_name == "GoFishScreen":
            key = self._key_to_ask()
        elif self.screen_name == "RankSelectScreen":
            key = self._key_to_choose_target()
        elif self.screen_name == "AnswerDialog":
            key = self._key_to_answer()
        else:
            key = "enter"
        await self.press(key)

    async def play_until(self, condition):
        """Play the game by keys until `condition()` is true. Fail if that takes too many keys."""
        for _ in range(MAX_KEYS):
            if condition():
                return
            await self.press_next_game_key()
        raise AssertionError(f"not there after {MAX_KEYS} keys, at:\n{self.text}")

    async def skip_ahead(self, move_count):
        """Make moves directly on the game's client, which is far quicker than pressing keys."""
        play_moves(self.client, move_count)
        self.bottom_screen.cancel_prompt()
        self.app.call_later(self.bottom_screen.before_show)
        await self.settle()

    async def play_to_the_end(self):
        """Play the game by keys until the "Play again?" dialog opens."""
        await self.play_until(lambda: self.screen_name.endswith("PlayAgainScreen"))

    def _key_to_ask(self):
        """Return the key that asks for a rank in the hand. The rank varies as the game goes on."""
        hand = self.bottom_screen.scene.view.hand
        card = hand[len(self.client.shown_frames) % len(hand)]
        return _key_for_rank(card.rank)

    def _key_to_answer(self):
        """Return the key that truthfully answers an ask: the rank's key, or G for "Go fish"."""
        scene = self.bottom_screen.scene
        if any(card.rank == scene.asked_rank for card in scene.view.hand):
            return _key_for_rank(scene.asked_rank)
        return "g"

    def _key_to_choose_target(self):
        """Return a digit that picks a choice in the rank dialog, varying as the game goes on."""
        index = len(self.client.shown_frames) // 3 % len(self.app.screen.buttons.choices)
        return str(index + 1)


def _key_for_rank(rank):
    """Return the key that stands for a rank: the last character of its label, such as 0 for 10."""
    return rank.label[-1].lower()
