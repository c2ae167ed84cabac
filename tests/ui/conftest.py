from itertools import count

import pytest


@pytest.fixture(autouse=True)
def repeatable(monkeypatch):
    """Fresh deals come in a fixed order."""
    monkeypatch.setattr("cardtui.table.lineup.fresh_seed", count(100).__next__)
