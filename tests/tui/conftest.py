"""Fixtures for the tests of the full-screen front end."""

import pytest


@pytest.fixture(autouse=True)
def quick_answers(monkeypatch):
    """Let a letter answer "Play again?" at once, which saves a wait at the end of each game."""
    monkeypatch.setattr("cardtui.tui.screens.game.play_again.ANSWER_DELAY_SECONDS", 0)


@pytest.fixture
def quick_hand_overs(monkeypatch):
    """Remove the pause at each hot-seat hand-over, to speed up tests with dozens of hand-overs."""
    monkeypatch.setattr("cardtui.session.clients.hot_seat.HAND_OVER_QUIET_SECONDS", 0)
