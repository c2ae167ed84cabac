"""Random keys, clicks and resizes at every screen.

For a long run: python -m tests.ui.monkey 20000 [SEED]
"""

import asyncio
import os
import sys
import tempfile
from collections import Counter
from random import Random
from unittest.mock import patch

from textual import events
from textual.geometry import Size

from tests.session.helpers import store
from tests.ui.driver import new_game, running

KEYS = [
    *"1234567890tjqkahuncyrspdfwoex?+-é[花",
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
]
ROUTES = [["h"], ["h", "end", "r"], ["h", "end", "p"], ["t"], ["o"], ["down", "s"], []]
STAY = 33  # inputs before the monkey is put in front of another screen


async def run_monkey(seed, inputs):
    """Returns how many inputs each kind of page got. A crash or a stuck game raises."""
    chance, pages = Random(seed), Counter()
    store("books")
    async with running() as player:
        with patch.object(player.app, "exit"):  # the monkey may not quit
            for number in range(inputs):
                if number % STAY == 0:
                    await _check_not_stuck(player)
                    await _move_on(player, number // STAY, chance)
                pages[player.page] += 1
                await _misbehave(player, chance)
            await _check_not_stuck(player)
    return pages


async def _misbehave(player, chance):
    app, roll = player.app, chance.random()
    if roll < 0.05:
        size = Size(chance.randint(1, 45), chance.randint(1, 18))
        if chance.random() < 0.85:
            size = Size(chance.randint(40, 170), chance.randint(16, 60))
        app._driver._size = size
        app.post_message(events.Resize(size, size))
    elif roll < 0.25:
        x, y = chance.randrange(app.size.width), chance.randrange(app.size.height)
        kind = chance.choice([events.Click] * 4 + [events.MouseScrollUp, events.MouseMove])
        app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
    else:
        player.send(chance.choice(KEYS))
    if chance.random() < 0.5:  # otherwise the next input comes in the same burst
        await player.settle()
        assert player.segments  # this paints whatever is on show


async def _move_on(player, visit, chance):
    app = player.app
    app.settings.speed = chance.choice(["instant", "instant", "fast", "normal"])
    place = visit % (len(TABLES) + len(ROUTES))
    if place < len(TABLES):
        app.call_later(lambda: app.sit_down(TABLES[place](app.sitting)))
    else:
        app.call_later(app.go_to_menu)
        await player.press(*ROUTES[place - len(TABLES)])
    await player.settle()


async def _check_not_stuck(player):
    """Whatever game is on the table can still be moved on by its keys."""
    await player.resize(80, 24)
    player.app.settings.speed = "instant"
    if not hasattr(player.table, "session"):
        return
    while player.page in ("HelpDialog", "ReviewScreen", "RankDialog"):
        await player.press("escape")
    if player.session.game.is_war and player.page != "PlayAgainDialog":
        await player.press("e")
        await player.sees("Play again?")
    moves = player.session.record().moves
    for _ in range(6):
        if player.session.record().moves != moves or player.page == "PlayAgainDialog":
            return
        await player.until(lambda: player.table.director.waiting)
        if player.page == "HandOverScreen":
            await player.press("x")  # lets go of Enter
        await player.take_a_step()
    raise AssertionError(f"stuck at:\n{player.text}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["CARDTUI_HOME"] = home
        inputs, seed = [*map(int, sys.argv[1:]), 0][:2]
        print(dict(asyncio.run(run_monkey(seed, inputs))))
