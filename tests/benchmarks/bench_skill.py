"""A benchmark of the skill rating: what a person would be rated for playing as each level does."""

from statistics import fmean, stdev

from msgspec import structs

import cardtui
from cardtui.app.reports import collect_stats
from cardtui.app.state import AppState
from cardtui.core.engine import HUMAN, Seat
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.storage.files import write_atomically
from tests.benchmarks.meter import temporary_data_dir

PEOPLE = 20
GAMES_PER_PERSON = {"pairs": 12, "books": 12, "junior": 40}


def skill_ratings(level, variant):
    """Return the skill ratings of simulated people who each play as a level, against `random`."""
    with temporary_data_dir():
        app_state = AppState()
        for seed in range(PEOPLE * GAMES_PER_PERSON[variant]):
            record = cardtui.play(variant, [level, "random"], seed=seed)
            seats = (Seat(f"P{seed % PEOPLE}", HUMAN), record.seats[1])
            record = structs.replace(record, id=f"{seed:010}", seats=seats)
            write_atomically(app_state.game_store.path(record.id), record.to_json().encode())

        skills = collect_stats(app_state)[1]
        return [skill.score for skill in skills]


def main():
    """Print a Markdown table of the skill ratings' mean and standard deviation for each level."""
    print(f"| level | {' | '.join(GAMES_PER_PERSON)} |")
    print("|---|---|---|---|")
    for level in LEVELS:
        cells = []
        for variant in GAMES_PER_PERSON:
            ratings = skill_ratings(level, variant)
            cells.append(f"{fmean(ratings):.0f} ± {stdev(ratings):.0f}")
        print(f"| {level} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
