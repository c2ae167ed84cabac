from itertools import count

import pytest


@pytest.fixture(autouse=True)
def repeatable(monkeypatch):
    """Fresh deals come in a fixed order."""
    monkeypatch.setattr("cardtui.table.lineup.fresh_seed", count(100).__next__)
    monkeypatch.setattr("cardtui.table.lineup.secret_seed", count(2**62).__next__)


@pytest.fixture
def quick_hand_overs(monkeypatch):
    """For tests with dozens of hand-overs, which are not about the wait before each."""
    monkeypatch.setattr("cardtui.table.keyboard.QUIET_MOMENT", 0)
