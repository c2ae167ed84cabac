"""The measure of skill, with the levels as players: its mean and deviation over people."""

from statistics import fmean, stdev

from msgspec import structs

import cardtui
from cardtui.app.reports import collect_stats
from cardtui.app.state import AppState
from cardtui.core.engine import HUMAN, Seat
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.storage.files import write_atomically
from tests.benchmarks.meter import scratch_home

PEOPLE = 20
GAMES = {"pairs": 12, "books": 12, "junior": 40}  # that each has played


def scores(level, game):
    with scratch_home():
        app_state = AppState()
        for seed in range(PEOPLE * GAMES[game]):
            record = cardtui.play(game, [level, "random"], seed=seed)
            seats = (Seat(f"P{seed % PEOPLE}", HUMAN), record.seats[1])
            record = structs.replace(record, id=f"{seed:010}", seats=seats)
            write_atomically(app_state.game_store.path(record.id), record.to_json().encode())
        return [skill.score for skill in collect_stats(app_state)[1].values()]


if __name__ == "__main__":
    print(f"| level | {' | '.join(GAMES)} |\n|---|---|---|---|")
    for level in LEVELS:
        cells = (scores(level, game) for game in GAMES)
        print(f"| {level} | {' | '.join(f'{fmean(it):.0f} ± {stdev(it):.0f}' for it in cells)} |")
