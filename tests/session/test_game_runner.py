import pytest

from cardtui.app.state import AppState
from cardtui.core.errors import InputError
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.session.lobby.game_config import GameConfig
from cardtui.session.steps import Show
from tests.session.helpers import decide, next_decision, play_out, record_of, start, store

STUBBORN = """
class Dice:
    def choose(self, view, rng):
        return rng.sample(view.legal, len(view.legal))[rng.randrange(len(view.legal))]
"""


def on_disk():
    history = AppState().game_store
    return [history.load(entry.id) for entry in history.list_games().entries]


@pytest.mark.parametrize("game", ["pairs", "books", "war"])
def test_every_move_is_on_disk_before_it_is_shown(game):
    client = start(game)
    for _ in range(6):
        decide(client, next_decision(client))
        assert on_disk()[0].moves == record_of(client).moves
        assert isinstance(client.next_step(), Show)


@pytest.mark.parametrize("level", LEVELS)
def test_a_resumed_game_goes_on_as_it_would_have(level):
    unbroken = store("pairs", vs=[level, "random"])
    broken = store("pairs", 7, vs=[level, "random"])
    assert play_out(AppState().resume(broken.id)).moves == unbroken.moves


def test_a_resumed_war_with_shuffled_pickup_goes_on_as_it_would_have():
    unbroken = store("war", pickup="shuffled", rounds=40)
    broken = store("war", 15, pickup="shuffled", rounds=40)
    assert play_out(AppState().resume(broken.id)).result == unbroken.result


def test_a_game_against_a_bot_resumes_only_when_the_bot_is_given_again(tmp_path):
    (tmp_path / "dice.py").write_text(STUBBORN)
    bot = f"{tmp_path / 'dice.py'}:Dice"

    def app_state():
        made = AppState()
        made.bot_loader.load([bot])
        return made

    unbroken = store("books", vs=[bot], app_state=app_state())
    broken = store("books", 5, vs=[bot], app_state=app_state())
    with pytest.raises(InputError, match=f"cardtui resume {broken.id} --vs .*dice.py:Dice"):
        AppState().resume(broken.id)
    assert play_out(app_state().resume(broken.id)).moves == unbroken.moves


def test_a_game_in_which_no_move_was_made_leaves_nothing_behind(home):
    client = start("books")
    next_decision(client)
    client.coach()
    client.leave()
    assert not home.exists()


def test_a_new_game_does_not_destroy_an_unfinished_one():
    first, second = store("books", 3), store("war", 3)
    assert {record.id for record in on_disk()} == {first.id, second.id}


def test_undo_goes_back_a_decision_at_a_time_and_changes_neither_deck_nor_computer():
    client, views = start("books", vs=["expert"]), []
    for _ in range(8):
        views.append(next_decision(client))
        decide(client, views[-1])
    played = play_out(client, 0).moves
    for view in reversed(views):
        client.undo()
        assert next_decision(client) == view
    with pytest.raises(InputError, match="nothing to undo"):
        client.undo()
    assert play_out(client, 8).moves == played
    assert on_disk()[0].assisted


def test_the_tally_counts_each_game_of_the_sitting_once():
    app_state = AppState()
    records = [store("war", seed=seed, rounds=9, app_state=app_state) for seed in range(5)]
    wins = [sum(r.result.winners == (seat,) for r in records) for seat in (0, 1)]
    assert [start("war", app_state=app_state).tally.wins.get(seat, 0) for seat in (0, 1)] == wins


@pytest.mark.parametrize(
    ("name", "vs", "names"),
    [
        ("You", ["expert"], ["You", "Computer"]),
        ("Computer", ["expert"], ["Computer", "Otter"]),
        ("You", ["human", "random", "random"], ["Player 1", "Player 2", "Otter", "Heron"]),
        ("Al", ["a.py:Bot", "b.py:Bot"], ["Al", "Bot", "Bot 3"]),
    ],
)
def test_every_seat_gets_a_name_of_its_own(name, vs, names):
    assert [seat.name for seat in GameConfig("books", tuple(vs)).seats(name)] == names
