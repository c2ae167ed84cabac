"""Guests join twice, leave, reload, lose their token, come late and drop out, all at random.

The guests talk to a real host session through `GuestFeed` objects. No sockets are involved, so the
same seed always gives the same sequence of events.
"""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from cardtui.core.engine import Frame
from cardtui.core.errors import InputError
from cardtui.games.base.manual_step import ManualStep
from cardtui.games.registry import VARIANTS
from cardtui.games.unions import Event, View
from cardtui.net.guest_feed import GuestFeed
from cardtui.net.guest_list import GuestList
from cardtui.net.protocol import Begin, Done, Frames, Hello, Play, RefusalError, Welcome
from cardtui.session.bot_loading.loader import BotLoader
from cardtui.session.encoding import encode, make_decoder
from cardtui.session.host_session import HostSession
from cardtui.session.lobby.lobby import create_lobby
from cardtui.session.lobby.player import HOST, Player, Preferences
from cardtui.session.runner.match import replay_frames
from cardtui.session.steps import Decide, GameOver
from tests.net.helpers import next_prompt
from tests.session.helpers import NullSaverWithIds

read_frames = make_decoder(list[Frame[Event, View]])
CODE = "KX7M4P"
RULES = {"junior": {"hand-size": 2}, "books": {"ranks": 5, "hand-size": 2}, "war": {"rounds": 4}}


class Guest:
    """A simulated guest, and the state of the device that the guest is using."""

    def __init__(self, simulation, name):
        self.simulation = simulation
        self.name = name
        self.rng = simulation.rng
        self.feed = None  # The guest's feed from the host, or None while the guest is disconnected.
        self.has_left = True
        self.change_device()

    def change_device(self):
        self.disconnect()
        self.token = f"{self.rng.getrandbits(128):032x}"
        self.is_welcomed = False
        self.forget_game()

    def forget_game(self):
        self.game_id = ""
        self.seat = None
        self.frames_seen = 0
        self.last_frames_message = None

    def send_hello(self, code, claim=None):
        preferences = Preferences(
            is_waited_for=True,
            hands_on=self.rng.choice(["junior", "on"]),
            is_auto=self.rng.random() < 0.2,
        )
        hello = Hello(
            code=code,
            name=self.name,
            token=self.token,
            claim=claim,
            game_id=self.game_id,
            seen=self.frames_seen,
            wants_narration=True,
            preferences=preferences,
        )
        self.feed = None
        self.last_frames_message = None
        try:
            self.feed = GuestFeed(self.simulation.guest_list, hello, self.name)
        except RefusalError as refusal:
            if refusal.message.reason == "who":
                (earlier_self,) = refusal.message.candidates
                self.send_hello(code, claim=earlier_self.id)
        else:
            self.has_left = False

    def join(self):
        """Join with the code. Half of the time, send `Hello` twice, as a double tap would."""
        if self.feed is None:
            self.send_hello(CODE)
            if self.rng.random() < 0.5:
                self.send_hello(CODE)

    def reconnect(self):
        if self.is_welcomed and not self.feed:
            self.send_hello(code="")

    def disconnect(self):
        if self.feed:
            self.feed.close(has_left=False)
        self.feed = None

    def reload(self):
        self.disconnect()
        self.forget_game()
        self.reconnect()

    def leave(self):
        if self.feed:
            # A guest who is still asking the host for their old seat cannot give that seat up.
            self.has_left = self.name not in self.simulation.session.roster.claims
            self.feed.close(has_left=True)
            self.feed = None
            self.is_welcomed = False
            self.forget_game()

    def read_messages(self):
        if not self.feed:
            return
        try:
            for message in iter(self.feed.next_message, None):
                self.handle_message(message)
        except RefusalError:
            self.feed = None
            self.is_welcomed = False

    def handle_message(self, message):
        match message:
            case Welcome(token):
                self.token = token
                self.is_welcomed = True
            case Begin():
                self.game_id = message.game_id
                self.seat = message.game_info.seat
                self.frames_seen = message.first
                self.check_frames(message.first - len(message.history), message.history)
            case Frames():
                self.check_frames(message.first, message.frames)
                self.frames_seen = message.first + len(message.frames)
                self.last_frames_message = message

    def check_frames(self, first, narrated_frames):
        """Assert that frames are this guest's own, and that the host has admitted this device."""
        runner = self.simulation.runners[self.game_id]
        assert runner.record.seats[self.seat].name == self.name
        assert runner.result or self.token in self.simulation.allowed_tokens[self.game_id]

        own_frames = list(replay_frames(runner.record, self.seat))
        received = read_frames(encode([narrated.frame for narrated in narrated_frames]))
        assert received == own_frames[first : first + len(narrated_frames)]

    def act(self):
        """Answer the guest's latest prompt, and return whether the host accepted an answer."""
        message = self.last_frames_message
        if not self.feed or not message:
            return False
        if isinstance(message.prompt, Decide):
            move = self.rng.choice(message.moves[:9])
            return self.feed.submit_answer(Play(self.game_id, self.frames_seen, move))
        if isinstance(message.prompt, ManualStep):
            return self.feed.submit_answer(Done(self.game_id, self.frames_seen))
        return False


class Simulation:
    """A host called Ben and four guests, who all act at random through a series of games."""

    def __init__(self, seed):
        self.rng = Random(seed)
        variant_name = self.rng.choice(list(RULES))
        opponents = self.rng.choice([(), ("guest",), ("random",)])
        players = [Player(HOST, "Ben"), *map(Player.from_spec, opponents)]
        lobby = create_lobby(VARIANTS[variant_name], players, RULES[variant_name])
        self.session = HostSession(lobby, BotLoader(), NullSaverWithIds)
        self.session.preferences = Preferences(is_waited_for=True, hands_on="junior")
        self.guest_list = GuestList(self.session, CODE)
        self.host_client = None
        self.guests = [Guest(self, name) for name in ("Ana", "Cy", "Di", "Ed")]
        self.runners = {}  # The game runner of each game so far, by game id.
        self.allowed_tokens = {}  # By game id, the tokens that may be sent that game's cards.
        self.counts = Counter()  # How often each situation that the test must cover has arisen.

    def settle(self):
        """Wait until the game runner is idle, and then deliver every guest's messages."""
        runner = self.session.runner
        previous_state = None
        while runner:
            state = (runner.log(None).end, runner.waiting)
            if state == previous_state:
                break
            previous_state = state
            # Wait for the worker twice, because its current task may queue a computer's move.
            for _ in range(2):
                runner.worker.call(lambda: None)

        for guest in self.guests:
            guest.read_messages()

    def set_host_client(self, client):
        """Note the start of a new game, and check that nobody who has left was dealt in."""
        self.host_client = client
        if client:
            runner = self.session.runner
            self.runners[runner.record.id] = runner
            self.allowed_tokens[runner.record.id] = {player.token for player in runner.players}
            seated_names = client.player_names.by_seat
            assert not any(guest.has_left and guest.name in seated_names for guest in self.guests)
            self.counts["games"] += 1

    def host_acts(self):
        """Deal, move or play again as the host. Return False if the host has nothing to do."""
        session = self.session
        client = self.host_client
        if client is None:
            with suppress(InputError):
                self.set_host_client(session.next_client() or session.deal_from_lobby())
            return True

        prompt = next_prompt(client, stop_at_manual_step=True)
        if isinstance(prompt, GameOver):
            self.host_client = None
            answer = self.rng.choice(["yes", "yes", "same", "lobby"])
            with suppress(InputError):
                self.set_host_client(session.play_again(prompt, answer))
        elif isinstance(prompt, Decide):
            client.play(client.game_info.variant.game_type.legal_moves(prompt.view)[0])
        elif isinstance(prompt, ManualStep):
            client.confirm_manual_step()
        else:
            return False
        return True

    def host_admits(self):
        """Give each guest who is asking from a new device their seat back."""
        for name in self.session.roster.claims:
            self.session.admit(name)
            (admitted,) = (guest for guest in self.guests if guest.name == name)
            self.allowed_tokens[self.session.runner.record.id].add(admitted.token)
            self.counts["admitted"] += 1

    def check_seats(self):
        """Assert that the roster lists no guest twice, and knows which guests are connected."""
        roster = self.session.roster
        all_entries = (*roster.entries, *roster.latecomers)
        entries = [entry for entry in all_entries if entry.presence != "computer"]
        names = [entry.name for entry in entries if entry.name not in ("", "Ben")]
        here = {entry.name for entry in entries if entry.presence == "here"} | set(roster.claims)
        assert len(names) == len(set(names) & {guest.name for guest in self.guests})
        assert here == {guest.name for guest in self.guests if guest.feed}
        if roster.latecomers:
            self.counts["late"] += 1

    def check_game_can_finish(self):
        """Assert that the game reaches its end, with computers standing in for absent guests."""
        while self.host_client and not self.session.runner.result:
            self.session.start_stand_ins()
            self.settle()
            if not self.session.runner.result:
                guests_acted = [guest.act() for guest in self.guests]
                assert any(guests_acted) or self.host_acts()
            self.settle()

    def step(self):
        """Have the host or one guest do one random thing, and then check the seats."""
        guest = self.rng.choice(self.guests)
        mishaps = [
            guest.leave,
            guest.reload,
            guest.change_device,
            guest.disconnect,
            guest.reconnect,
        ]
        usual_actions = [guest.join, guest.act, guest.act, self.host_acts, self.host_admits]
        action = self.rng.choice(mishaps + usual_actions * 2)
        action()
        self.settle()
        self.check_seats()


@pytest.mark.parametrize("first_seed", [0, 12])
def test_no_guest_has_two_seats_no_game_gets_stuck_and_no_card_goes_to_the_wrong_guest(first_seed):
    counts = Counter()
    for seed in range(first_seed, first_seed + 12):
        simulation = Simulation(seed)
        for step_number in range(1, 161):
            simulation.step()
            if step_number % 40 == 0:
                simulation.check_game_can_finish()
        counts += simulation.counts
    assert min(counts[situation] for situation in ("games", "admitted", "late")) >= 5, counts
