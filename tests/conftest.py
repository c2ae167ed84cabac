"""Settings and fixtures that apply to every test."""

import gc
import signal
from contextlib import ExitStack
from random import Random

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

# Collect garbage less often than by default. Each Textual app creates many objects, and scanning
# those objects slows every test.
gc.set_threshold(50_000)


def stop_children_ignoring_signals():
    """Give a handler that does nothing to each terminal signal that this process ignores.

    A test run started under nohup, or with & in a script, ignores some of these signals, and its
    child processes would ignore them too. A handler, by contrast, is reset when a child starts.
    """
    for name in ("SIGHUP", "SIGINT", "SIGQUIT"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP or SIGQUIT.
        if number is not None and signal.getsignal(number) is signal.SIG_IGN:
            signal.signal(number, lambda signal_number, frame: None)


stop_children_ignoring_signals()


def pytest_collection_finish():
    """Stop the garbage collector from scanning the imported modules, which are never freed."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Give each test a temporary data directory and fixed terminal settings.

    Return the path of the data directory, which does not exist yet.
    """
    folder = tmp_path / "home"
    monkeypatch.setenv("CARDTUI_HOME", str(folder))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("TERM", "xterm-256color")
    for name in ("NO_COLOR", "COLORTERM", "TEXTUAL_COLOR_SYSTEM", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Make a game that is hosted from a menu listen on 127.0.0.1, not on every interface."""
    monkeypatch.setattr("cardtui.app.hosting.EVERY_INTERFACE", "127.0.0.1")


@pytest.fixture(autouse=True)
def repeatable_seeds(monkeypatch):
    """Deal the same cards in every run of a test that gives no seed.

    Otherwise a rare deal could make the test fail now and then.
    """
    rng = Random(1)
    monkeypatch.setattr("cardtui.core.rng.SystemRandom", lambda: rng)


@pytest.fixture
def exit_stack():
    """Provide an ExitStack that is closed when the test ends."""
    with ExitStack() as stack:
        yield stack
