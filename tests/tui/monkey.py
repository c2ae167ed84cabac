"""Random keys, clicks and resizes at every screen.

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
from tests.session.helpers import store
from tests.tui.driver import new_game, running

KEYS = [
    *"1234567890tjqkahuncyrspdfwoexg?+-é[花",
    *["enter"] * 8,
    *["space", "tab", "left", "right", "up", "down"] * 2,
    *["escape", "m", "backspace", "home", "end", "pageup", "pagedown", "delete", "ctrl+p", "f5"],
]
TABLES = [
    new_game("pairs"),
    new_game("books", vs=["expert", "memory", "human:花子", "random", "forgetful"]),
    new_game("war", second_tie="return"),
    new_game("pairs", vs=["human:Ana", "random"], refill="none"),
    new_game("war-classic", rounds=30),
    new_game("war", vs=["human:Ana", "computer", "human:Cy"], pickup="pile", fighters="all"),
    new_game("war-classic", vs=["computer"] * 2, deck=26, short="last-card", rounds=30),
    new_game("junior", vs=["gentle"]),
    new_game("junior", vs=["human:Ana", "random"], first="toss", set_size=4),
]
ROUTES = [
    ["h"],
    ["h", "end", "r"],
    ["h", "end", "p"],
    ["t"],
    ["w"],
    ["o"],
    ["down", "s"],
    ["p"],
    [],
]
STAY = 20  # inputs before the monkey is put in front of another screen


async def run_monkey(seed, inputs):
    """Returns how many inputs each kind of screen got. A crash or a stuck game raises."""
    chance, screens = Random(seed), Counter()
    store("books")
    async with running(paints_unseen=True) as player:
        # The monkey may not quit, and would never be quiet enough for a hand-over.
        with (
            patch.object(player.app, "exit"),
            patch("cardtui.session.clients.hot_seat.HAND_OVER_QUIET_SECONDS", 0),
        ):
            for number in range(inputs):
                if number % STAY == 0:
                    await _check_not_stuck(player)
                    await _move_on(player, number // STAY, chance)
                screens[player.screen] += 1
                await _misbehave(player, chance)
            await _check_not_stuck(player)
    return screens


async def _misbehave(player, chance):
    size, roll = player.app.size, chance.random()
    if roll < 0.01:
        await player.resize(chance.randint(1, 45), chance.randint(1, 18))
    elif roll < 0.05:
        await player.resize(chance.randint(40, 170), chance.randint(16, 60))
    elif roll < 0.25:
        x, y = chance.randrange(size.width), chance.randrange(size.height)
        click = [events.MouseDown, events.MouseUp]
        for kind in chance.choice([click] * 4 + [[events.MouseScrollUp], [events.MouseMove]]):
            player.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
    else:
        player.send(chance.choice(KEYS))
    if chance.random() < 0.5:  # otherwise the next input comes in the same burst
        await player.settle()
        await player.until(lambda: player.strips)  # which paints whatever is on show


async def _move_on(player, visit, chance):
    app = player.app
    app.settings.speed = chance.choice(["instant", "instant", "fast", "normal"])
    place = visit % (len(TABLES) + len(ROUTES))
    if place < len(TABLES):
        app.call_later(lambda: app.switch_to(TABLES[place](app.app_state)))
    else:
        app.call_later(app.switch_to, None)
        await player.mash(*ROUTES[place - len(TABLES)])
    await player.settle()


async def _check_not_stuck(player):
    """Whatever game is on the table can still be moved on by its keys."""
    await player.resize(80, 24)
    player.app.settings.speed = "instant"
    if not isinstance(player.table, GameScreen):
        return
    for _ in range(6):
        if player.screen in ("HelpDialog", "ReviewScreen", "RankDialog"):
            await player.mash("escape")
    if player.screen in ("WarScreen", "BattleDialog"):
        await player.mash("e", "e")  # Several at one keyboard are asked if they mean it.
        await player.sees("Play again?")
    moves = player.record.moves
    for _ in range(6):
        if player.record.moves != moves or player.screen.endswith("AgainDialog"):
            return
        await player.until(lambda: player.table.animator.is_waiting_for_input)
        await player.take_a_step()
    raise AssertionError(f"stuck at:\n{player.text}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["CARDTUI_HOME"] = home
        patch("cardtui.app.hosting.EVERY_INTERFACE", "127.0.0.1").start()
        inputs, seed = [*map(int, sys.argv[1:]), 0][:2]
        print(dict(asyncio.run(run_monkey(seed, inputs))))
