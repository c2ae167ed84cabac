"""Tests of plain mode's generic table, with every game on it and with Crazy Eights' commands."""

import re
from pathlib import Path

import pytest

from cardtui.app.state import AppState
from cardtui.cli import run
from tests.games.helpers import LAYOUT_GAMES

DEAL = "You: 7C 7H 10H AH 8S 3D\nPlayer 2: 2C 3C 4C\nstock: 7D 9S 5S"


class ObedientUser:
    """A stand-in for standard input that types the first thing that the last prompt offered."""

    def __init__(self, capsys):
        self.capsys = capsys
        self.output = ""

    def isatty(self):
        return False

    def readline(self):
        self.output += self.capsys.readouterr().out
        prompt = self.output.splitlines()[-1]
        if "Play again?" in prompt:
            return "quit\n"
        if "press Enter" in prompt:
            return "\n"
        offer = re.search(r"(?:Type|suit:) (?:a number from )?(.+?)(,| or | to |\.)", prompt)
        return f"{offer[1]}\n"


@pytest.mark.parametrize("name", LAYOUT_GAMES)
@pytest.mark.parametrize("opponents", ["random", "human:Ana,random"])
def test_a_game_is_played_to_its_end_by_typing_what_each_prompt_offers(
    name, opponents, monkeypatch, capsys
):
    user = ObedientUser(capsys)
    monkeypatch.setattr("sys.stdin", user)
    assert run(["--plain", "play", name, "--seed", "1", "--vs", opponents, "--name", "Ben"]) == 0

    (stored,) = AppState().game_store.list_games().games
    assert stored.header.result
    assert re.search(r" wins?[.!]\n", user.output)
    assert not re.search("[♣♦♥♠{}]", user.output)


@pytest.fixture
def eights(plain):
    """Return a function that types some lines into Crazy Eights, with the cards of DEAL."""
    Path("eights.txt").write_text(DEAL)

    def type_lines(*lines, options=""):
        return plain(f"--plain play crazy-eights --deal eights.txt {options}", *lines)

    return type_lines


def test_a_turn_says_the_top_card_the_hand_and_what_can_be_typed(eights):
    assert (
        "Pile: the seven of diamonds is on top.\n"
        "Your hand: seven of clubs; three of diamonds; eight of spades; "
        "seven, ten and ace of hearts.\n"
        "Your turn. Play a diamond, a seven or an eight. "
        "Type seven of clubs, three of diamonds, eight of spades, seven of hearts or draw.\n"
    ) in eights()


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        (["7h"], "You play the seven of hearts."),
        (["7♥"], "You play the seven of hearts."),
        (["Play the Seven of Hearts!"], "You play the seven of hearts."),
        (["a three"], "You play the three of diamonds."),
        (["3"], "You play the three of diamonds."),
        (["8s hearts"], "You play the eight of spades. The suit is hearts."),
        (["8s change to hearts"], "You play the eight of spades. The suit is hearts."),
        (["eight of hearts"], "You do not have the eight of hearts."),
        (["eight", "c"], "You play the eight of spades. The suit is clubs."),
        (["8", "back"], "You keep that card."),
        (["draw a card", "p"], "You pass."),
        (["7"], "Which seven: clubs or hearts?"),
        (["7", "hearts"], "You play the seven of hearts."),
        (["I'll play the 7 of hearts please"], "You play the seven of hearts."),
        (["a"], "You cannot play the ace of hearts now. Type seven of clubs"),
        (["7s"], "You do not have the seven of spades."),
        (["king"], "You have no kings."),
        (["pass"], "That is not a move now. Type seven of clubs"),
        (["table"], "You have 6 cards.\nDizzy has 3 cards.\nStock: 42 cards.\n"),
        (["hint"], "Play the seven of hearts. You have more hearts to play after it."),
        (["d", "undo", "table"], "You have 6 cards."),
    ],
)
def test_a_typed_line_gets_its_move_or_its_reply(eights, lines, reply):
    assert reply in eights(*lines)


def test_at_one_keyboard_a_hand_stays_up_after_a_draw_and_is_hidden_when_the_turn_ends(eights):
    output = eights("", "draw", "pass", "", options="--vs human:Ana --name Ben")
    bens_turn, after_bens_turn = output.split("\n" * 100)[:2]
    assert bens_turn.count("Pass the keyboard") == 1
    assert "You draw the nine of spades." in bens_turn
    assert "Ben draws a card." in after_bens_turn
    assert "nine of spades" not in after_bens_turn


def test_old_maid_skips_the_top_card_and_ends_with_the_places(plain):
    Path("maid.txt").write_text("2C 5C 5D\nQH\n2D")
    output = plain("--plain play old-maid --deal maid.txt --vs random,random", "one")
    assert "Take a card from Puddle. Type 1." in output
    assert "on top" not in output
    assert "1st Puddle (safe). 2nd You (safe). 3rd Dizzy (Old Maid)." in output


def test_at_one_keyboard_only_the_taker_is_told_the_card_before_the_screen_is_cleared(plain):
    Path("maid.txt").write_text("2C 3C\n2D 4D\n3H 4H QH")
    command = "--plain play old-maid --deal maid.txt --vs human:Ana,random --name Ben --seed 1"
    bens_turn, anas_turn = plain(command, "", "1", "", "").split("\n" * 100)[:2]
    assert re.search(r"You take the \w+ of hearts from Dizzy", bens_turn)
    assert "Ben takes a card from Dizzy." in anas_turn
    assert "You take" not in anas_turn
