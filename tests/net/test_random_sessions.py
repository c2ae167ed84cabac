"""Guests join twice, leave, reload, lose their token, come late and drop out, all at random.

They talk to the real table through its feeds. With no sockets, a seed always gives one evening.
"""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from cardtui.core.engine import Frame
from cardtui.core.errors import InputError
from cardtui.games.registry import VARIANTS, Event, ManualStep, View
from cardtui.net.guest_feed import GuestFeed
from cardtui.net.guest_list import GuestList
from cardtui.net.protocol import VERSION, Begin, Done, Frames, Hello, Play, RefusalError, Welcome
from cardtui.session.bot_loading.loader import BotLoader
from cardtui.session.encoding import encode, make_decoder
from cardtui.session.host_session import HostSession
from cardtui.session.lobby.lobby import create_lobby
from cardtui.session.lobby.player import Preferences
from cardtui.session.runner.match import replay_frames
from cardtui.session.steps import Decide, GameOver
from tests.net.helpers import prompt_of
from tests.session.helpers import Unsaved

read_frames = make_decoder(list[Frame[Event, View]])
CODE = "KX7M4P"
RULES = {"junior": {"hand-size": 2}, "books": {"ranks": 5, "hand-size": 2}, "war": {"rounds": 4}}


class Guest:
    """A person, with the one device that they are using."""

    def __init__(self, evening, name):
        self.evening, self.name, self.luck = evening, name, evening.luck
        self.feed, self.has_gone = None, True
        self.change_device()

    def change_device(self):
        self.drop()
        self.token, self.is_seated = f"{self.luck.getrandbits(128):032x}", False
        self.forget_game()

    def forget_game(self):
        self.game_id, self.seat, self.seen, self.last = "", None, 0, None

    def hello(self, code):
        preferences = Preferences(
            True, self.luck.choice(["junior", "on"]), self.luck.random() < 0.2
        )
        hello = Hello(
            VERSION,
            code,
            self.name,
            self.token,
            self.game_id,
            self.seen,
            wants_words=True,
            preferences=preferences,
        )
        self.feed, self.last = None, None
        with suppress(RefusalError):
            self.feed = GuestFeed(self.evening.guests, hello, self.name)
            self.has_gone = False

    def join(self):
        if self.feed is None:
            self.hello(CODE)
            if self.luck.random() < 0.5:  # a double tap, ahead of any answer
                self.hello(CODE)

    def come_back(self):
        if self.is_seated and not self.feed:
            self.hello("")

    def drop(self):
        if self.feed:
            self.feed.close(for_good=False)
        self.feed = None

    def reload(self):
        self.drop()
        self.forget_game()
        self.come_back()

    def leave(self):
        if self.feed:
            # Until the host agrees, nobody knows that a seat is theirs to give up.
            self.has_gone = self.name not in self.evening.table.roster.claims
            self.feed.close(for_good=True)
            self.feed, self.is_seated = None, False
            self.forget_game()

    def listen(self):
        try:
            for message in iter(self.feed.next_message, None) if self.feed else ():
                self.hear(message)
        except RefusalError:
            self.feed, self.is_seated = None, False

    def hear(self, message):
        match message:
            case Welcome(token):
                self.token, self.is_seated = token, True
            case Begin():
                self.game_id, self.seat, self.seen = (
                    message.game_id,
                    message.game_info.seat,
                    message.first,
                )
                self.check_cards(message.first - len(message.story), message.story)
            case Frames():
                self.check_cards(message.first, message.frames)
                self.seen, self.last = message.first + len(message.frames), message

    def check_cards(self, first, told):
        """They are this person's own, and the host has let this device have them."""
        runner = self.evening.dealers[self.game_id]
        assert runner.record.seats[self.seat].name == self.name
        assert runner.result or self.token in self.evening.allowed[self.game_id]
        own = list(replay_frames(runner.record, self.seat))
        heard = read_frames(encode([each.frame for each in told]))
        assert heard == own[first : first + len(told)]

    def act(self):
        prompt = self.feed and self.last and self.last.prompt
        if isinstance(prompt, Decide):
            return self.feed.submit_answer(
                Play(self.game_id, self.seen, self.luck.choice(self.last.moves[:9]))
            )
        return isinstance(prompt, ManualStep) and self.feed.submit_answer(
            Done(self.game_id, self.seen)
        )


class Evening:
    def __init__(self, seed):
        self.luck = luck = Random(seed)
        game, vs = luck.choice(list(RULES)), luck.choice([(), ("guest",), ("random",)])
        lobby = create_lobby(VARIANTS[game], vs, "Ben", RULES[game])
        self.table = HostSession(lobby, BotLoader(), Unsaved)
        self.table.preferences = Preferences(True, "junior")
        self.guests, self.client = GuestList(self.table, CODE), None
        self.people = [Guest(self, name) for name in ("Ana", "Cy", "Di", "Ed")]
        self.dealers, self.allowed, self.counts = {}, {}, Counter()

    def settle(self):
        """Let the worker finish, and everyone hear of it."""
        runner, before = self.table.runner, None
        while runner and before != (before := (runner.log(None).end, runner.waiting)):
            for _ in range(2):  # The first may queue a computer's move.
                runner.worker.call(lambda: None)
        for guest in self.people:
            guest.listen()

    def sit(self, client):
        self.client, runner = client, self.table.runner
        if client:
            self.dealers[runner.record.id] = runner
            self.allowed[runner.record.id] = {player.token for player in runner.players}
            assert not any(
                it.has_gone and it.name in client.player_names.by_seat for it in self.people
            )
            self.counts["games"] += 1

    def host_acts(self):
        """True if there was something that the game was waiting for."""
        table, client = self.table, self.client
        if client is None:
            with suppress(InputError):
                self.sit(table.next_client() or table.deal_from_lobby())
        elif isinstance(prompt := prompt_of(client, by_hand=True), GameOver):
            self.client = None
            with suppress(InputError):
                self.sit(
                    table.play_again(prompt, self.luck.choice(["yes", "yes", "same", "lobby"]))
                )
        elif isinstance(prompt, Decide):
            client.play(client.game_info.variant.game_type.legal_moves(prompt.view)[0])
        elif isinstance(prompt, ManualStep):
            client.confirm_manual_step()
        else:
            return False
        return True

    def host_admits(self):
        for name in self.table.roster.claims:
            self.table.admit(name)
            (guest,) = (it for it in self.people if it.name == name)
            self.allowed[self.table.runner.record.id].add(guest.token)
            self.counts["admitted"] += 1

    def check_seats(self):
        roster = self.table.roster
        entries = [it for it in (*roster.entries, *roster.latecomers) if it.presence != "computer"]
        names = [entry.name for entry in entries if entry.name not in ("", "Ben")]
        here = {entry.name for entry in entries if entry.presence == "here"} | {*roster.claims}
        assert len(names) == len({*names} & {guest.name for guest in self.people})
        assert here == {guest.name for guest in self.people if guest.feed}
        self.counts["late"] += bool(roster.latecomers)

    def check_it_can_go_on(self):
        """With only those who are here, and a computer for the rest, the game reaches its end."""
        while self.client and not self.table.runner.result:
            self.table.start_stand_ins()
            self.settle()
            is_over = self.table.runner.result
            assert is_over or any([guest.act() for guest in self.people]) or self.host_acts()  # noqa: C419
            self.settle()

    def step(self):
        guest = self.luck.choice(self.people)
        mishaps = [guest.leave, guest.reload, guest.change_device, guest.drop, guest.come_back]
        usual = [guest.join, guest.act, guest.act, self.host_acts, self.host_admits]
        self.luck.choice([*mishaps, *usual * 2])()
        self.settle()
        self.check_seats()


@pytest.mark.parametrize("first_seed", [0, 12])
def test_there_is_never_a_ghost_seat_a_stuck_table_or_a_card_sent_astray(first_seed):
    counts = Counter()
    for seed in range(first_seed, first_seed + 12):
        evening = Evening(seed)
        for number in range(1, 161):
            evening.step()
            if number % 40 == 0:
                evening.check_it_can_go_on()
        counts += evening.counts
    assert min(counts[it] for it in ("games", "admitted", "late")) >= 5, counts
