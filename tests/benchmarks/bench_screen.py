"""Launch, key-to-paint, idling and memory, as ratios measured in one run in a real terminal."""

import select
import time
from collections import defaultdict
from statistics import median

from cardtui.core.cards import DECK
from tests.benchmarks.meter import (
    PLAY,
    TRIAL,
    cpu_seconds,
    launch_cpu,
    let_settle,
    megabytes,
    opened,
    scratch_home,
)

LAUNCHES, KEYS, IDLE_SECONDS, GAMES = 51, 25, 10, 50


def launch():
    pairs = [(launch_cpu(*PLAY), launch_cpu("bare", command=TRIAL)) for _ in range(LAUNCHES)]
    ours, bare = map(median, zip(*pairs, strict=True))
    print(f"launch to a playable table: {ours * 1000:.0f} ms, a bare app {bare * 1000:.0f} ms")
    print(f"  ratio {ours / bare:.2f} (at most 1.5)")


def cpu_for_key(terminal, key):
    """CPU time from the key to the first output that changes what the screen says."""
    before, shown = cpu_seconds(terminal), terminal.text
    terminal.send(key)
    while terminal.text == shown:
        assert select.select([terminal.child.child_fd], [], [], 5)[0], shown
        spent = cpu_seconds(terminal) - before
        let_settle(terminal, 0.001)
    let_settle(terminal, 0.06)
    return spent


def cpu_for_dialog(terminal, key, words):
    """All that the key costs: a stock modal comes in several paints, the first with no buttons."""
    before = cpu_seconds(terminal)
    terminal.send(key)
    terminal.sees(words)
    let_settle(terminal, 0.06)
    return cpu_seconds(terminal) - before


def key_to_paint(home):
    deal = home / "twenty.txt"
    deal.write_text(f"{' '.join(map(str, DECK[:20]))}\n2S AS")
    costs = defaultdict(list)
    with (
        opened(*PLAY, "--deal", str(deal)) as ours,
        opened("cards", command=TRIAL) as cards,
        opened("modal", command=TRIAL) as modal,
    ):
        for _ in range(KEYS):
            costs["20 reused widgets"].append(cpu_for_key(cards, "x"))
            costs["a stock three-button modal"].append(cpu_for_dialog(modal, "x", "Threes"))
            cpu_for_key(modal, "\x7f")
            costs["an ask"].append(cpu_for_key(ours, "2"))  # a hit, which is saved
            cpu_for_key(ours, "u")
            costs["opening the rank dialog"].append(cpu_for_dialog(ours, "\r", "Ask for"))
            costs["moving in it"].append(cpu_for_key(ours, "\x1b[C"))
            cpu_for_key(ours, "\x7f")
    print("key to paint, with a 20-card hand:")
    for name, against, target in (
        ("an ask", "20 reused widgets", "at most 0.5"),
        ("opening the rank dialog", "a stock three-button modal", "at most 0.6"),
        ("moving in it", "20 reused widgets", "no target"),
    ):
        cost, trial = median(costs[name]), median(costs[against])
        print(f"  {name}: {cost * 1000:.1f} ms, {against} {trial * 1000:.1f} ms")
        print(f"    ratio {cost / trial:.2f} ({target})")


def first_dialog(home):
    """Ours in a new launch each time. The modal's own first opening imports a module, and so would
    flatter ours: its second is taken."""
    ours, trials = [], []
    for _ in range(KEYS):
        with (
            opened(*PLAY, "--deal", str(home / "twenty.txt")) as table,
            opened("modal", command=TRIAL) as modal,
        ):
            let_settle(table)
            ours.append(cpu_for_dialog(table, "\r", "Ask for"))
            cpu_for_dialog(modal, "x", "Threes")
            cpu_for_key(modal, "\x7f")
            trials.append(cpu_for_dialog(modal, "x", "Threes"))
    cost, trial = median(ours), median(trials)
    print(f"  its first opening: {cost * 1000:.1f} ms, the stock modal {trial * 1000:.1f} ms")
    print(f"    ratio {cost / trial:.2f} (at most 0.6)")


def idling():
    with opened(*PLAY) as terminal:
        let_settle(terminal)
        before = cpu_seconds(terminal)
        time.sleep(IDLE_SECONDS)
        share = (cpu_seconds(terminal) - before) / IDLE_SECONDS
    print(f"waiting for the player: {share:.2%} of a core (under 1%)")


def memory():
    sizes = []
    with opened(*PLAY) as terminal:
        for _ in range(GAMES):
            while "Play again?" not in terminal.text:
                terminal.send("23456789tjqka" * 3)
                let_settle(terminal, 0.04)
            sizes.append(megabytes(terminal.child.pid))
            terminal.send("y")
            terminal.sees("Your turn")
    early, late = median(sizes[10:20]), median(sizes[-10:])
    print(f"memory: {early:.0f} MB over games 11 to 20, {late:.0f} MB over the last 10 of {GAMES}")
    print(f"  ratio {late / early:.2f} (level)")


if __name__ == "__main__":
    with scratch_home() as home:
        launch()
        key_to_paint(home)
        first_dialog(home)
        idling()
        memory()
