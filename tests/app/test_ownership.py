"""A property test: whatever happens to names, clocks and disks, a game stays with its players."""

import errno
from collections import Counter
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from cardtui.app import joining, people
from cardtui.app.past_games import list_past_games
from cardtui.app.profile import Profile
from cardtui.app.reports import collect_stats
from cardtui.app.state import AppState
from cardtui.core.errors import InputError
from cardtui.session.lobby.game_config import GameConfig
from tests.net.helpers import app_state_of, play_together, start_hosting, wait_for_client
from tests.session.helpers import app_state_as, play_moves

# So few names that they are always colliding.
NAMES = ("Ana", "Ben", "Sam", "Sam 2", "Dizzy")
STEPS = 40


class Human:
    """A real person, as the test knows them: the games that they played, by seed."""

    def __init__(self):
        self.outcome_by_seed = {}


class Household:
    """Two windows on one computer, whose users do random things, and the truth about who played."""

    def __init__(self, seed, home, monkeypatch):
        self.rng = Random(seed)
        self.home = home
        self.human_by_id = {}
        self.game_count = 0
        self.counts = Counter()  # How often each action has really been done.
        self.clock_offset = timedelta()
        self.failing_files = ""  # Writes fail for the files whose names contain this text.
        self.has_unsaved_merge = False
        self._install_faults(monkeypatch)
        self.windows = [AppState(), AppState()]

    def _install_faults(self, monkeypatch):
        household = self
        real_replace = Path.replace

        def replace(path, target):
            is_at_home = household.home in target.parents
            if is_at_home and household.failing_files and household.failing_files in target.name:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real_replace(path, target)

        class JumpingClock(datetime):
            @classmethod
            def now(cls, tz=None):
                return datetime.now(tz) + household.clock_offset

        monkeypatch.setattr(Path, "replace", replace)
        monkeypatch.setattr("cardtui.storage.save_file.datetime", JumpingClock)

    def human(self, person):
        """Return the real person behind one of cardtui's people, noting any id that is new."""
        known = {self.human_by_id[id_] for id_ in person.all_ids if id_ in self.human_by_id}
        assert len(known) <= 1, f"{person.name} is two people, who were never merged"
        human = known.pop() if known else Human()
        self.human_by_id.update(dict.fromkeys(person.all_ids, human))
        return human

    def anyone(self, window):
        return self.rng.choice(people.list_people(window))

    def note_game(self, record, person_by_seat):
        for seat, person in person_by_seat.items():
            has_won = record.result.winners == (seat,)
            self.human(person).outcome_by_seed.setdefault(record.seed, {})[seat] = has_won

    def next_seed(self):
        self.game_count += 1
        return self.game_count

    # The actions. Each takes the window in which it is done.

    def add(self, window):
        person = people.add(window, self.rng.choice(NAMES), people.suggested_face(window))
        assert self.human_by_id.keys().isdisjoint(person.all_ids)
        self.human(person)

    def rename(self, window):
        person = self.anyone(window)
        self.human(window.local_people.store(person))
        people.rename(window, person, self.rng.choice(NAMES))

    def swap_names(self, window):
        first, second = self.anyone(window), self.anyone(window)
        if first == second or first.is_unnamed or second.is_unnamed:
            raise InputError("there is nothing to swap")
        people.rename(window, first, "Swapping")
        people.rename(window, second, first.name)
        people.rename(window, first, second.name)

    def merge(self, window):
        merged = window.local_people.store(self.anyone(window))
        kept = window.local_people.store(self.anyone(window))
        people.describe_merge(window, merged, kept)
        merged_human, kept_human = self.human(merged), self.human(kept)
        people.merge(window, merged, kept)

        self.has_unsaved_merge |= not window.people_store.is_saved
        if merged_human is not kept_human:
            for seed, outcomes in merged_human.outcome_by_seed.items():
                kept_human.outcome_by_seed.setdefault(seed, {}).update(outcomes)
            for person_id, human in self.human_by_id.items():
                if human is merged_human:
                    self.human_by_id[person_id] = kept_human

    def switch_person(self, window):
        people.set_current_person(window, self.anyone(window))

    def play_at_the_keyboard(self, window):
        opponent = self.anyone(window)
        is_computer = opponent.is_unnamed or opponent == window.current_person
        spec = "computer" if is_computer else f"human:{opponent.name}"
        client = window.start_game(GameConfig("war", (spec,), {"rounds": 1}), self.next_seed())
        players = {0: window.current_person} | ({} if is_computer else {1: opponent})
        self.note_game(play_moves(client), players)
        client.leave()

    def host_a_stranger(self, window):
        record = self._play_over_network(host=window, guest=self._stranger())
        self.note_game(record, {0: window.current_person})

    def join_a_stranger(self, window):
        record = self._play_over_network(host=self._stranger(), guest=window)
        self.note_game(record, {1: window.current_person})

    def join_the_other_window(self, window):
        (other,) = (other for other in self.windows if other is not window)
        if self.failing_files:
            raise InputError("two copies of one game would be counted")
        record = self._play_over_network(host=other, guest=window)
        self.note_game(record, {0: other.current_person, 1: window.current_person})

    def restart(self, window):
        """Quit and start again. Only people.json or the settings may be unwritable at that time."""
        if self.failing_files == "." or self.has_unsaved_merge or window.data_dir.retry_saves():
            self.failing_files = ""
        window.close()
        self.windows[self.windows.index(window)] = AppState()

    def jump_the_clock(self, window):
        self.clock_offset = timedelta(days=self.rng.randint(-900, 900))

    def fill_or_free_the_disk(self, window):
        self.failing_files = self.rng.choice([".", "people", "settings", "", ""])

    def _stranger(self):
        """Return the app state of another computer, whose user may have the name of anyone here."""
        return app_state_as(self.rng.choice(NAMES), app_state_of(f"{self.game_count} elsewhere"))

    def _play_over_network(self, host, guest):
        person = host.local_people.store_current_person()
        session = start_hosting(host, "war", name=person.name, seed=self.next_seed(), rounds=1)
        guest_session = joining.join(guest, str(session.link))
        clients = [wait_for_client(session), wait_for_client(guest_session)]
        game_over, _ = play_together(clients)
        guest.leave_network_session()
        host.leave_network_session()
        return game_over.record

    def step(self):
        actions = [
            *[self.add, self.rename, self.swap_names, self.switch_person] * 2,
            *[self.play_at_the_keyboard, self.fill_or_free_the_disk] * 2,
            self.merge,
            self.host_a_stranger,
            self.join_a_stranger,
            self.join_the_other_window,
            self.restart,
            self.jump_the_clock,
        ]
        action = self.rng.choice(actions)
        with suppress(InputError):
            action(self.rng.choice(self.windows))
            self.counts[action.__name__] += 1

    def check_every_game_belongs_to_its_players(self):
        self.failing_files = ""
        for window in self.windows:
            assert window.close() == []

        app_state = AppState()
        listed = people.list_people(app_state)
        humans = [self.human(person) for person in listed]
        assert len(set(humans)) == len(humans), "someone has become two people"
        assert {human for human in self.human_by_id.values() if human.outcome_by_seed} <= {*humans}

        for person, human in zip(listed, humans, strict=True):
            app_state.current_person = person
            games, problems = list_past_games(app_state)
            seat_by_seed = {game.header.seed: game.seat for game in games if game.seat is not None}
            played = human.outcome_by_seed
            assert (len(games), problems) == (self.game_count, [])
            assert seat_by_seed.keys() == played.keys()
            # Someone has played in two seats of a game only if the two players were merged.
            assert all(seat in played[seed] for seed, seat in seat_by_seed.items())
            assert len(Profile(app_state, person).aquarium) == len(played)

            stats, _, _ = collect_stats(app_state, person)
            wins = sum(played[seed][seat] for seed, seat in seat_by_seed.items())
            assert sum(row.won for row in stats.rows) == wins


@pytest.mark.parametrize("first_seed", [0, 6, 12])
def test_every_game_belongs_to_whoever_played_it(first_seed, tmp_path):
    counts = Counter()
    for seed in range(first_seed, first_seed + 6):
        home = tmp_path / str(seed) / "home"
        with pytest.MonkeyPatch.context() as monkeypatch:
            monkeypatch.setenv("CARDTUI_HOME", str(home))
            household = Household(seed, home, monkeypatch)
            for _ in range(STEPS):
                household.step()
            household.check_every_game_belongs_to_its_players()
        counts += household.counts
    assert len(counts) == 12, f"some action was never done: {counts}"
