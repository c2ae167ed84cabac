"""Tests of what each of plain mode's prompts replies to "help"."""

import re

import pytest

from tests.net.programs import guest, host
from tests.session.helpers import store_game

# For each prompt, a command and the lines of input that lead to the prompt.
PROMPTS = {
    "menu": [""],
    "who": ["", "who"],
    "face": ["", "face"],
    "game to set up": ["", "setup"],
    "go fish set-up": ["", "setup", "books"],
    "war set-up": ["", "setup", "war"],
    "history": ["", "history"],
    "past game": ["", "history", "1"],
    "delete": ["", "history", "1", "delete"],
    "replay": ["", "history", "1", "replay"],
    "review": ["", "history", "1", "review"],
    "coin": ["play pairs"],
    "who starts": ["play pairs --seed 1", "tails"],
    "ask": ["play books"],
    "ask whom": ["play books --deal three.txt --vs random,random", "2"],
    "junior": ["play junior"],
    "draw": ["play books --hands-on --deal miss.txt", "5"],
    "answer": ["play books --hands-on --deal miss.txt", "5", ""],
    "pass the keyboard": ["play books --vs human:Ana"],
    "war": ["play war"],
    "classic war": ["play war-classic --vs human:Ana,computer"],
    "play again": ["play war", "end"],
}


@pytest.mark.parametrize("prompt", PROMPTS)
def test_every_prompt_answers_help_and_shows_no_placeholder(plain, tmp_path, prompt):
    (tmp_path / "three.txt").write_text("2C\n3C\n4C")
    (tmp_path / "miss.txt").write_text("2C 5C\n2H\npond: 3C")
    store_game("books", seed=5)

    output = plain(*PROMPTS[prompt], "help")
    assert output.count("\n") > plain(*PROMPTS[prompt]).count("\n")
    assert not re.search("[{}]|%s", output)


@pytest.mark.parametrize("word", ["help", "banana"])
def test_wars_help_lists_the_commands_that_work_in_this_game(plain, word):
    output = plain("play war", word)
    assert "also type score, xray (the linked lists), steps (their last changes), help," in output
    assert "a person's name" not in output


def test_help_shows_no_placeholder_to_a_host_or_a_guest():
    with host("war") as ben, guest(ben.link, "Ana") as ana:
        ben.type("help")
        ben.wait_for_output("To stop hosting")
        ben.type("begin")
        for program in (ben, ana):
            program.wait_for_output("Enter to turn")
            program.type("help")
            program.wait_for_output("You can also type score, help, menu or quit.")
            assert not re.search("[{}]|%s", program.text)
