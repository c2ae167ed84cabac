"""A person's page, and the measure of skill on it."""

from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest
from msgspec import structs

import cardtui
from cardtui.app.profile import Profile
from cardtui.app.reports import collect_stats
from cardtui.app.state import AppState
from cardtui.core.engine import HUMAN, Seat
from cardtui.storage.files import write_atomically
from tests.session.helpers import store


def played_by(level, game, count):
    """Games that a level played, stored as those of a person with its name."""
    for seed in range(count):
        record = cardtui.play(game, [level, "random"], seed=seed)
        seats = (Seat(level, HUMAN), record.seats[1])
        record = structs.replace(record, id=f"{level}{seed}", seats=seats)
        write_atomically(AppState().game_store.path(record.id), record.to_json().encode())
    return collect_stats(AppState(), AppState().people.find_by_name(level))[1][level].score


def page_of(name):
    app_state = AppState()
    return Profile(app_state, app_state.people.find_by_name(name))


@pytest.mark.parametrize(("game", "count"), [("pairs", 12), ("books", 12), ("junior", 40)])
def test_skill_is_about_0_for_guessing_and_100_for_the_expert_with_memory_between(game, count):
    guessing, memory, expert = (played_by(it, game, count) for it in ("random", "memory", "expert"))
    assert -15 < guessing < 15 < memory < 80
    assert expert == 100


def test_skill_is_not_given_for_too_few_games():
    assert played_by("expert", "books", 2) is None
    assert played_by("expert", "books", 3) == 100


def test_every_finished_game_won_or_lost_adds_a_creature_and_an_open_one_does_not():
    winners = {store("war", seed=seed, rounds=1).result.winners for seed in range(8)}
    store("books", 2), store("war", name="Leo", rounds=1)
    assert {(0,), (1,)} <= winners
    aquarium = page_of("You").aquarium
    assert (len(aquarium), len(set(aquarium))) == (8, 7)


def test_the_record_against_a_person_is_who_finished_ahead_whoever_won():
    scores = [
        store("war", seed=seed, name="Mia", vs=["human:Leo", "computer"], rounds=4).result.scores
        for seed in range(6)
    ]
    ahead, behind = sum(a > b for a, b, _ in scores), sum(a < b for a, b, _ in scores)
    for name, other, went in (("Mia", "Leo", (ahead, behind)), ("Leo", "Mia", (behind, ahead))):
        record = page_of(name).outcomes_by_opponent[other]
        assert (record["won"], record["lost"], record.total()) == (*went, 6)


def test_a_loss_ends_a_streak_even_if_the_clock_has_gone_back():
    wins = [store("war", seed=seed, rounds=1) for seed in range(8)]
    lost = next(it.seed for it in wins if it.result.winners == (1,))
    won = next(it.seed for it in wins if it.result.winners == (0,))
    store("war", seed=won, rounds=1), store("war", seed=won, rounds=1)
    with patch("cardtui.storage.save_file.datetime") as clock:
        clock.now.return_value = datetime.now(UTC) - timedelta(days=1)
        store("war", seed=lost, rounds=1)
    (row,) = collect_stats(AppState())[0].rows
    assert (row.streak, row.form[-3:]) == (0, ["won", "won", "lost"])
