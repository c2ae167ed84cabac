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
gc.set_threshold(50_000)  # Each app makes many objects, and looking through them slows every test.

# Under nohup, or with & in a script, these are ignored, and every child would inherit that.
for name in ("SIGHUP", "SIGINT", "SIGQUIT"):
    if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_IGN:
        signal.signal(number, lambda *given: None)  # A handler, unlike ignoring, ends at exec.


def pytest_collection_finish():
    gc.freeze()  # What has been imported stays, so it need not be looked through again.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Where the program writes. No test touches the real home folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("CARDTUI_HOME", str(folder))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("TERM", "xterm-256color")
    for name in ("NO_COLOR", "COLORTERM", "TEXTUAL_COLOR_SYSTEM", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """A table that is opened from a menu listens on this computer alone."""
    monkeypatch.setattr("cardtui.app.hosting.EVERY_INTERFACE", "127.0.0.1")


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """A test that names no seed gets the same deals in every run, so a rare one cannot fail it."""
    luck = Random(1)
    monkeypatch.setattr("cardtui.core.rng.SystemRandom", lambda: luck)


@pytest.fixture
def leaving():
    """Whatever is entered here is closed after the test."""
    with ExitStack() as stack:
        yield stack
