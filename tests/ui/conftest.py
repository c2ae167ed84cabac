from itertools import count

import pytest


@pytest.fixture(autouse=True)
def repeatable(monkeypatch):
    """Fresh deals come in a fixed order, and a busy machine cannot turn a move into a hurry."""
    monkeypatch.setattr("cardtui.table.lineup.fresh_seed", count(100).__next__)
    monkeypatch.setattr("cardtui.ui.director.LONGEST_RUN", 60)
