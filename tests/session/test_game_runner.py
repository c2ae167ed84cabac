import pytest

from cardtui.app.state import Club
from cardtui.core.errors import InputError
from cardtui.games.gofish.bots.levels import LEVELS
from cardtui.session.lobby.game_config import Lineup
from cardtui.session.steps import Show
from tests.session.helpers import decide, next_decision, play_out, record_of, start, store

STUBBORN = """
class Dice:
    def choose(self, view, rng):
        return rng.sample(view.legal, len(view.legal))[rng.randrange(len(view.legal))]
"""


def on_disk():
    history = Club().history
    return [history.load(entry.id) for entry in history.listing().entries]


@pytest.mark.parametrize("game", ["pairs", "books", "war"])
def test_every_move_is_on_disk_before_it_is_shown(game):
    chair = start(game)
    for _ in range(6):
        decide(chair, next_decision(chair))
        assert on_disk()[0].moves == record_of(chair).moves
        assert isinstance(chair.next_step(), Show)


@pytest.mark.parametrize("level", LEVELS)
def test_a_resumed_game_goes_on_as_it_would_have(level):
    unbroken = store("pairs", vs=[level, "random"])
    broken = store("pairs", 7, vs=[level, "random"])
    assert play_out(Club().resume(broken.id)).moves == unbroken.moves


def test_a_resumed_war_with_shuffled_pickup_goes_on_as_it_would_have():
    unbroken = store("war", pickup="shuffled", rounds=40)
    broken = store("war", 15, pickup="shuffled", rounds=40)
    assert play_out(Club().resume(broken.id)).result == unbroken.result


def test_a_game_against_a_bot_resumes_only_when_the_bot_is_given_again(tmp_path):
    (tmp_path / "dice.py").write_text(STUBBORN)
    bot = f"{tmp_path / 'dice.py'}:Dice"

    def club():
        made = Club()
        made.bots.admit([bot])
        return made

    unbroken = store("books", vs=[bot], club=club())
    broken = store("books", 5, vs=[bot], club=club())
    with pytest.raises(InputError, match=f"cardtui resume {broken.id} --vs .*dice.py:Dice"):
        Club().resume(broken.id)
    assert play_out(club().resume(broken.id)).moves == unbroken.moves


def test_a_game_in_which_no_move_was_made_leaves_nothing_behind(home):
    chair = start("books")
    next_decision(chair)
    chair.coach()
    chair.leave()
    assert not home.exists()


def test_a_new_game_does_not_destroy_an_unfinished_one():
    first, second = store("books", 3), store("war", 3)
    assert {record.id for record in on_disk()} == {first.id, second.id}


def test_undo_goes_back_a_decision_at_a_time_and_changes_neither_deck_nor_computer():
    chair, views = start("books", vs=["expert"]), []
    for _ in range(8):
        views.append(next_decision(chair))
        decide(chair, views[-1])
    played = play_out(chair, 0).moves
    for view in reversed(views):
        chair.undo()
        assert next_decision(chair) == view
    with pytest.raises(InputError, match="nothing to undo"):
        chair.undo()
    assert play_out(chair, 8).moves == played
    assert on_disk()[0].assisted


def test_the_tally_counts_each_game_of_the_sitting_once():
    club = Club()
    records = [store("war", seed=seed, rounds=9, club=club) for seed in range(5)]
    wins = [sum(r.result.winners == (seat,) for r in records) for seat in (0, 1)]
    assert [start("war", club=club).tally.wins.get(seat, 0) for seat in (0, 1)] == wins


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
    assert [seat.name for seat in Lineup("books", tuple(vs)).seats(name)] == names
