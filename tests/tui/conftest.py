import pytest


@pytest.fixture
def quick_hand_overs(monkeypatch):
    """For tests with dozens of hand-overs, which are not about the wait before each."""
    monkeypatch.setattr("cardtui.session.clients.hot_seat.HAND_OVER_QUIET_SECONDS", 0)
