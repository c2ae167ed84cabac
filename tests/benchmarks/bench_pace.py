"""The pace of each game at normal speed, worked out from the animation's own clock."""

import asyncio
from statistics import median

from tests.benchmarks.meter import temporary_data_dir
from tests.tui.driver import new_game, running
from tests.tui.pace import time_game

# Each game to time: its variant, its opponents, and how many deals to play, from seed 1.
GAMES = [
    ("pairs", ["random"], 300),
    ("pairs", ["expert"], 100),
    ("books", ["random"], 100),
    ("books", ["expert"], 100),
    ("pairs", ["random"] * 5, 20),
    ("junior", ["gentle"], 20),
    ("war", ["computer"], 20),
]


async def measure(player, variant, opponents, deal_count):
    """Print how long a variant's games take, and the longest wait for a turn in any of them."""
    timelines = []
    for seed in range(1, deal_count + 1):
        timelines.append(await time_game(player, new_game(variant, vs=opponents, seed=seed), seed))

    lengths = [timeline.now for timeline in timelines]
    waits = [timeline.longest_wait for timeline in timelines]
    key_count = median(len(timeline.key_times) - 1 for timeline in timelines)
    print(f"{variant} against {', '.join(opponents)}, {deal_count} deals:")
    print(f"  a game: median {median(lengths):.0f} s, longest {max(lengths):.0f} s")
    print(f"  moves by the player: median {key_count:.0f}")
    print(f"  a game's longest wait: median {median(waits):.1f} s, longest {max(waits):.1f} s")
    if timelines[0].asks:
        briefest = min(timeline.briefest_ask for timeline in timelines)
        print(f"  a computer's ask is shown for at least {briefest:.2f} s")


async def main():
    print("targets for pairs with two players: at most 120 s a game, and 8 s a wait")
    with temporary_data_dir():
        async with running() as player:
            for variant, opponents, deal_count in GAMES:
                await measure(player, variant, opponents, deal_count)


if __name__ == "__main__":
    asyncio.run(main())
