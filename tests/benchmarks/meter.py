"""Helpers that measure a program's CPU time and memory. Reading /proc makes them Linux-only."""

import os
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from tests.tui.terminal.emulator import Terminal

# The command that runs one of the small Textual apps with which cardtui is compared.
BASELINE_COMMAND = [sys.executable, str(Path(__file__).with_name("baseline_apps.py"))]
PLAY_ARGUMENTS = ("play", "books", "--seed", "1", "--speed", "instant")


@contextmanager
def temporary_data_dir():
    """Point cardtui at a new temporary data directory, and yield the directory's path.

    This also sets the terminal's type and colours. The environment is not restored afterwards.
    """
    with tempfile.TemporaryDirectory() as data_dir:
        os.environ.update(CARDTUI_HOME=data_dir, TERM="xterm-256color", COLORTERM="truecolor")
        yield Path(data_dir)


@contextmanager
def launched(*arguments, ready_text="Your turn.", **options):
    """Run a program in a pseudo-terminal, and yield the terminal once it shows `ready_text`."""
    terminal = Terminal(*arguments, **options)
    try:
        terminal.wait_for_text(ready_text)
        yield terminal
    finally:
        terminal.child.close(force=True)


def cpu_seconds(terminal):
    """Return the CPU time used by the live threads of a terminal's program, to the nanosecond."""
    nanoseconds = 0
    for thread_stats in Path(f"/proc/{terminal.child.pid}/task").glob("*/schedstat"):
        nanoseconds += int(thread_stats.read_text().split()[0])
    return nanoseconds / 1e9


def resident_megabytes(pid):
    """Return the physical memory that a process is using."""
    resident_pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return resident_pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def read_until_quiet(terminal, quiet_seconds=0.15):
    """Read a terminal's output until the program has written nothing for `quiet_seconds`."""
    while True:
        length_before = len(terminal.output)
        deadline = time.monotonic() + quiet_seconds
        while time.monotonic() < deadline:
            terminal.read()
        if len(terminal.output) == length_before:
            return


def launch_cpu_seconds(*arguments, **options):
    """Return the CPU time that a program takes from launch until its screen is ready."""
    with launched(*arguments, **options) as terminal:
        return cpu_seconds(terminal)


def medians(pairs):
    """Return the median of the first items of some pairs, and the median of the second items."""
    firsts, seconds = zip(*pairs, strict=True)
    return median(firsts), median(seconds)
