"""The public Python API: its exported names, its doctests, and the arguments of `play`."""

import doctest
import subprocess
import sys
import warnings
from importlib import import_module
from pathlib import Path

import pytest

import cardtui
from cardtui.games import gofish, war

EXPORTS = {
    cardtui: "Card IllegalMove Node Pile Rank Record RecordError Suit level new_game play replay",
    gofish: "Ask Asked Bot Call Choose Dealt Drew DrewHidden DrewLucky Ended Event Gave Laid "
    "Missed Rules Tossed TurnBegan View",
    war: "Dealt Ended Event LaidDown RanOut RanShort Reshuffled Returned Rounds Rules Tied Took "
    "Turned View",
}


@pytest.mark.parametrize("module", EXPORTS)
def test_the_public_names_are_exactly_these(module):
    assert sorted(module.__all__) == EXPORTS[module].split()
    assert all(hasattr(module, name) for name in module.__all__)


def test_importing_the_api_does_not_import_textual():
    code = "import sys, cardtui, cardtui.games.gofish, cardtui.games.war; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "cardtui.api" in loaded
    assert "textual" not in loaded


@pytest.mark.parametrize("name", ["api", "core.cards", "core.pile"])
def test_the_examples_in_docstrings_are_true(name):
    failed, tried = doctest.testmod(import_module(f"cardtui.{name}"))
    assert tried
    assert not failed


def test_play_takes_levels_and_rules_in_either_form():
    by_name = cardtui.play("books", ["memory", "random"], seed=3, rules={"hand-size": 4})
    by_value = cardtui.play("books", ["memory", "random"], seed=3, rules=gofish.Rules(hand_size=4))
    assert by_name == by_value
    assert [seat.player for seat in by_name.seats] == ["memory", "random"]


@pytest.mark.parametrize(
    ("variant_name", "options", "message"),
    [
        ("snap", {}, "no game 'snap'"),
        ("war", {"bots": ["random", "random"]}, "takes no bots"),
        ("books", {"bots": ["random"]}, "2 to 6 players"),
        ("books", {"bots": "random"}, "as a list"),
        ("books", {"bots": ["random", "genius"]}, "no player 'genius'"),
        ("books", {"bots": ["random", object()]}, "not an instance"),
        ("books", {"rules": {"deck": 26}}, "no rule 'deck'"),
        ("books", {"deal": [["AH"], ["KS"]]}, "as a Path, or as text"),
        ("books", {"deal": Path("nowhere.txt")}, "check the path"),
        ("books", {"rules": ["hand-size=5"]}, "as a dict"),
        ("books", {"bots": 2}, "as a list"),
        (None, {}, "no game 'None'"),
        ("books", {"seed": 2**70}, "seed"),
        ("books", {"deal": "AH XX\nKS"}, "'XX' is no card"),
    ],
)
def test_play_refuses_a_bad_argument(variant_name, options, message):
    with pytest.raises(ValueError, match=message):
        cardtui.play(variant_name, **options)


def test_play_raises_illegal_move_for_an_illegal_ask():
    class AsksItself:
        def choose(self, view, rng):
            return gofish.Ask(view.seat, view.hand[0].rank)

    with pytest.raises(cardtui.IllegalMove, match="cannot ask seat 0"):
        cardtui.play("books", [AsksItself, "random"])


def test_play_passes_on_a_bots_exception_with_its_cause():
    class Broken:
        def choose(self, view, rng):
            raise LookupError("lost") from KeyError("map")

    with pytest.raises(LookupError, match="lost") as caught:
        cardtui.play("books", [Broken, "random"])
    assert isinstance(caught.value.__cause__, KeyError)


def test_replay_refuses_a_seat_that_is_not_in_the_game():
    with pytest.raises(ValueError, match="no seat 2"):
        cardtui.replay(cardtui.play("books"), 2)


def test_play_reads_a_deal_from_a_path(tmp_path):
    (tmp_path / "deal.txt").write_text("Computer: KS\nYou: AH", encoding="utf-16")
    assert cardtui.play("war", deal=tmp_path / "deal.txt").result.winners == (0,)


def test_a_whole_set_of_rules_that_undoes_the_preset_gets_a_warning():
    with pytest.warns(UserWarning, match="whole set.*set-size=4.*dict"):
        record = cardtui.play("pairs", rules=gofish.Rules(hand_size=5))
    with warnings.catch_warnings(action="error"):
        cardtui.play("books", rules=record.rules)
        cardtui.play("pairs", rules=cardtui.play("pairs", rules={"hand-size": 5}).rules)
