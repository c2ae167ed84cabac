"""What the coach calls certain is true, and what it estimates is about right."""

from collections import Counter
from statistics import fmean

import pytest

from cardtui import play, replay
from cardtui.core.cards import Rank
from cardtui.games.gofish import Asked
from cardtui.games.gofish.bots.coach import Coach
from cardtui.games.gofish.bots.knowledge import Knowledge
from tests.games.gofish.bots.tables import any_game, notes_for, staged, told


def with_the_truth(record, seat):
    """Each of the seat's frames, with a count by rank of what every hand really holds."""
    for frames in zip(*(replay(record, other) for other in range(len(record.seats))), strict=True):
        yield frames[seat], [Counter(card.rank for card in view.hand) for _, view in frames]


def check_certainties(record, seat):
    coach = Coach()
    for (event, view), hands in with_the_truth(record, seat):
        if isinstance(event, Asked) and event.seat == seat:
            for option in coach.options(view):
                hits = hands[option.ask.target][option.ask.rank] > 0
                assert option.chance > 0 if hits else option.chance < 1
        coach.observe(event)
        for note in coach.notes(view):
            really = hands[note.target][note.rank]
            assert note.at_least <= really
            assert note.known != "none" or not really
            assert (note.known == "has") == (note.at_least > 0) == (note.chance == 1)
            assert (note.known == "none") == (note.chance == 0)
            assert 0 <= note.chance <= 1


@pytest.mark.parametrize("first_seed", range(0, 30, 15))
def test_what_is_called_certain_is_true_in_every_frame_of_any_game(first_seed):
    for seed in range(first_seed, first_seed + 15):
        record = any_game(seed)
        check_certainties(record, seed % len(record.seats))


@pytest.mark.parametrize("end", ["sets", "pond"])
def test_what_is_called_certain_is_true_of_books_under_give_one(end):
    for seed in range(30, 42):
        record = any_game(seed, **{"give": "one", "set-size": 4, "end": end})
        check_certainties(record, seed % len(record.seats))


@pytest.mark.parametrize(
    ("game", "give", "known"),
    [("books", "all", "none"), ("books", "one", "unknown"), ("pairs", "one", "none")],
)
def test_a_seat_that_has_given_may_hold_more_only_in_books_under_give_one(game, give, known):
    notes = notes_for(staged("7 2\n7 Q J", "7", game, give=give))
    assert notes[1, Rank.SEVEN].known == known


def test_a_miss_rules_a_rank_out_until_that_seat_draws():
    deal = "7 7 2\nK Q J\npond: 3 4"
    assert notes_for(staged(deal, "7"))[1, Rank.SEVEN].known == "none"
    later = notes_for(staged(deal, "7 K"))
    assert later[1, Rank.SEVEN].known == "unknown"
    assert later[1, Rank.SEVEN].chance < later[1, Rank.NINE].chance / 3


def test_a_drawn_card_that_goes_straight_down_leaves_the_rank_ruled_out():
    notes = notes_for(staged("7 2\nK Q J\npond: 3 Q", "7 K", "pairs"))
    assert notes[1, Rank.SEVEN].known == "none"


def test_cards_that_changed_hands_are_counted():
    note = notes_for(staged("7 7 2\n7 Q J\npond: 3 4", "2 7"))[1, Rank.SEVEN]
    assert (note.known, note.at_least) == ("has", 3)


def test_with_a_dry_pond_one_opponent_holds_all_the_rest():
    half = " ".join(f"{rank.label} {rank.label}" for rank in Rank)
    notes = notes_for(staged(f"{half}\n{half}"))
    assert [(note.known, note.at_least) for note in notes.values()] == [("has", 2)] * 13


def test_notes_cover_each_other_seat_and_each_rank_still_in_play():
    notes = notes_for(staged("7 7 7 7 2\nK Q\nA 3"))
    assert set(notes) == {(seat, rank) for seat in (1, 2) for rank in Rank if rank != Rank.SEVEN}


@pytest.mark.parametrize("game", ["pairs", "books"])
def test_a_player_who_remembers_is_judged_more_attentive_than_one_who_guesses(game):
    def attention(level, seed):
        knowledge = Knowledge()
        told(knowledge, play(game, ["random", level], seed=seed))
        return knowledge.hands[1].attention

    assert fmean(attention("random", seed) for seed in range(15)) < 0.4
    assert fmean(attention("memory", seed) for seed in range(15)) > 0.6


@pytest.mark.parametrize("game", ["pairs", "books", "junior"])
def test_estimated_chances_come_true_about_that_often(game):
    guesses = {True: [], False: []}
    for seed in range(20):
        coach = Coach()
        record = play(game, ["random", ("random", "memory")[seed % 2]], seed=seed)
        for (event, view), hands in with_the_truth(record, 0):
            coach.observe(event)
            for note in coach.notes(view) if isinstance(event, Asked) else ():
                if note.known == "unknown":
                    guesses[note.chance > 0.3].append(note.chance - (hands[1][note.rank] > 0))
    assert max(abs(fmean(errors)) for errors in guesses.values()) < 0.06
