"""Which asks a review marks as mistakes, and what the review says about them."""

import pytest

from cardtui import play, replay
from cardtui.core.cards import Rank
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import MAX_NAME_LENGTH
from cardtui.games.gofish import Ask
from cardtui.games.gofish.bots.review import review_game
from tests.games.gofish.bots.helpers import PLAYER_NAMES, random_game, staged_game

# A deal and four asks in pairs, after which seat 0 holds 2 3 7 9 Q and seat 1 has shown a seven.
SEVEN_IS_SURE_HIT = "2 9 Q\n7 K Q J\npond: 3 4 7 6 5", "2 7 9 K"


def review_of(deal, asks, variant="pairs"):
    return review_game(replay(staged_game(deal, asks, variant)), PLAYER_NAMES)


def review_third_ask(asks):
    """Continue the SEVEN_IS_SURE_HIT game with more asks, and review seat 0's third ask."""
    deal, earlier_asks = SEVEN_IS_SURE_HIT
    return review_of(deal, f"{earlier_asks} {asks}").asks[2]


def test_a_missed_sure_hit_is_marked_and_explained():
    reviewed = review_third_ask("3")
    assert (reviewed.number, reviewed.verdict, reviewed.hit) == (3, "missed-sure-hit", False)
    assert reviewed.best_ask == Ask(1, Rank.SEVEN)
    assert reviewed.explanation == (
        "Better to ask for sevens. Computer asked for sevens two turns ago and still has one."
    )


def test_a_sure_hit_taken_later_in_the_turn_was_not_missed():
    assert review_third_ask("Q 7").verdict == "fine"
    assert review_third_ask("Q 3").verdict == "missed-sure-hit"


@pytest.mark.parametrize("rank", ["7", "K"])
def test_either_of_two_sure_hits_is_fine(rank):
    holder = 2 if rank == "K" else 1
    record = staged_game("2 7 K\n7 J\nK A\npond: 3 4 5", f"1:2 2:7 1:K {holder}:{rank}")
    reviewed = review_game(replay(record), PLAYER_NAMES).asks[-1]
    assert (reviewed.verdict, reviewed.chance, reviewed.hit) == ("fine", 1, True)


def test_asking_again_for_a_rank_just_denied_is_clearly_worse():
    reviewed = review_of("2 9\nK Q J 8 6 5\npond: 3 Q", "2 K 2").asks[1]
    assert (reviewed.verdict, reviewed.chance) == ("better-ask", 0)
    assert reviewed.best_ask.rank.plural in reviewed.explanation
    assert "yours was sure to miss" in reviewed.explanation


def test_in_books_a_single_card_is_a_worse_ask_than_three():
    reviewed = review_of("2 K K K\n3 4 5 6", "2", "books").asks[0]
    assert reviewed.explanation == (
        "Better to ask for kings. You held three of them, so they were closer to a book."
    )


@pytest.mark.parametrize("rank", ["2", "9", "K"])
def test_a_tie_is_no_mistake(rank):
    assert review_of("2 9 K\n3 4 5", rank).asks[0].verdict == "fine"


def test_trying_again_does_not_give_the_answer_away():
    reviewed = review_third_ask("3")
    assert reviewed.judge_retry(Ask(1, Rank.SEVEN))[0]
    for ask in set(reviewed.view.legal) - {reviewed.best_ask}:
        is_good, reply = reviewed.judge_retry(ask)
        assert not is_good
        assert "seven" not in reply


@pytest.mark.parametrize(("variant", "seats"), [("pairs", 2), ("books", 2), ("books", 4)])
def test_the_experts_own_asks_are_never_marked(variant, seats):
    for seed in range(8):
        record = play(variant, ["expert", *["memory"] * (seats - 1)], seed=seed)
        assert {
            reviewed.verdict for reviewed in review_game(replay(record), PLAYER_NAMES).asks
        } == {"fine"}


def test_a_review_agrees_with_the_record_of_any_game():
    player_names = PlayerNames(
        tuple(letter * MAX_NAME_LENGTH for letter in "ABCDEF"), viewer_seat=0
    )
    for seed in range(25):
        record = random_game(seed, ["random", "forgetful"])
        review = review_game(replay(record), player_names)
        assert (len(review.asks), review.hits) == (record.totals.asks[0], record.totals.hits[0])
        assert len(review.scores) == record.result.length
        assert review.scores[-1:] in ((), (record.result.scores,))
        own_score, *other_scores = record.result.scores
        assert review.final_lead == own_score - max(other_scores)
        for reviewed in review.asks:
            assert len(reviewed.explanation) <= 150
            assert reviewed.judge_retry(reviewed.best_ask)[0]
            assert reviewed.verdict == "fine" or not reviewed.judge_retry(reviewed.ask)[0]


def test_the_summary_tells_skill_from_luck():
    deal, asks = SEVEN_IS_SURE_HIT
    assert review_of(deal, f"{asks} 3").summary == (
        "Skill: 1 of 3 asks could have been better (1 sure hit missed).",
        "Luck: average. You got 0 hits. The average is 0.8.",
    )


def test_a_mistake_names_the_card_asked_for_and_only_its_answer_names_the_better_card():
    deal, asks = SEVEN_IS_SURE_HIT
    (mistake,) = review_of(deal, f"{asks} 3").mistakes
    assert mistake.headline == "Ask #3, for threes: there was a sure hit."
    assert mistake.headline_with_answer == "Ask #3, for threes: there was a sure hit (sevens)."


def test_with_several_opponents_the_answer_says_whom_to_ask():
    record = staged_game("2 7 K\n7 J\nK A\npond: 3 4 5 6", "1:2 2:7 1:K 1:2")
    (mistake,) = review_game(replay(record), PLAYER_NAMES).mistakes
    best_ask = mistake.first_ask.best_ask
    holder = PLAYER_NAMES.by_seat[best_ask.target]
    assert f"({best_ask.rank.plural} from {holder})" in mistake.headline_with_answer


def test_only_a_faultless_game_without_help_deserves_praise():
    frames = list(replay(play("pairs", ["expert", "memory"], seed=1)))
    assert review_game(frames, PLAYER_NAMES).deserves_praise

    assisted_review = review_game(frames, PLAYER_NAMES, is_assisted=True)
    assert not assisted_review.deserves_praise
    assert assisted_review.summary[0].startswith("Skill (assisted): no mistakes")
    assert not review_of("2 9\n3 4", "").deserves_praise


def test_a_game_with_no_asks_has_an_empty_review():
    review = review_of("2 9\n3 4", "")
    assert (review.asks, review.scores, review.hits) == ((), (), 0)
    assert "no asks" in review.summary[0]


def test_repeats_of_one_mistake_are_grouped_and_the_costliest_comes_first():
    review = review_of("2 9 K K K\n3 4 5 6\npond: J Q J Q 8 8", "2 3 9 4 2 5", "books")
    (mistake,) = review.mistakes
    assert mistake.headline == "Ask #1, for twos: there was a better ask, here and 2 more times."
    mistakes = review_game(replay(play("books", seed=5)), PLAYER_NAMES).mistakes
    costs = [mistake.cost for mistake in mistakes]
    assert len(set(costs)) > 1
    assert costs == sorted(costs, reverse=True)
