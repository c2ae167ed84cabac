"""How a game waits for players' manual steps, and for each player to turn a card in War."""

from contextlib import contextmanager

import pytest
from msgspec import structs

from cardtui import Rank
from cardtui.games.base.manual_step import ManualStep
from cardtui.games.gofish import Ask, Asked, Gave, Missed
from cardtui.games.war.model import TurnCards
from cardtui.games.war.play_modes import LEGAL_MOVES
from cardtui.session.steps import Decide, Wait, Waiting
from tests.net.helpers import (
    hosted,
    joined,
    next_prompt,
    play_together,
    raw_guest,
    wait_for_client,
    wait_for_prompt,
)
from tests.net.programs import wait_until
from tests.session.helpers import next_decision, start_local_game

# The War move that skips ahead by as many rounds as one move can.
TO_THE_END = LEGAL_MOVES[-1]


@contextmanager
def hosted_war(**guest_options):
    """Host a game of War, and yield the clients of the host, Ben, and the guest, Ana."""
    with hosted("war-classic", seed=1) as host, joined(host.link, **guest_options) as ana:
        yield wait_for_client(host), wait_for_client(ana)


def rounds_played(client):
    """Return the number of rounds played, once the host's worker has run every queued job."""
    runner = client.session.runner
    runner.worker.call(runner.advance)
    return sum(move.count for _, move in runner.record.moves)


def play_when_asked(client, move=LEGAL_MOVES[0]):
    """Wait until a client is asked for a move, and play the move: by default, one War round."""
    wait_for_prompt(client)
    client.play(move)


def go_on_auto(client, host_client):
    """Put a client on Auto, and wait until the host knows of the change."""
    client.session.set_preferences(structs.replace(client.session.preferences, is_auto=True))
    wait_until(
        lambda: host_client.session.runner.players[client.game_info.seat].preferences.is_auto
    )


def test_in_war_a_round_is_played_only_once_each_person_has_turned():
    with hosted_war() as (ben, ana):
        for _ in range(4):
            ben.play(TurnCards())
        assert (rounds_played(ben), next_prompt(ben), ben.awaited_names) == (0, Wait(1), ["Ana"])
        wait_for_prompt(ana)
        wait_until(lambda: ana.waiting == Waiting(seats=(1,), turned=(0,)))
        play_when_asked(ana)
        assert (
            wait_for_prompt(ben).view.round
            == wait_for_prompt(ana).view.round
            == rounds_played(ben)
            == 1
        )


def test_nobody_waits_for_someone_who_is_away():
    with hosted_war() as (ben, ana):
        play_when_asked(ben)
        ana.session.close()
        assert wait_for_prompt(ben).view.round == 1
        play_when_asked(ben)
        assert rounds_played(ben) == 2


def test_nobody_waits_for_someone_on_auto_and_auto_turns_for_nobody_else():
    with hosted_war() as (ben, ana):
        go_on_auto(ana, ben)
        play_when_asked(ben)
        assert rounds_played(ben) == 1
        wait_until(lambda: wait_for_prompt(ana).view.round == 1)
        play_when_asked(ana)
        wait_until(lambda: next_prompt(ben) and ben.waiting.turned == (1,))
        assert rounds_played(ben) == 1


def test_when_all_are_on_auto_the_slowest_sets_the_pace():
    with hosted_war() as (ben, ana):
        for client in (ben, ana):
            go_on_auto(client, ben)
        play_when_asked(ben)
        assert rounds_played(ben) == 0
        play_when_asked(ana)
        assert wait_for_prompt(ben).view.round == 1


def test_a_guest_skips_no_round_of_someone_elses_but_the_host_can():
    with hosted_war() as (ben, ana):
        play_when_asked(ana, TO_THE_END)
        wait_until(lambda: next_prompt(ben) and ben.waiting.turned)
        play_when_asked(ben)
        assert rounds_played(ben) == 1
        play_when_asked(ben, TO_THE_END)
        assert rounds_played(ben) > 10


def test_the_host_can_move_war_on_also_when_only_watching():
    with hosted("war", ("guest", "computer"), name=None) as host, joined(host.link):
        spectator = wait_for_client(host)
        assert (next_prompt(spectator), spectator.awaited_names) == (Wait(0), ["Ana"])
        # The second call, as from a double key press, must not play a second round.
        for _ in range(2):
            spectator.stop_waiting()
        assert rounds_played(spectator) == 1


def test_piped_input_is_never_waited_for_and_turns_a_whole_round():
    with hosted_war(is_scripted=True) as (ben, ana):
        play_when_asked(ben)
        wait_until(lambda: wait_for_prompt(ana).view.round == 1)
        play_when_asked(ana)
        wait_until(lambda: rounds_played(ben) == 2)


async def test_a_guest_who_states_no_preferences_is_never_waited_for_and_turns_a_whole_round():
    with hosted("war") as host:
        async with raw_guest(host.link) as guest:
            await guest.receive("Welcome")
            ben = wait_for_client(host)
            play_when_asked(ben)

            game_id = (await guest.receive("Begin"))["game"]
            frame_count = host.runner.log(1).end
            move = {"type": "war.TurnCards"}
            await guest.send("Play", game=game_id, answers=frame_count, move=move)
            wait_until(lambda: rounds_played(ben) == 2)


def test_at_one_keyboard_each_can_turn_their_own_card_or_one_turn_for_all():
    client = start_local_game("war", vs=["human:Ana"])
    next_decision(client)
    client.turn_card(1)
    assert (type(client.next_step()), client.waiting) == (Decide, Waiting((0,), (1,)))
    client.turn_card(0)
    assert next_decision(client).round == 1
    client.play(TurnCards())
    assert next_decision(client).round == 2


@pytest.fixture
def junior(tmp_path, exit_stack):
    """Return the clients of Ben, Ana and Cy in Junior, just after Ben has asked Ana for twos.

    Ben is the host, and Ana holds a two.
    """
    (tmp_path / "deal.txt").write_text("2C 5C\n2H 7H\n3D 8D\npond: 3C 4C 6C")
    host = exit_stack.enter_context(
        hosted("junior", ("guest", "guest"), deal=tmp_path / "deal.txt")
    )
    guests = [exit_stack.enter_context(joined(host.link, name)) for name in ("Ana", "Cy")]
    clients = [wait_for_client(session) for session in (host, *guests)]
    ben = clients[0]
    play_when_asked(ben, Ask(1, Rank.TWO))
    return clients


def last_event_type(client):
    """Show a client's waiting frames, and return the class of the last event shown, if any."""
    next_prompt(client, stop_at_manual_step=True)
    return type(client.shown_frames[-1].event) if client.shown_frames else None


def test_hands_on_the_others_see_an_answer_only_when_it_is_given(junior):
    ben, ana, cy = junior
    assert wait_for_prompt(ana, ManualStep).rank_to_give == Rank.TWO
    wait_until(lambda: last_event_type(cy) is Asked and cy.awaited_names == ["Ana"])
    assert (last_event_type(ben), ben.awaited_names) == (Asked, ["Ana"])
    ana.confirm_manual_step()
    wait_until(
        lambda: last_event_type(cy) and any(isinstance(event, Gave) for event, _ in cy.shown_frames)
    )


def test_hands_on_the_others_see_a_draw_only_when_it_is_made(junior):
    ben, ana, cy = junior
    wait_for_prompt(ana, ManualStep)
    ana.confirm_manual_step()
    play_when_asked(ben, Ask(1, Rank.FIVE))
    assert wait_for_prompt(ana, ManualStep).rank_to_give is None
    ana.confirm_manual_step()
    assert wait_for_prompt(ben, ManualStep).asked is None
    wait_until(lambda: last_event_type(cy) is Missed and cy.awaited_names == ["Ben"])
    ben.confirm_manual_step()
    wait_until(lambda: last_event_type(cy) is not Missed)


@pytest.mark.parametrize("reason", ["leaves", "turns it off", "is moved on"])
def test_hands_on_the_game_stops_waiting_when_the_player(junior, reason):
    ben, ana, _ = junior
    wait_for_prompt(ana, ManualStep)
    next_prompt(ben)
    if reason == "leaves":
        ana.session.close()
    elif reason == "turns it off":
        ana.session.set_preferences(structs.replace(ana.session.preferences, hands_on="off"))
    else:
        ben.stop_waiting()
    assert wait_for_prompt(ben).view.scores[0] == 1
    assert not ben.session.runner.record.assisted


def test_moving_on_from_a_guests_turn_has_a_computer_ask_once_and_tells_them():
    vs = ("guest", "guest")
    with hosted(vs=vs, name=None) as host, joined(host.link) as ana, joined(host.link, "Cy"):
        spectator = wait_for_client(host)
        assert next_prompt(spectator) == Wait(0)
        spectator.stop_waiting()
        assert [seat for seat, _ in host.runner.record.moves] == [0]
        assert host.runner.record.assisted
        assert wait_until(ana.notes) == ["A computer has played for you."]


@pytest.mark.parametrize("variant_name", ["junior", "war"])
def test_waiting_changes_no_record(variant_name):
    records = []
    for is_scripted in (True, False):
        hosting = hosted(variant_name, ("guest", "random"), name=None, seed=3)
        with hosting as host, joined(host.link, is_scripted=is_scripted) as ana:
            wait_for_client(host)
            (over,) = play_together([wait_for_client(ana)])
        records.append((over.record.moves, over.result))
    assert records[0] == records[1]


@contextmanager
def stacked_war_after_one_round(tmp_path, deal, vs):
    """Host War with stacked hands, play one round, and yield the host's and the guest's clients.

    In `deal`, a slash separates one hand from the next.
    """
    (tmp_path / "deal.txt").write_text(deal.replace("/", "\n"))
    with hosted("war-classic", vs, deal=tmp_path / "deal.txt") as host, joined(host.link) as ana:
        clients = wait_for_client(host), wait_for_client(ana)
        for client in clients:
            play_when_asked(client)
        wait_until(lambda: rounds_played(clients[0]) == 1)
        yield clients


def test_nobody_waits_for_someone_who_is_out_and_they_are_not_asked_to_turn(tmp_path):
    vs = ("guest", "computer")
    with stacked_war_after_one_round(tmp_path, "A K Q / 2 / 3 4 5", vs) as (ben, ana):
        play_when_asked(ben)
        assert rounds_played(ben) == 2
        wait_until(lambda: next_prompt(ana) == Wait(0) and ana.shown_frames[-1].view.round == 2)


def test_once_every_person_is_out_they_turn_for_the_computers(tmp_path):
    vs = ("guest", "computer", "computer")
    with stacked_war_after_one_round(tmp_path, "2 / 3 / A K Q / 4 5 6", vs) as (ben, ana):
        play_when_asked(ben)
        assert rounds_played(ben) == 1
        play_when_asked(ana)
        wait_until(lambda: rounds_played(ben) == 2)
