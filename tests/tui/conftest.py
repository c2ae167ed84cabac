"""Fixtures for the tests of the full-screen front end."""

import pytest


@pytest.fixture
def quick_hand_overs(monkeypatch):
    """Remove the pause at each hot-seat hand-over, to speed up tests with dozens of hand-overs."""
    monkeypatch.setattr("cardtui.session.clients.hot_seat.HAND_OVER_QUIET_SECONDS", 0)
