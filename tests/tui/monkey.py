"""A monkey test, which sends random keys, clicks and resizes to every screen of the app.

For a long run: python -m tests.tui.monkey 20000 [SEED]
"""

import asyncio
import os
import sys
import tempfile
from collections import Counter
from random import Random
from unittest.mock import patch

from textual import events

from cardtui.tui.screens.game.game_screen import GameScreen
from tests.games.helpers import LAYOUT_GAMES
from tests.session.helpers import store_game
from tests.tui.driver import mouse_event, new_game, running

# The keys that are pressed at random. Repeating a key in this list makes the key more likely.
KEYS = [
    *"1234567890tjqkahuncyrspdfwoexg?+-é[花",
    *["enter"] * 8,
    *["space", "tab", "left", "right", "up", "down"] * 2,
    *["escape", "m", "backspace", "home", "end", "pageup", "pagedown", "delete", "ctrl+p", "f5"],
]
# A function to start each of the games that the monkey test visits.
GAMES = [
    new_game("pairs"),
    new_game("books", vs=["expert", "memory", "human:花子", "random", "forgetful"]),
    new_game("war", second_tie="return"),
    new_game("pairs", vs=["human:Ana", "random"], refill="none"),
    new_game("war-classic", rounds=30),
    new_game("war", vs=["human:Ana", "computer", "human:Cy"], pickup="pile", fighters="all"),
    new_game("war-classic", vs=["computer"] * 2, deck=26, short="last-card", rounds=30),
    new_game("junior", vs=["gentle"]),
    new_game("junior", vs=["human:Ana", "random"], first="toss", set_size=4),
    *(new_game(name, vs=["random", "human:Ana"]) for name in LAYOUT_GAMES),
]
# The keys that lead from the main menu to each other screen that the monkey test visits.
MENU_ROUTES = [
    ["h"],
    ["h", "end", "r"],
    ["h", "end", "p"],
    ["t"],
    ["w"],
    ["o"],
    ["down", "s"],
    ["p", "enter"],
    [],
]
# The number of random inputs that are sent before the app is moved to the next game or screen.
INPUTS_PER_SCREEN = 20
# The most key presses that may be needed to close the open dialogs, or to make one move.
MAX_ATTEMPTS = 6


async def run_monkey(seed, inputs):
    """Send `inputs` random inputs to the app, and return how many each class of screen received.

    Raise an exception if the app crashes or a game gets stuck.
    """
    rng = Random(seed)
    inputs_by_screen = Counter()
    store_game("books")
    async with running(paints_every_update=True) as player:
        # Random keys must not quit the app. A hot-seat hand-over must not wait for a pause in the
        # typing, because the random keys never pause.
        with (
            patch.object(player.app, "exit"),
            patch("cardtui.session.clients.hot_seat.HAND_OVER_QUIET_SECONDS", 0),
        ):
            for number in range(inputs):
                if number % INPUTS_PER_SCREEN == 0:
                    await _check_not_stuck(player)
                    await _open_next_screen(player, number // INPUTS_PER_SCREEN, rng)
                inputs_by_screen[player.screen_name] += 1
                await _send_random_input(player, rng)
            await _check_not_stuck(player)
    return inputs_by_screen


async def _send_random_input(player, rng):
    """Resize the window, use the mouse or press a key, at random."""
    size = player.app.size
    roll = rng.random()
    if roll < 0.01:
        await player.resize(rng.randint(1, 45), rng.randint(1, 18))
    elif roll < 0.05:
        await player.resize(rng.randint(40, 170), rng.randint(16, 60))
    elif roll < 0.25:
        x = rng.randrange(size.width)
        y = rng.randrange(size.height)
        click = [events.MouseDown, events.MouseUp]
        mouse_actions = [click] * 4 + [[events.MouseScrollUp], [events.MouseMove]]
        for event_class in rng.choice(mouse_actions):
            player.app.post_message(mouse_event(event_class, x, y))
    else:
        player.send(rng.choice(KEYS))

    # Wait for the app after only half of the inputs, so that some inputs arrive in bursts.
    if rng.random() < 0.5:
        await player.settle()
        # Reading `player.strips` paints the window, which exposes any error in the drawing code.
        await player.wait_until(lambda: player.strips)


async def _open_next_screen(player, visit_number, rng):
    """Choose a random animation speed, and open the next of the games and menu screens in turn."""
    app = player.app
    app.settings.speed = rng.choice(["instant", "instant", "fast", "normal"])
    index = visit_number % (len(GAMES) + len(MENU_ROUTES))
    if index < len(GAMES):
        start_game = GAMES[index]
        app.call_later(lambda: app.switch_to(start_game(app.app_state)))
    else:
        app.call_later(app.switch_to, None)
        await player.press_in_burst(*MENU_ROUTES[index - len(GAMES)])
    await player.settle()


async def _check_not_stuck(player):
    """Assert that the game on screen, if there is one, is over or can be played on by keys."""
    await player.resize(80, 24)
    player.app.settings.speed = "instant"
    if not isinstance(player.bottom_screen, GameScreen):
        return

    for _ in range(MAX_ATTEMPTS):
        if player.screen_name in ("HelpDialog", "ReviewScreen", "RankSelectScreen"):
            await player.press_in_burst("escape")
    if player.screen_name in ("WarScreen", "WarBattleScreen"):
        # The E key skips to the end of a game of War. Hot-seat play needs a second E to confirm.
        await player.press_in_burst("e", "e")
        await player.wait_for_text("Play again?")

    moves_before = player.record.moves
    for _ in range(MAX_ATTEMPTS):
        if player.record.moves != moves_before or player.screen_name.endswith("PlayAgainScreen"):
            return
        await player.wait_until(lambda: player.bottom_screen.animator.is_waiting_for_input)
        await player.press_next_game_key()
    raise AssertionError(f"stuck at:\n{player.text}")


def main(inputs, seed=0):
    """Run the monkey test in a temporary data directory, and print each screen's input count."""
    with (
        tempfile.TemporaryDirectory() as data_dir,
        patch("cardtui.app.hosting.EVERY_INTERFACE", "127.0.0.1"),
    ):
        os.environ["CARDTUI_HOME"] = data_dir
        inputs_by_screen = asyncio.run(run_monkey(seed, inputs))
    print(dict(inputs_by_screen))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))
