"""Fixtures for the tests of the full-screen front end."""

from types import SimpleNamespace

import pytest


@pytest.fixture
def event_clock(monkeypatch):
    """Give key events and the dialogs a fake clock, which moves only when a test sets `now`."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr("textual.message._time", SimpleNamespace(get_time=lambda: clock.now))
    return clock


@pytest.fixture(autouse=True)
def quick_answers(monkeypatch):
    """Let a letter answer "Play again?" at once, which saves a wait at the end of each game."""
    monkeypatch.setattr("cardtui.tui.screens.game.play_again.ANSWER_DELAY_SECONDS", 0)


@pytest.fixture
def quick_hand_overs(monkeypatch):
    """Remove the pause at each hot-seat hand-over, to speed up tests with dozens of hand-overs."""
    monkeypatch.setattr("cardtui.session.clients.hot_seat.HAND_OVER_QUIET_SECONDS", 0)
