"""Benchmarks of the full-screen app in a pseudo-terminal: launch, key presses, idling and memory.

Launch and key presses are compared with small Textual apps that are measured in the same run.
"""

import select
import time
from collections import defaultdict
from statistics import median

from cardtui.core.cards import DECK
from tests.benchmarks.meter import (
    BASELINE_COMMAND,
    PLAY_ARGUMENTS,
    cpu_seconds,
    launch_cpu_seconds,
    launched,
    read_until_quiet,
    resident_megabytes,
    temporary_data_dir,
)

LAUNCHES = 51
KEY_PRESSES = 25
IDLE_SECONDS = 10
GAMES = 100
OUTPUT_TIMEOUT_SECONDS = 5

SPEED_AND_SEED = ("--seed", "1", "--speed", "instant")

ENTER = "\r"
BACKSPACE = "\x7f"
RIGHT_ARROW = "\x1b[C"
RANK_KEYS = "23456789tjqka"


def measure_launch():
    """Print the CPU time taken to launch each kind of table, and a minimal Textual app."""
    ready_text_by_game = {
        "books": "Your turn.",
        "pairs": "t Tails",
        "war": "Press Enter",
        "crazy-eights": "Your turn.",
    }
    costs = defaultdict(list)
    baseline_costs = []
    for _ in range(LAUNCHES):
        baseline_costs.append(launch_cpu_seconds("bare", command=BASELINE_COMMAND))
        for game, ready_text in ready_text_by_game.items():
            cost = launch_cpu_seconds("play", game, *SPEED_AND_SEED, ready_text=ready_text)
            costs[game].append(cost)

    baseline = median(baseline_costs)
    print(f"launch to a playable table; a bare app: {baseline * 1000:.0f} ms")
    for game, samples in costs.items():
        cost = median(samples)
        print(f"  {game}: {cost * 1000:.0f} ms, ratio {cost / baseline:.2f} (at most 1.5)")


def cpu_for_key(terminal, key):
    """Press a key, and return the CPU time used until the text on the screen first changes."""
    start = cpu_seconds(terminal)
    text_before = terminal.text
    terminal.send(key)
    while terminal.text == text_before:
        readable, _, _ = select.select([terminal.child.child_fd], [], [], OUTPUT_TIMEOUT_SECONDS)
        assert readable, text_before
        cost = cpu_seconds(terminal) - start
        read_until_quiet(terminal, 0.001)
    read_until_quiet(terminal, 0.06)
    return cost


def write_twenty_card_deal(folder):
    """Write a deal file that gives the player 20 cards, and return the file's path."""
    hand = " ".join(str(card) for card in DECK[:20])
    path = folder / "twenty.txt"
    path.write_text(f"{hand}\n2S AS")
    return path


def measure_keys(deal_path):
    """Print the CPU time from each kind of key to its first paint, against 20 stock widgets."""
    costs = defaultdict(list)
    baseline_costs = []
    with (
        launched(*PLAY_ARGUMENTS, "--deal", str(deal_path)) as game,
        launched("play", "war-classic", *SPEED_AND_SEED, ready_text="Press Enter") as war,
        launched("cards", command=BASELINE_COMMAND) as cards_app,
    ):
        # The first undo needs two presses, so get that out of the way.
        for key in "2uu":
            cpu_for_key(game, key)

        for _ in range(KEY_PRESSES):
            baseline_costs.append(cpu_for_key(cards_app, "x"))

            # Asking for twos is a hit, and includes saving the game. The U key undoes the ask.
            costs["an ask"].append(cpu_for_key(game, "2"))
            cpu_for_key(game, "u")

            costs["opening the rank dialog"].append(cpu_for_key(game, ENTER))
            costs["moving in the rank dialog"].append(cpu_for_key(game, RIGHT_ARROW))
            cpu_for_key(game, BACKSPACE)

            costs["Enter in War"].append(cpu_for_key(war, ENTER))

    baseline = median(baseline_costs)
    print(f"key to first paint, with a 20-card hand; 20 stock widgets: {baseline * 1000:.1f} ms")
    for name, samples in costs.items():
        cost = median(samples)
        print(f"  {name}: {cost * 1000:.1f} ms, ratio {cost / baseline:.2f} (at most 1)")


def measure_idling():
    """Print the share of a core that the app uses while waiting for the player's move."""
    with launched(*PLAY_ARGUMENTS) as terminal:
        read_until_quiet(terminal)
        start = cpu_seconds(terminal)
        time.sleep(IDLE_SECONDS)
        share = (cpu_seconds(terminal) - start) / IDLE_SECONDS
    print(f"waiting for the player: {share:.2%} of a core (under 1%)")


def measure_memory():
    """Play many games in one run of the app, and print the memory in use at three stages."""
    megabytes = []
    with launched(*PLAY_ARGUMENTS) as terminal:
        for _ in range(GAMES):
            while "Play again?" not in terminal.text:
                terminal.send(RANK_KEYS * 3)
                read_until_quiet(terminal, 0.04)
            megabytes.append(resident_megabytes(terminal.child.pid))
            terminal.wait_for_text("▶y Yes◀")
            terminal.send(ENTER)
            terminal.wait_for_text("Your turn.")

    for first, last in ((11, 20), (61, 70), (91, GAMES)):
        print(f"memory over games {first} to {last}: {median(megabytes[first - 1 : last]):.0f} MB")


def main():
    with temporary_data_dir() as data_dir:
        deal_path = write_twenty_card_deal(data_dir)
        measure_launch()
        measure_keys(deal_path)
        measure_idling()
        measure_memory()


if __name__ == "__main__":
    main()
