"""What the coach calls certain is true, and the coach's estimates are about right."""

from collections import Counter
from statistics import fmean

import pytest

from cardtui import play, replay
from cardtui.core.cards import Rank
from cardtui.games.gofish import Asked
from cardtui.games.gofish.bots.coach import Coach
from cardtui.games.gofish.bots.knowledge import Knowledge
from tests.games.gofish.bots.helpers import notes_for, observe_game, random_game, staged_game


def frames_with_real_hands(record, seat):
    """Yield each of a seat's frames, with a count by rank of what every hand really holds."""
    replays = [replay(record, viewer) for viewer in range(len(record.seats))]
    for frames in zip(*replays, strict=True):
        hands = [Counter(card.rank for card in view.hand) for _, view in frames]
        yield frames[seat], hands


def check_certainties(record, seat):
    """Assert that whatever the coach tells a seat is certain is true, in every frame of a game."""
    coach = Coach()
    for (event, view), hands in frames_with_real_hands(record, seat):
        if isinstance(event, Asked) and event.seat == seat:
            for option in coach.options(view):
                is_hit = hands[option.ask.target][option.ask.rank] > 0
                if is_hit:
                    assert option.chance > 0
                else:
                    assert option.chance < 1
        coach.observe(event)
        for note in coach.notes(view):
            real_count = hands[note.target][note.rank]
            assert note.at_least <= real_count
            assert note.known != "none" or not real_count
            assert (note.known == "has") == (note.at_least > 0) == (note.chance == 1)
            assert (note.known == "none") == (note.chance == 0)
            assert 0 <= note.chance <= 1


@pytest.mark.parametrize("first_seed", range(0, 30, 15))
def test_what_is_called_certain_is_true_in_every_frame_of_any_game(first_seed):
    for seed in range(first_seed, first_seed + 15):
        record = random_game(seed)
        check_certainties(record, seed % len(record.seats))


@pytest.mark.parametrize("end", ["sets", "pond"])
def test_what_is_called_certain_is_true_of_books_under_give_one(end):
    for seed in range(30, 42):
        record = random_game(seed, **{"give": "one", "set-size": 4, "end": end})
        check_certainties(record, seed % len(record.seats))


@pytest.mark.parametrize(
    ("variant", "give", "known"),
    [("books", "all", "none"), ("books", "one", "unknown"), ("pairs", "one", "none")],
)
def test_a_seat_that_has_given_may_hold_more_only_in_books_under_give_one(variant, give, known):
    notes = notes_for(staged_game("7 2\n7 Q J", "7", variant, give=give))
    assert notes[1, Rank.SEVEN].known == known


def test_a_miss_rules_a_rank_out_until_that_seat_draws():
    deal = "7 7 2\nK Q J\npond: 3 4"
    assert notes_for(staged_game(deal, "7"))[1, Rank.SEVEN].known == "none"
    later = notes_for(staged_game(deal, "7 K"))
    assert later[1, Rank.SEVEN].known == "unknown"
    assert later[1, Rank.SEVEN].chance < later[1, Rank.NINE].chance / 3


def test_a_drawn_card_that_goes_straight_down_leaves_the_rank_ruled_out():
    notes = notes_for(staged_game("7 2\nK Q J\npond: 3 Q", "7 K", "pairs"))
    assert notes[1, Rank.SEVEN].known == "none"


def test_cards_that_changed_hands_are_counted():
    note = notes_for(staged_game("7 7 2\n7 Q J\npond: 3 4", "2 7"))[1, Rank.SEVEN]
    assert (note.known, note.at_least) == ("has", 3)


def test_with_a_dry_pond_one_opponent_holds_all_the_rest():
    half = " ".join(f"{rank.label} {rank.label}" for rank in Rank)
    notes = notes_for(staged_game(f"{half}\n{half}"))
    assert [(note.known, note.at_least) for note in notes.values()] == [("has", 2)] * 13


def test_notes_cover_each_other_seat_and_each_rank_still_in_play():
    notes = notes_for(staged_game("7 7 7 7 2\nK Q\nA 3"))
    assert set(notes) == {(seat, rank) for seat in (1, 2) for rank in Rank if rank != Rank.SEVEN}


@pytest.mark.parametrize("variant", ["pairs", "books"])
def test_a_player_who_remembers_is_judged_more_attentive_than_one_who_guesses(variant):
    def attention(level, seed):
        knowledge = Knowledge()
        observe_game(knowledge, play(variant, ["random", level], seed=seed))
        return knowledge.hands[1].attention

    assert fmean(attention("random", seed) for seed in range(15)) < 0.4
    assert fmean(attention("memory", seed) for seed in range(15)) > 0.6


@pytest.mark.parametrize("variant", ["pairs", "books", "junior"])
def test_estimated_chances_come_true_about_that_often(variant):
    errors_by_is_likely = {True: [], False: []}
    for seed in range(20):
        coach = Coach()
        opponent = "memory" if seed % 2 else "random"
        record = play(variant, ["random", opponent], seed=seed)
        for (event, view), hands in frames_with_real_hands(record, 0):
            coach.observe(event)
            if not isinstance(event, Asked):
                continue
            for note in coach.notes(view):
                if note.known == "unknown":
                    outcome = 1 if hands[1][note.rank] else 0
                    errors_by_is_likely[note.chance > 0.3].append(note.chance - outcome)
    assert max(abs(fmean(errors)) for errors in errors_by_is_likely.values()) < 0.06
