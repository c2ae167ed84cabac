"""Which asks a review marks, and what it says."""

import pytest

from cardtui import play, replay
from cardtui.core.cards import Rank
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import MAX_NAME_LENGTH
from cardtui.games.gofish import Ask
from cardtui.games.gofish.bots.review import review_game
from tests.games.gofish.bots.tables import CAST, any_game, staged

# After these asks in `pairs`, you hold 2 3 7 9 Q and Computer has shown a seven.
SEVEN_ON_OFFER = "2 9 Q\n7 K Q J\npond: 3 4 7 6 5", "2 7 9 K"


def reviewed(deal, asks, game="pairs"):
    return review_game(replay(staged(deal, asks, game)), CAST)


def then(asks):
    deal, so_far = SEVEN_ON_OFFER
    return reviewed(deal, f"{so_far} {asks}").asks[2]


def test_a_missed_sure_hit_is_marked_and_explained():
    moment = then("3")
    assert (moment.number, moment.verdict, moment.hit) == (3, "missed-sure-hit", False)
    assert moment.best_ask == Ask(1, Rank.SEVEN)
    assert moment.explanation == (
        "Better to ask for sevens. Computer asked for sevens two turns ago and still has one."
    )


def test_a_sure_hit_taken_later_in_the_turn_was_not_missed():
    assert then("Q 7").verdict == "fine"
    assert then("Q 3").verdict == "missed-sure-hit"


@pytest.mark.parametrize("rank", ["7", "K"])
def test_either_of_two_sure_hits_is_fine(rank):
    record = staged("2 7 K\n7 J\nK A\npond: 3 4 5", f"1:2 2:7 1:K {1 + (rank == 'K')}:{rank}")
    moment = review_game(replay(record), CAST).asks[-1]
    assert (moment.verdict, moment.chance, moment.hit) == ("fine", 1, True)


def test_asking_again_for_a_rank_just_denied_is_clearly_worse():
    moment = reviewed("2 9\nK Q J 8 6 5\npond: 3 Q", "2 K 2").asks[1]
    assert (moment.verdict, moment.chance) == ("better-ask", 0)
    assert moment.best_ask.rank.plural in moment.explanation
    assert "yours was sure to miss" in moment.explanation


def test_in_books_a_single_card_is_a_worse_ask_than_three():
    moment = reviewed("2 K K K\n3 4 5 6", "2", "books").asks[0]
    assert moment.explanation == (
        "Better to ask for kings. You held three of them, so they were closer to a book."
    )


@pytest.mark.parametrize("rank", ["2", "9", "K"])
def test_a_tie_is_no_mistake(rank):
    assert reviewed("2 9 K\n3 4 5", rank).asks[0].verdict == "fine"


def test_trying_again_does_not_give_the_answer_away():
    moment = then("3")
    assert moment.judge_retry(Ask(1, Rank.SEVEN))[0]
    for ask in set(moment.view.legal) - {moment.best_ask}:
        right, reply = moment.judge_retry(ask)
        assert not right
        assert "seven" not in reply


@pytest.mark.parametrize(("game", "seats"), [("pairs", 2), ("books", 2), ("books", 4)])
def test_the_experts_own_asks_are_never_marked(game, seats):
    for seed in range(8):
        record = play(game, ["expert", *["memory"] * (seats - 1)], seed=seed)
        assert {moment.verdict for moment in review_game(replay(record), CAST).asks} == {"fine"}


def test_a_review_agrees_with_the_record_of_any_game():
    player_names = PlayerNames(
        tuple(letter * MAX_NAME_LENGTH for letter in "ABCDEF"), viewer_seat=0
    )
    for seed in range(25):
        record = any_game(seed, ["random", "forgetful"])
        found = review_game(replay(record), player_names)
        assert (len(found.asks), found.hits) == (record.totals.asks[0], record.totals.hits[0])
        assert len(found.scores) == record.result.length
        assert found.scores[-1:] in ((), (record.result.scores,))
        for moment in found.asks:
            assert len(moment.explanation) <= 150
            assert moment.judge_retry(moment.best_ask)[0]
            assert moment.verdict == "fine" or not moment.judge_retry(moment.ask)[0]


def test_the_summary_tells_skill_from_luck():
    deal, asks = SEVEN_ON_OFFER
    assert reviewed(deal, f"{asks} 3").summary == (
        "Skill: 1 of 3 asks could have been better (1 sure hit missed).",
        "Luck: 0 hits against 0.8 expected, which is about usual.",
    )


def test_a_game_with_no_asks_has_an_empty_review():
    found = reviewed("2 9\n3 4", "")
    assert (found.asks, found.scores, found.hits) == ((), (), 0)
    assert "no asks" in found.summary[0]


def test_repeats_of_one_mistake_are_one_lesson_and_the_costliest_comes_first():
    found = reviewed("2 9 K K K\n3 4 5 6\npond: J Q J Q 8 8", "2 3 9 4 2 5", "books")
    (lesson,) = found.mistakes
    assert lesson.headline == "Asks 1, 2 and 3: passed up the same better ask."
    lessons = review_game(replay(play("books", seed=5)), CAST).mistakes
    costs = [lesson.cost for lesson in lessons]
    assert len(set(costs)) > 1
    assert costs == sorted(costs, reverse=True)
