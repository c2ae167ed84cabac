"""Tests that the parts which know no game work with every game on the generic tables."""

import json

import pytest

import cardtui
from cardtui.app.profile import Profile
from cardtui.app.state import AppState
from cardtui.cli import run
from cardtui.games.registry import VARIANTS
from cardtui.session.runner.stand_in import stand_in_move
from tests.classroom.check.helpers import CORRECT_PILE, write_pile
from tests.classroom.helpers import simulation_summary, write_bot
from tests.games.helpers import LAYOUT_GAMES
from tests.session.helpers import store_game

pytestmark = pytest.mark.parametrize("name", LAYOUT_GAMES)


def test_a_bot_scores_the_same_in_a_tournament_as_in_a_simulation(name, tmp_path, capsys):
    bot = write_bot(tmp_path, "return view.legal[0]")
    options = ["--games", "10", "--seed", "1"]
    simulated = simulation_summary(capsys, name, "--bots", f"{bot},random", *options)

    assert run(["tournament", name, str(bot), "--against", "random", *options, "--json"]) == 0
    (row,) = json.loads(capsys.readouterr().out)["standings"]
    assert row["score"] == simulated["score"][0]


def test_a_students_linked_list_plays_the_same_games(name, tmp_path, capsys):
    arguments = [name, "--games", "2", "--seed", "1"]
    own_pile = ["--pile", write_pile(tmp_path, CORRECT_PILE)]
    expected = simulation_summary(capsys, *arguments)
    actual = simulation_summary(capsys, *arguments, *own_pile)
    assert (actual["wins"], actual["mean_length"]) == (expected["wins"], expected["mean_length"])


def test_a_stand_in_makes_a_legal_move_from_a_guests_frames(name):
    frames = list(cardtui.replay(cardtui.play(name, seed=1), 1))
    last_choice = max(index for index, (_, view) in enumerate(frames) if view.legal)
    _, view = frames[last_choice]
    assert stand_in_move(VARIANTS[name].game_type, frames[: last_choice + 1], view, 1) in view.legal


def test_a_persons_page_counts_the_game_and_who_finished_ahead(name):
    game_type = VARIANTS[name].game_type
    among_three = store_game(name, name="Mia", vs=["human:Leo", "random"])
    store_game(name, name="Mia", seed=2)
    app_state = AppState()
    profile = Profile(app_state, app_state.local_people.person_called("Mia"))

    mias_place, leos_place, _ = game_type.places(among_three.result.scores)
    assert profile.outcomes_by_opponent["Leo"] == {"won" if mias_place < leos_place else "lost": 1}
    takes_skill = len(game_type.levels) > 1
    assert profile.outcomes_by_level["random"].total() == (1 if takes_skill else 0)
