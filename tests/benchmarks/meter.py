"""CPU and memory of a program running in a pseudo-terminal. It reads /proc, so it needs Linux."""

import os
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.tui.terminal.emulator import Terminal

TRIAL = [sys.executable, str(Path(__file__).with_name("trial_apps.py"))]
PLAY = ("play", "books", "--seed", "1", "--speed", "instant")


@contextmanager
def scratch_home():
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(CARDTUI_HOME=home, TERM="xterm-256color", COLORTERM="truecolor")
        yield Path(home)


@contextmanager
def opened(*arguments, ready="Your turn", **options):
    terminal = Terminal(*arguments, **options)
    try:
        terminal.sees(ready)
        yield terminal
    finally:
        terminal.child.close(force=True)


def cpu_seconds(terminal):
    """Of all threads, to the nanosecond."""
    threads = Path(f"/proc/{terminal.child.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def megabytes(pid):
    pages = Path(f"/proc/{pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE") / 1e6


def let_settle(terminal, seconds=0.15):
    """Read until nothing has been written for this long."""
    while True:
        seen, until = len(terminal.output), time.monotonic() + seconds
        while time.monotonic() < until:
            terminal.read()
        if len(terminal.output) == seen:
            return


def launch_cpu(*arguments, **options):
    with opened(*arguments, **options) as terminal:
        return cpu_seconds(terminal)
