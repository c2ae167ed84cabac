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
    medians,
    read_until_quiet,
    resident_megabytes,
    temporary_data_dir,
)

LAUNCHES = 51
KEY_PRESSES = 25
IDLE_SECONDS = 10
GAMES = 50
OUTPUT_TIMEOUT_SECONDS = 5

ENTER = "\r"
BACKSPACE = "\x7f"
RIGHT_ARROW = "\x1b[C"
RANK_KEYS = "23456789tjqka"


def measure_launch():
    """Print the CPU time taken to launch a game, and to launch a minimal Textual app."""
    pairs = []
    for _ in range(LAUNCHES):
        cost = launch_cpu_seconds(*PLAY_ARGUMENTS)
        baseline = launch_cpu_seconds("bare", command=BASELINE_COMMAND)
        pairs.append((cost, baseline))

    cost, baseline = medians(pairs)
    print(f"launch to a playable table: {cost * 1000:.0f} ms, a bare app {baseline * 1000:.0f} ms")
    print(f"  ratio {cost / baseline:.2f} (at most 1.5)")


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


def cpu_for_dialog(terminal, key, dialog_text):
    """Press a key that opens a dialog, and return the CPU time used until the output stops.

    Stopping at the first change would be unfair: Textual paints a standard dialog in several
    steps, and the first step has no buttons.
    """
    start = cpu_seconds(terminal)
    terminal.send(key)
    terminal.wait_for_text(dialog_text)
    read_until_quiet(terminal, 0.06)
    return cpu_seconds(terminal) - start


def write_twenty_card_deal(folder):
    """Write a deal file that gives the player 20 cards, and return the file's path."""
    hand = " ".join(str(card) for card in DECK[:20])
    path = folder / "twenty.txt"
    path.write_text(f"{hand}\n2S AS")
    return path


def measure_keys(deal_path):
    """Print the CPU time of an ask and of using the rank dialog, each against a Textual app."""
    costs = defaultdict(list)
    with (
        launched(*PLAY_ARGUMENTS, "--deal", str(deal_path)) as game,
        launched("cards", command=BASELINE_COMMAND) as cards_app,
        launched("modal", command=BASELINE_COMMAND) as modal_app,
    ):
        for _ in range(KEY_PRESSES):
            costs["20 reused widgets"].append(cpu_for_key(cards_app, "x"))
            costs["a stock three-button modal"].append(cpu_for_dialog(modal_app, "x", "Threes"))
            cpu_for_key(modal_app, BACKSPACE)

            # Asking for twos is a hit, and includes saving the game. The U key undoes the ask.
            costs["an ask"].append(cpu_for_key(game, "2"))
            cpu_for_key(game, "u")

            costs["opening the rank dialog"].append(cpu_for_dialog(game, ENTER, "Ask for"))
            costs["moving in it"].append(cpu_for_key(game, RIGHT_ARROW))
            cpu_for_key(game, BACKSPACE)

    print("key to paint, with a 20-card hand:")
    for name, baseline_name, target in (
        ("an ask", "20 reused widgets", "at most 0.5"),
        ("opening the rank dialog", "a stock three-button modal", "at most 0.6"),
        ("moving in it", "20 reused widgets", "no target"),
    ):
        cost = median(costs[name])
        baseline = median(costs[baseline_name])
        print(f"  {name}: {cost * 1000:.1f} ms, {baseline_name} {baseline * 1000:.1f} ms")
        print(f"    ratio {cost / baseline:.2f} ({target})")


def measure_first_dialog(deal_path):
    """Print the CPU time taken to open the rank dialog for the first time after a launch.

    The comparison is with the second opening of a standard Textual dialog. That dialog's first
    opening imports a module, which would make cardtui look better than it is.
    """
    pairs = []
    for _ in range(KEY_PRESSES):
        with (
            launched(*PLAY_ARGUMENTS, "--deal", str(deal_path)) as game,
            launched("modal", command=BASELINE_COMMAND) as modal_app,
        ):
            read_until_quiet(game)
            cost = cpu_for_dialog(game, ENTER, "Ask for")

            cpu_for_dialog(modal_app, "x", "Threes")
            cpu_for_key(modal_app, BACKSPACE)
            baseline = cpu_for_dialog(modal_app, "x", "Threes")
        pairs.append((cost, baseline))

    cost, baseline = medians(pairs)
    print(f"  its first opening: {cost * 1000:.1f} ms, the stock modal {baseline * 1000:.1f} ms")
    print(f"    ratio {cost / baseline:.2f} (at most 0.6)")


def measure_idling():
    """Print the share of a core that the app uses while waiting for the player's move."""
    with launched(*PLAY_ARGUMENTS) as terminal:
        read_until_quiet(terminal)
        start = cpu_seconds(terminal)
        time.sleep(IDLE_SECONDS)
        share = (cpu_seconds(terminal) - start) / IDLE_SECONDS
    print(f"waiting for the player: {share:.2%} of a core (under 1%)")


def measure_memory():
    """Play many games in one run of the app, and print the memory in use early and late."""
    megabytes = []
    with launched(*PLAY_ARGUMENTS) as terminal:
        for _ in range(GAMES):
            while "Play again?" not in terminal.text:
                terminal.send(RANK_KEYS * 3)
                read_until_quiet(terminal, 0.04)
            megabytes.append(resident_megabytes(terminal.child.pid))
            terminal.send("y")
            terminal.wait_for_text("Your turn.")

    early = median(megabytes[10:20])
    late = median(megabytes[-10:])
    print(f"memory: {early:.0f} MB over games 11 to 20, {late:.0f} MB over the last 10 of {GAMES}")
    print(f"  ratio {late / early:.2f} (level)")


def main():
    with temporary_data_dir() as data_dir:
        deal_path = write_twenty_card_deal(data_dir)
        measure_launch()
        measure_keys(deal_path)
        measure_first_dialog(deal_path)
        measure_idling()
        measure_memory()


if __name__ == "__main__":
    main()
