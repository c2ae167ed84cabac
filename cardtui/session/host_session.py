"""The session on the computer that runs the games, with or without guests."""

from collections.abc import Callable

from msgspec import structs

from cardtui.core.errors import InputError
from cardtui.core.names import match_name
from cardtui.core.text import quoted
from cardtui.games.record.model import Record
from cardtui.session.bot_loading.loader import BotLoader
from cardtui.session.clients.hot_seat import create_local_client
from cardtui.session.interface import GameClient, PlayAgainAnswer, Session
from cardtui.session.lobby.game_config import (
    next_level,
    record_with_new_deal,
    record_with_same_deal,
)
from cardtui.session.lobby.lobby import Lobby
from cardtui.session.lobby.player import Player, Preferences
from cardtui.session.lobby.roster import Roster, RosterEntry, Tally
from cardtui.session.lobby.waiting_list import WaitingList
from cardtui.session.runner.game_runner import DealNotes, GameRunner, GameSaver
from cardtui.session.steps import GameOver

HOST_ERROR_MESSAGE = (
    "The game has stopped, as something went wrong on the host's computer. It can be resumed."
)


class HostSession(Session):
    """A session that runs its games on this computer, with a new `GameRunner` for each game.

    The session owns the lobby and the waiting list, and carries the tally of wins from game to
    game. Games with no guests use this class too; `NetworkHostSession` adds a server.

    Threads:

    - The front-end thread starts games and calls every method that acts for the host.
    - The server thread reads `roster` and `roster_for`, and changes the lobby as guests come and
      go. `Lobby.lock` guards the lobby, the waiting list and the cached roster.
    - Whichever thread changes the lobby then runs `_on_lobby_change`, with the lock held.
    - In a network game the worker thread calls `_on_runner_update`, and so does the bot thread
      when a bot fails.
    """

    def __init__(
        self,
        lobby: Lobby,
        bot_loader: BotLoader,
        make_saver: Callable[[], GameSaver],
        deal_notes: DealNotes | None = None,
    ) -> None:
        """Create a session with no game yet.

        `make_saver` makes the saver for each new game. `deal_notes` is told which cards the players
        see in each game.
        """
        super().__init__()
        self.lobby = lobby
        self._bot_loader = bot_loader
        self._make_saver = make_saver
        self._deal_notes = deal_notes
        self.waiting_list = WaitingList(lobby)

        # The current game's runner, or None while the session is in the lobby.
        self.runner: GameRunner | None = None
        # The previous game's runner, kept for any guest who missed the end of that game.
        self.last_runner: GameRunner | None = None
        # True from the deal until "Play again?" is answered. Seats do not change in that time.
        self.is_playing = False
        # Whether the host chose or repeated the current deal, and so could know the cards.
        self.deal_is_set = False
        # Whether the session has ended for good, so that guests should not try to reconnect.
        self.is_closed = False
        # A message that tells guests why the host has paused the game. Empty if not paused.
        self.pause_message = ""
        # The number of games that each player has won in this session, by the player's id.
        self._wins_by_id: dict[str, int] = {}
        self._draws = 0
        # The roster as last built, or None if the lobby has changed since then.
        self._cached_roster: Roster | None = None

        lobby.listeners.append(self._on_lobby_change)

    # The players

    @property
    def roster(self) -> Roster:
        with self.lobby.lock:
            if self._cached_roster is None:
                self._cached_roster = self._build_roster()

            runner = self.runner
            if runner is None:
                return self._cached_roster
            halt = HOST_ERROR_MESSAGE if runner.error else self.pause_message
            is_over = runner.result is not None
            return structs.replace(self._cached_roster, is_over=is_over, halt=halt)

    def roster_for(self, guest: Player) -> Roster:
        """Return the roster to send to a guest, with the guest's seat or reason for waiting."""
        if guest in self.waiting_list.guests:
            return structs.replace(self.roster, outlook=self.waiting_list.waiting_message(guest))
        return structs.replace(self.roster, you=self.lobby.players.index(guest))

    def players_with_entries(self) -> list[tuple[Player, RosterEntry]]:
        """Return each player in the lobby paired with that player's roster entry, in seat order."""
        with self.lobby.lock:
            return list(zip(self.lobby.players, self.roster.entries, strict=True))

    def set_preferences(self, preferences: Preferences) -> None:
        """Set the preferences of every player at this keyboard.

        Manual steps (answering and drawing by hand) are turned off if several players share the
        keyboard, because a player's hand is hidden during the other players' turns.
        """
        with self.lobby.changing():
            local_players = [player for player in self.lobby.players if player.is_local]
            if len(local_players) > 1:
                preferences = structs.replace(preferences, hands_on="off")

            self.preferences = preferences
            for player in local_players:
                player.preferences = preferences

    def admit(self, name: str) -> str:
        with self.lobby.changing():
            return f"{self.waiting_list.admit(name)} has their seat back."

    def remove(self, name: str) -> None:
        """Remove the named guest from the waiting list, or else the named player from the lobby.

        A seated player can be removed only between games; otherwise raise `InputError`.
        """
        with self.lobby.changing():
            waiting = self.waiting_list.guests
            indexes = match_name(name, [guest.name for guest in waiting])
            matches = [waiting[index] for index in indexes]
            if matches:
                waiting[:] = [guest for guest in waiting if guest not in matches]
            elif self.is_playing:
                raise InputError(f"{quoted(name)} is not waiting. Remove players between games.")
            else:
                self.lobby.remove(self.lobby.find_player(name))

    @property
    def can_stand_in(self) -> bool:
        """Whether a game is in progress in which a computer could play for an absent guest.

        This is never so in War, which simply goes on without waiting for absent guests.
        """
        runner = self.runner
        if runner is None or runner.result or runner.game_type.is_simultaneous:
            return False
        return bool(self.roster.seats_with_presence("away"))

    def start_stand_ins(self) -> str:
        with self.lobby.changing():
            if not self.can_stand_in:
                return "There is no absent guest for a computer to play for."
            for seat in self.roster.seats_with_presence("away"):
                self.lobby.players[seat].has_stand_in = True
        return "A computer plays until they are back."

    # Starting a game

    def next_client(self) -> GameClient | None:
        """Deal a game if every seat reserved for a guest is taken, and return the game's client.

        Otherwise return None. A lobby that is open to any guest cannot tell when everyone has
        arrived, so it also gives None, and the host deals by calling `deal_from_lobby`.
        """
        if self.lobby.accepts_any_guest or self.roster.seats_with_presence("free"):
            return None
        return self.deal_from_lobby()

    def deal_from_lobby(self) -> GameClient:
        """Start a game for the players in the lobby, and return the client for this keyboard.

        Seats that are still empty are dropped. Raise `InputError` if no guest has a seat or the
        game cannot be dealt.
        """
        lobby = self.lobby
        with lobby.changing():
            if not lobby.has_guest:
                raise InputError(
                    "no guest is left." if self.last_runner else "no guest has joined yet."
                )

            record = lobby.deal(lobby.seats())
            self.deal_is_set = self.roster.deal_is_set
            lobby.players[:] = [player for player in lobby.players if not player.is_empty_seat]
            has_chosen_seed = lobby.seed is not None
            self.is_playing = True

            # The host's choice of seed or deal file, and any seats reserved for guests, apply only
            # to the session's first game.
            lobby.seed = None
            lobby.deal_file = None
            lobby.accepts_any_guest = True

        if has_chosen_seed:
            record = self.mark_assisted_if_deal_seen(record)
        return self.start_game(record)

    def mark_assisted_if_deal_seen(self, record: Record) -> Record:
        """Return the record, marked as assisted if a player has seen the same deal before.

        This base version has no access to stored games, and returns the record unchanged.
        `NetworkHostSession` overrides it.
        """
        return record

    def start_game(
        self,
        record: Record,
        saver: GameSaver | None = None,
        has_unseen_move: bool = False,
        tally: Tally | None = None,
    ) -> GameClient:
        """Start or resume the game in a record, and return the client for this keyboard.

        `saver` stores the game after each move; by default a new one is made. `has_unseen_move`
        means that the game was closed while its last move was being shown, so the move should be
        shown again. `tally` holds each seat's wins before this game, and defaults to the wins from
        this session's earlier games.
        """
        self._retire_runner(is_playing=True)
        self.set_preferences(structs.replace(self.preferences, is_auto=False))

        runner = GameRunner(
            record,
            players=self.lobby.players,
            bot_loader=self._bot_loader,
            saver=saver or self._make_saver(),
            pile_class=self.pile_class,
            deal_notes=self._deal_notes,
        )
        runner.has_unseen_move = has_unseen_move
        runner.deal_is_set = self.deal_is_set
        runner.earlier_tally = tally or self._tally_before(record)
        if self.link:
            runner.on_update = self._on_runner_update
        self.start_runner(runner)

        client = create_local_client(self, runner)
        with self.lobby.changing():
            self.runner = runner
        return client

    def start_runner(self, runner: GameRunner) -> None:
        """Start a new game runner, and wait until the runner has published its first frames."""
        runner.worker.call(runner.start)

    # After a game

    @property
    def next_game_summary(self) -> str:
        with self.lobby.lock:
            max_seats = max(self.lobby.variant.game_type.seat_counts)
            waiting_list = self.waiting_list
            connected = [guest for guest in waiting_list.latecomers if guest.connection]
            has_room = all(waiting_list.has_room_for(guest, max_seats) for guest in connected)

        summary = super().next_game_summary
        if not has_room:
            summary += " The table is full: make room in the lobby."
        return summary

    def play_again_answers(self, over: GameOver) -> list[PlayAgainAnswer]:
        yes, no, *review = super().play_again_answers(over)

        answers = [yes, no]
        if not self._seats_will_change:
            answers.append("same")
        answers += review
        if self.link:
            answers.append("lobby")
        elif next_level(over.record):
            answers.append("harder")
        return answers

    def play_again(self, over: GameOver, answer: PlayAgainAnswer) -> GameClient | None:
        """Act on the host's answer to "Play again?": start the next game and return its client.

        Return None if the answer is "lobby", which goes back to the lobby instead. If the next game
        cannot be dealt, raise `InputError` and leave the session in the lobby.
        """
        with self.lobby.changing():
            previous_players = list(self.lobby.players)
            self.lobby.players[:] = [player for player in previous_players if not player.has_left]
            # Clearing `is_playing` makes `_on_lobby_change` seat the guests on the waiting list.
            self._retire_runner(is_playing=False)

            keeps_seats = answer != "lobby" and self.lobby.players == previous_players
            self.is_playing = keeps_seats
            self.deal_is_set = keeps_seats and answer == "same"

        if answer == "lobby":
            return None
        if not keeps_seats:
            return self.deal_from_lobby()

        is_hosted = self.link is not None
        # A player may have changed their name or face since the last game was dealt.
        record = structs.replace(over.record, seats=self.lobby.seats())
        if answer == "same":
            return self.start_game(record_with_same_deal(record, hosted=is_hosted))
        return self.start_game(record_with_new_deal(record, hosted=is_hosted))

    def close(self) -> str:
        if runner := self.runner:
            runner.worker.call(runner.close)
        return ""

    # Reacting to changes

    def notify_change(self) -> None:
        """Tell the front end, from any thread, that the session or its game may have changed."""
        self.on_change()

    def _on_runner_update(self) -> None:
        """Tell the front end that the game has changed.

        If the game is over, first give each absent guest's seat to any new device that has claimed
        the seat.
        """
        if self.runner and self.runner.result and self.roster.claims:
            with self.lobby.lock:
                self._on_lobby_change()
        self.notify_change()

    def _on_lobby_change(self) -> None:
        """Seat any waiting guests who can now be seated, after a change to the lobby.

        Then tell the game runner and the front end about the change.
        """
        if not self.is_playing:
            self.waiting_list.seat_all()
        else:
            is_over = self.runner is not None and self.runner.result is not None
            self.waiting_list.settle_claims(are_cards_hidden=not is_over)

        if self.runner:
            self.runner.worker.post(self.runner.advance)
        self._cached_roster = None
        self.notify_change()

    # Private helpers

    def _retire_runner(self, is_playing: bool) -> None:
        """Move the current game runner to `last_runner`, as the session is leaving its game.

        Also set `self.is_playing` to the given value, and stop computers playing for absent guests.
        """
        with self.lobby.changing():
            if self.runner:
                self.last_runner = self.runner
                self._remember_wins(self.runner)
            self.runner = None
            self.is_playing = is_playing
            for player in self.lobby.players:
                player.has_stand_in = False

    @property
    def _seats_will_change(self) -> bool:
        """Whether the next game's players will differ, as when one has left or a guest joins."""
        roster = self.roster
        if any(entry.has_left for entry in roster.entries):
            return True
        has_latecomer = any(entry.presence == "here" for entry in roster.latecomers)
        return has_latecomer and self.lobby.has_room

    def _remember_wins(self, runner: GameRunner) -> None:
        """Keep each player's wins from a game's tally, for whatever seat or game they have next."""
        tally = runner.tally
        self._draws = tally.draws
        for seat, win_count in tally.wins.items():
            self._wins_by_id[runner.record.seats[seat].id] = win_count

    def _tally_before(self, record: Record) -> Tally:
        """Return the wins that the players of a new game have had in this session."""
        wins = {}
        for number, seat in enumerate(record.seats):
            if seat.id in self._wins_by_id:
                wins[number] = self._wins_by_id[seat.id]
        return Tally(wins, self._draws)

    def _build_roster(self) -> Roster:
        """Build a roster from the lobby and the waiting list. The caller holds the lobby's lock."""
        lobby = self.lobby
        runner = self.runner

        entries = []
        for player in lobby.players:
            asked_again = runner is not None and player.preferences.again_after == runner.record.id
            wants_again = asked_again and not player.has_left
            entries.append(structs.replace(player.roster_entry, wants_again=wants_again))

        return Roster(
            lobby.variant.title,
            tuple(entries),
            is_playing=self.is_playing,
            deal_is_set=self.deal_is_set or lobby.seed is not None or lobby.deal_file is not None,
            latecomers=self.waiting_list.entries(),
            claims=tuple(self.waiting_list.claims),
        )
