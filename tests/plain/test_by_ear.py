"""Tests that plain mode can be followed by someone who hears it through a screen reader."""

import re

import pytest

from tests.session.helpers import store_game

MENU_TITLE = "cardtui: Go Fish, War and more."
MISSES = "play pairs --deal misses.txt --rule first=first-seat --rule lucky-draw=pass"
JUNIOR = "play junior --deal junior.txt"


@pytest.fixture(autouse=True)
def deal_files(tmp_path):
    """Write the deal files that the commands `MISSES` and `JUNIOR` name."""
    (tmp_path / "misses.txt").write_text("2C 5C\n7H 9H\npond: 3C KD 4C 9D")
    (tmp_path / "junior.txt").write_text("2C 5C 6C 8C\n5H\npond: 3C")


def test_go_fish_is_always_said_by_somebody(plain):
    lines = [line for line in plain(MISSES, "2").splitlines() if "Go Fish!" in line]
    assert lines == ['Dizzy says "Go Fish!"', 'You say "Go Fish!"']


def test_every_draw_is_told_but_only_your_own_card_is_named(plain):
    output = plain(MISSES, "2", "2")
    assert re.findall(r".* draws? .*", output) == [
        "You draw a three.",
        "Dizzy draws a card.",
        "You draw a four.",
        "Dizzy draws a card.",
    ]
    assert "Dizzy draws a card.\nDizzy lays down a pair of nines." in output


def test_a_card_that_the_computer_draws_is_not_named_by_last_either(plain):
    output = plain(MISSES, "2", "last")
    assert output.count("Dizzy draws a card.") == 2
    assert not re.search(r"draws? a king|hand: .*king", output)


def test_a_hit_says_who_gives_what_to_whom(plain):
    assert "Dizzy gives you a seven." in plain("play books --deal deal.txt", "7")


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("whale", "whales"),
        ("Do you have any Whales?", "whales"),
        ("6", "whales"),
        ("a starfish", "starfish"),
        ("star fish", "starfish"),
        ("an octopus", "octopuses"),
    ],
)
def test_in_junior_a_card_is_asked_for_by_its_creature_or_its_number(plain, text, asked):
    assert f"You ask for {asked}." in plain(JUNIOR, text)


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("hand", "Your hand: a crab, a starfish, a whale and an octopus."),
        ("turtle", "You have no turtles."),
        ("king", "You have no kings."),
        ("shark", "type its creature, such as crab or whale."),
        ("notes", "Clover: crabs about"),
        ("help", "number: crab 2, seahorse 3, turtle 4, starfish 5, whale 6, jellyfish 7, octopus"),
        ("hint", "Each creature has a number: crab 2, starfish 5, whale 6, octopus 8."),
    ],
)
def test_in_junior_the_replies_call_the_cards_creatures(plain, text, reply):
    assert reply in plain(JUNIOR, text)


@pytest.mark.parametrize("answer", ["starfish", "star fish", "5", "give"])
def test_in_junior_a_card_is_handed_over_by_its_creature(plain, answer):
    output = plain(JUNIOR, "whale", "", answer)
    assert "Do you have any starfish?" in output
    assert "You give Clover a starfish.\nClover lays down a pair of starfish." in output


@pytest.mark.parametrize("command", ["play books", "play junior --rule ranks=13"])
def test_a_game_without_pictures_has_no_creatures(plain, command):
    assert "'whale' is not a card." in plain(f"{command} --deal deal.txt", "whale")


@pytest.mark.parametrize(
    "lines",
    [
        ["page"],
        ["stats"],
        ["history", ""],
        ["history", "1", "review", "skip"],
        ["history", "1", "delete", "no"],
        ["who", ""],
        ["who", "7"],
        ["face", ""],
        ["banana"],
        [""],
    ],
    ids=" ".join,
)
def test_the_menu_is_not_read_again_after_a_command_that_leaves_it_unchanged(plain, lines):
    store_game("books", seed=5)
    output = plain("", *lines)
    assert output.count(MENU_TITLE) == 1
    assert output.count("Choose from the menu") == 2


@pytest.mark.parametrize(
    "lines",
    [
        ["help"],
        ["menu"],
        ["war", "end", "no"],
        ["history", "1", "menu"],
        ["history", "1", "replay", "end", ""],
        ["name", "Mia"],
    ],
    ids=" ".join,
)
def test_the_menu_is_read_again_on_request_after_a_game_or_when_it_changes(plain, lines):
    store_game("books", seed=5)
    assert plain("", *lines).count(MENU_TITLE) == 2
