"""Tests of a person's profile and skill score."""

import shutil
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest
from msgspec import structs

import cardtui
from cardtui.app.profile import Profile
from cardtui.app.reports import collect_stats
from cardtui.app.state import AppState
from cardtui.cli import run
from cardtui.core.engine import HUMAN, Seat
from cardtui.storage.files import write_atomically
from tests.session.helpers import rename_person, store_game


def skill_score_of(level, variant_name, game_count):
    """Store a computer level's games as if a person had played them, and return the skill score."""
    for seed in range(game_count):
        record = cardtui.play(variant_name, [level, "random"], seed=seed)
        seats = (Seat(level, HUMAN), record.seats[1])
        record = structs.replace(record, id=f"{level}{seed}", seats=seats)
        write_atomically(AppState().game_store.path(record.id), record.to_json().encode())

    _, (skill,), _ = collect_stats(AppState(), AppState().local_people.person_called(level))
    return skill.score


def profile_of(name):
    app_state = AppState()
    return Profile(app_state, app_state.local_people.person_called(name))


@pytest.mark.parametrize(("game", "count"), [("pairs", 12), ("books", 12), ("junior", 40)])
def test_skill_is_about_0_for_guessing_and_100_for_the_expert_with_memory_between(game, count):
    guessing = skill_score_of("random", game, count)
    memory = skill_score_of("memory", game, count)
    expert = skill_score_of("expert", game, count)
    assert -15 < guessing < 15 < memory < 80
    assert expert == 100


def test_skill_is_not_given_for_too_few_games():
    assert skill_score_of("expert", "books", 2) is None
    assert skill_score_of("expert", "books", 3) == 100


def test_every_finished_game_won_or_lost_adds_a_creature_and_an_unfinished_one_does_not():
    winners = {store_game("war", seed=seed, rounds=1).result.winners for seed in range(8)}
    store_game("books", 2)
    store_game("war", name="Leo", rounds=1)
    assert {(0,), (1,)} <= winners
    assert len(profile_of("You").aquarium) == 8


def test_two_people_who_play_the_same_deals_earn_different_creatures():
    for seed in range(6):
        store_game("war", seed=seed, name="Mia", vs=["human:Leo"], rounds=1)
    assert profile_of("Mia").aquarium != profile_of("Leo").aquarium
    assert len(set(profile_of("Mia").aquarium)) > 1


def test_a_creature_stays_the_same_after_more_games_a_new_name_or_a_deleted_game():
    records = [store_game("war", seed=seed, rounds=1) for seed in range(6)]
    creatures = profile_of("You").aquarium

    rename_person("You", "Mia")
    store_game("war", seed=6, name="Mia", rounds=1)
    assert profile_of("Mia").aquarium[:-1] == creatures

    AppState().game_store.delete(records[0].id)
    assert profile_of("Mia").aquarium[:-1] == creatures[1:]


def test_the_outcome_against_a_person_is_who_finished_ahead_whoever_won():
    scores = [
        store_game(
            "war", seed=seed, name="Mia", vs=["human:Leo", "computer"], rounds=4
        ).result.scores
        for seed in range(6)
    ]
    mia_ahead = sum(mia > leo for mia, leo, _ in scores)
    leo_ahead = sum(mia < leo for mia, leo, _ in scores)
    for name, opponent, wins, losses in (
        ("Mia", "Leo", mia_ahead, leo_ahead),
        ("Leo", "Mia", leo_ahead, mia_ahead),
    ):
        outcomes = profile_of(name).outcomes_by_opponent[opponent]
        assert (outcomes["won"], outcomes["lost"], outcomes.total()) == (wins, losses, 6)


def test_a_loss_ends_a_streak_even_if_the_clock_has_gone_back():
    records = [store_game("war", seed=seed, rounds=1) for seed in range(8)]
    losing_seed = next(record.seed for record in records if record.result.winners == (1,))
    winning_seed = next(record.seed for record in records if record.result.winners == (0,))
    store_game("war", seed=winning_seed, rounds=1)
    store_game("war", seed=winning_seed, rounds=1)
    with patch("cardtui.storage.save_file.datetime") as clock:
        clock.now.return_value = datetime.now(UTC) - timedelta(days=1)
        store_game("war", seed=losing_seed, rounds=1)
    (row,) = collect_stats(AppState())[0].rows
    assert (row.streak, row.form[-3:]) == (0, ["won", "won", "lost"])


def test_a_game_is_reviewed_once_when_it_ends_and_a_lost_cache_gives_the_same_skill(home):
    for seed in range(4):
        store_game("books", seed=seed)
    with patch("cardtui.games.gofish.bots.review.review_game", side_effect=AssertionError):
        skill = profile_of("You").skill
        cached = (skill.score, skill.good_ask_shares)

    (path,) = (home / "cache").iterdir()
    path.write_bytes(path.read_bytes()[:70] + b"\xff")
    skill = profile_of("You").skill
    assert (skill.score, skill.good_ask_shares) == cached
    assert len(skill.good_ask_shares) == 4


def test_stats_reviews_copied_games_for_six_people_at_a_time_and_json_for_all(home, capsys):
    for number in range(8):
        store_game("pairs", name=f"Pupil {number}", ranks=5, hand_size=2)

    def count_left_out(*options):
        assert run(["stats", *options]) == 0
        return capsys.readouterr().out.count("not worked out yet")

    assert count_left_out() == 0
    shutil.rmtree(home / "cache")
    assert [count_left_out(), count_left_out()] == [2, 0]
    shutil.rmtree(home / "cache")
    assert run(["stats", "--json"]) == 0
    assert count_left_out() == 0
