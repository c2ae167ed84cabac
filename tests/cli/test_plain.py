import io
import re

import pytest

from cardtui import Rank
from cardtui.cli import run
from cardtui.club.club import Club
from cardtui.games.gofish.thinking.advice import Coach, Note
from tests.table.helpers import store

DEAL = "You: 7C 10H JD AS\nComputer: 7S 10C JS AD 2D 3D\npond: 9C 8C"
RANKS = "2 3 4 5 6 7 8 9 10 j q k a"


@pytest.fixture
def plain(monkeypatch, capsys, tmp_path):
    """Run a command with these lines typed, and return what it printed."""
    (tmp_path / "deal.txt").write_text(DEAL)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("cardtui.table.lineup.fresh_seed", lambda: 100)

    def typed(command, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert run(command.split()) == 0
        output = capsys.readouterr().out
        assert "\x1b" not in output
        assert not re.search("[♣♦♥♠]", output)
        return output

    return typed


@pytest.mark.parametrize(
    ("word", "ranks"),
    [("7", "sevens"), ("10", "tens"), ("t", "tens"), ("Jacks", "jacks"), (" ACE ", "aces")],
)
def test_a_rank_is_understood_however_it_is_typed(plain, word, ranks):
    assert f"You ask for {ranks}." in plain("play books --deal deal.txt", word)


def test_cards_are_told_in_words(plain):
    output = plain("play books --deal deal.txt", "7", "hand")
    assert "Computer gives you the seven of spades." in output
    assert "Your hand: seven of clubs, seven of spades, ten of hearts," in output


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        ("k", "You hold no kings."),
        ("banana", "'banana' is not a rank."),
        ("I can't", "is not a rank."),
        ("give me a card", "is not a rank."),
        ("score", "Computer has 6 cards and 0 books."),
        ("help", "Collect books"),
        ("hint", "Ask for "),
        ("notes", "Computer: twos about"),
        ("undo", "nothing to undo"),
        ("quit", "Goodbye."),
    ],
)
def test_every_word_gets_an_answer_and_makes_no_move(plain, word, answer):
    output = plain("play books --deal deal.txt", word)
    assert answer in output
    assert "You ask" not in output


def test_notes_never_round_an_estimate_to_a_certainty(plain, monkeypatch):
    guesses = [Note(1, Rank.TWO, "unknown", 0, 0.005), Note(1, Rank.ACE, "unknown", 0, 0.995)]
    monkeypatch.setattr(Coach, "notes", lambda self, view: guesses)
    assert "twos under 5%, aces over 95%." in plain("play books --deal deal.txt", "notes")


def test_the_whole_of_pairs_is_played_from_the_menu_through_the_toss_into_a_second_game(plain):
    output = plain("", "pairs", "heads", "me", *RANKS.split() * 60, "yes")
    assert "Call the coin" in output
    assert "Play again?" in output
    assert output.count("Go Fish: Pairs, deal") == 2


def test_war_is_played_a_round_at_a_time_to_the_next_war_and_to_the_end(plain):
    output = plain("play war --seed 3", "", "war", "end")
    prompts = output.split("Enter to turn a card")
    assert "Round 1." in prompts[1]
    assert "Round 2." not in prompts[1]
    assert prompts[2].count("A tie: WAR!") == 1
    assert "Play again?" in prompts[3]
    assert prompts[3].count("Round ") == 1


def test_all_tells_every_round_of_war(plain):
    assert plain("play war-classic --seed 3 --rule rounds=20", "all").count("Round ") == 20


def test_resume_and_undo(plain):
    plain("play books --deal deal.txt", "7", "10")
    output = plain("resume", "undo")
    assert "Where you left off:" in output
    assert output.rsplit("Your hand: ", 1)[1].startswith(
        "seven of clubs, seven of spades, ten of hearts, jack"
    )


@pytest.mark.parametrize("lines", [["2 heron"], ["ask Heron for twos"], ["2", "2"], ["2", "her"]])
def test_with_several_opponents_you_say_whom(plain, lines, tmp_path):
    (tmp_path / "three.txt").write_text("2C\n3C\n4C")
    assert "You ask Heron for twos." in plain(
        "play books --deal three.txt --vs random,random", *lines
    )


def test_pass_and_play_scrolls_one_persons_cards_away_before_the_next_sits_down(plain):
    output = plain(
        "play books --deal deal.txt --name Ben --vs human:Ana", "", "7", "7", "", "2", ""
    )
    _, ben, ana, ben_again = output.split("Pass the keyboard to ")
    assert ben.endswith("\n" * 100)
    assert "nine of clubs" in ben
    assert "nine of clubs" not in ana
    assert "eight of clubs" not in ben_again
    assert "Since your last turn:" in ben_again
    assert "Ana asks for twos." in ben_again


def test_a_stray_word_at_the_hand_over_shows_no_cards(plain):
    assert "Your hand" not in plain("play books --vs human:Ana", "7", "help")


def test_a_game_is_set_up_saved_and_started_from_the_menu(plain):
    output = plain(
        "", "setup", "books", "vs expert, memory", "hand-size=20", "refill one", "save Gran", "menu"
    )
    assert "3 hands of 20 need 60 cards" in output
    assert "An empty hand draws one new card." in plain("", "gran", "help")
    assert Club().settings.values.saved["Gran"].vs == ("expert", "memory")


def test_a_replay_with_nobody_typing_prints_the_whole_game(plain):
    record = store("books")
    output = plain(f"replay {Club().history.path(record.id)}")
    assert len(re.findall("asks? for", output)) == record.result.length


def test_history_leads_to_a_text_review(plain):
    record = store("books", seed=5)
    output = plain("", "history", "1", "review", *[""] * 60)
    assert output.count("You asked for") == record.totals.asks[0]
    assert "Try again" in output


def test_ascii_mode_spells_a_name_in_ascii(plain):
    assert plain("play books --ascii --name Zoë --vs human:花").isascii()


@pytest.mark.parametrize(
    "typed",
    [
        "Do you have any sevens?",
        "give me your 7s",
        "I'll take your sevens",
        "what about 7s",
        "a seven",
        "7's",
        "Got any 7’s, please?",
        "７",
        "7♣",
    ],
)
def test_an_ask_is_understood_as_people_say_it(plain, typed):
    assert "You ask for sevens." in plain("play books --deal deal.txt", typed)


@pytest.mark.parametrize(
    ("typed", "asked"),
    [
        ("Jack, do you have any twos?", "Jack for twos"),
        ("May, give me a jack", "May for jacks"),
        ("ask Jack for an ace", "Jack for aces"),
        ("a may", "May for aces"),
    ],
)
def test_a_name_may_be_a_rank_or_an_ordinary_word(plain, tmp_path, typed, asked):
    (tmp_path / "three.txt").write_text("2C JC AC\n3C\n4C")
    output = plain("play books --deal three.txt --vs human:Jack --vs human:May", "", typed)
    assert f"You ask {asked}." in output


def test_two_ranks_at_once_make_no_ask(plain):
    output = plain("play books --deal deal.txt", "sevens or tens")
    assert "more than one rank" in output
    assert "You ask" not in output
