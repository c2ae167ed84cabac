"""Which ask a hint recommends, and the reason that the hint gives."""

from random import Random

import pytest

from cardtui import play, replay
from cardtui.app.state import AppState
from cardtui.core.cards import RANK_BY_LABEL, Rank
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import MAX_NAME_LENGTH
from cardtui.games.gofish import Ask, Asked
from cardtui.games.gofish.bots.coach import Coach, describe_chance
from cardtui.games.gofish.bots.expert import ExpertBot
from cardtui.session.lobby.game_config import GameConfig
from tests.games.gofish.bots.helpers import (
    PLAYER_NAMES,
    hint_for,
    observe_game,
    random_game,
    staged_game,
)
from tests.session.helpers import next_decision

HALF_DECK = " ".join(f"{rank.label} {rank.label}" for rank in Rank)


@pytest.mark.parametrize(
    ("deal", "asks", "variant", "rank", "reason"),
    [
        (
            "2 9\n7 K Q\npond: 3 4 7 6", "2 7 9 K", "pairs", Rank.SEVEN,
            "Computer asked for sevens two turns ago and still has one.",
        ),
        (
            "2 9 7\n7 K Q\npond: 3 4 7 6", "2 7 K 9 Q", "books", Rank.SEVEN,
            "Computer was given sevens two turns ago and still has two.",
        ),
        (
            "2 9\n8 K Q\npond: 3 8 4 8 5", "2 8 K 9 Q", "books", Rank.EIGHT,
            "Computer fished up an eight two turns ago and still has two.",
        ),
        (
            f"{HALF_DECK}\n{HALF_DECK}", "", "books", Rank.TWO,
            "Count the cards that are left: Computer must have a two.",
        ),
        (
            "K K K\n3 4 5 6 7", "", "books", Rank.KING,
            "One more king makes a book; the chance Computer has it is about 10%.",
        ),
        (
            "2 K K K\n3 4 5 6 7", "", "books", Rank.KING,
            "Twos are likelier to hit (about 30%), "
            "but you do better to keep your single two secret.",
        ),
    ],
)  # fmt: skip
def test_a_hint_says_why(deal, asks, variant, rank, reason):
    hint = hint_for(staged_game(deal, asks, variant))
    assert (hint.ask, hint.reason) == (Ask(1, rank), reason)


def test_under_give_one_a_hint_tells_of_the_one_card_that_was_given():
    hint = hint_for(staged_game("2 9 7\n7 K Q\npond: 3 4 7 6", "2 7 K 9 Q", give="one"))
    assert hint.reason == "Computer was given a seven two turns ago and still has two."


def test_a_hint_that_passes_over_a_likelier_ask_says_what_outweighed_it():
    app_state = AppState()
    client = app_state.start_game(GameConfig("books", ("expert",)), seed=7)
    for label in ("10", "3", "3", "10", "10", "J", "8"):
        next_decision(client)
        client.play(Ask(1, RANK_BY_LABEL[label]))
    view = next_decision(client)
    hint = client.coach(Coach).hint(view, client.player_names)
    assert (hint.ask.rank, hint.reason) == (
        Rank.THREE,
        "Fours are likelier to hit (about 40%), but you do better to keep your single four secret.",
    )


def test_a_hint_never_passes_over_a_sure_hit_that_the_expert_would_save():
    record = staged_game("2 K K K\n7 Q J\npond: 3 4 7 5", "2 7 3 Q")
    expert = ExpertBot()
    assert expert.choose(observe_game(expert, record), Random(0)).rank == Rank.KING
    assert hint_for(record).ask.rank == Rank.SEVEN


def test_every_hint_is_a_legal_ask_and_one_short_sentence_about_it():
    player_names = PlayerNames(
        tuple(letter * MAX_NAME_LENGTH for letter in "ABCDEF"), viewer_seat=0
    )
    for seed in range(25):
        coach = Coach()
        for event, view in replay(random_game(seed, ["random", "memory"])):
            if isinstance(event, Asked) and event.seat == 0:
                hint = coach.hint(view, player_names)
                assert hint.ask in view.legal
                assert hint.ask.rank.word in hint.reason or "are likelier" in hint.reason
                assert hint.reason.index(".") == len(hint.reason) - 1 < 100
            coach.observe(event)


@pytest.mark.parametrize(("rule", "has_warning"), [("again", True), ("pass", False)])
def test_a_hint_warns_of_showing_a_lucky_card_only_if_it_would_be_shown(rule, has_warning):
    reasons = []
    for seed in range(40):
        coach = Coach()
        record = play("books", ["random", "memory"], seed=seed, rules={"lucky-draw": rule})
        for event, view in replay(record):
            if isinstance(event, Asked) and event.seat == 0:
                reasons.append(coach.hint(view, PLAYER_NAMES).reason)
            coach.observe(event)
    assert any("have to show it" in reason for reason in reasons) == has_warning


def test_an_estimate_is_never_rounded_to_a_certainty():
    assert [describe_chance(chance) for chance in (0.01, 0.43, 0.99)] == [
        "under 5%",
        "about 45%",
        "over 95%",
    ]
