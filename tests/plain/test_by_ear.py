"""Tests that plain mode can be followed by someone who hears it through a screen reader."""

import re

import pytest

MISSES = "play pairs --deal misses.txt --rule first=first-seat --rule lucky-draw=pass"


@pytest.fixture(autouse=True)
def deal_files(tmp_path):
    """Write a deal in which every early ask is a miss."""
    (tmp_path / "misses.txt").write_text("2C 5C\n7H 9H\npond: 3C KD 4C 9D")


def test_go_fish_is_always_said_by_somebody(plain):
    lines = [line for line in plain(MISSES, "2").splitlines() if "Go Fish!" in line]
    assert lines == ['Computer says "Go Fish!"', 'You say "Go Fish!"']


def test_every_draw_is_told_but_only_your_own_card_is_named(plain):
    output = plain(MISSES, "2", "2")
    assert re.findall(r".* draws? .*", output) == [
        "You draw a three.",
        "Computer draws a card.",
        "You draw a four.",
        "Computer draws a card.",
    ]
    assert "Computer draws a card.\nComputer lays down a pair of nines." in output


def test_a_card_that_the_computer_draws_is_not_named_by_last_either(plain):
    output = plain(MISSES + " --seed 1", "2", "last")
    assert output.count("Computer draws a card.") == 2
    assert not re.search(r"draws? a king|hand: .*king", output)


def test_a_hit_says_who_gives_what_to_whom(plain):
    assert "Computer gives you a seven." in plain("play books --deal deal.txt", "7")
