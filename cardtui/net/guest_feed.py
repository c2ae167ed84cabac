"""Decides which messages the host sends to one guest, and passes the guest's moves to the game.

Each game event is sent only as the guest's own seat sees it, so a guest never learns a hidden card.
"""

from msgspec import structs

from cardtui.core.engine import AnyFrame
from cardtui.core.sentences import RankNames, make_sentence
from cardtui.games.base.layout import Layout
from cardtui.games.base.layout_game_type import AnyLayoutGameType, LayoutGameType
from cardtui.games.base.manual_step import ManualStep
from cardtui.net.guest_list import GuestList
from cardtui.net.protocol import (
    Begin,
    Done,
    Frames,
    Hello,
    HostMessage,
    NarratedFrame,
    Note,
    PastEvent,
    Play,
    RefusalError,
    Welcome,
)
from cardtui.session.encoding import GameOverMessage
from cardtui.session.game_info import GameInfo
from cardtui.session.lobby.lobby import explain_name_change
from cardtui.session.lobby.player import Preferences
from cardtui.session.lobby.roster import Roster
from cardtui.session.runner.game_runner import GameRunner
from cardtui.session.steps import Decide, GameOver

# The greatest number of frames (game events, each with a view) that the host sends in one message.
MAX_FRAMES_PER_MESSAGE = 100
# The limit on past game events sent to a web page that connects in mid-game, to fill its game log.
# Even a long game of Go Fish has under 500 events.
MAX_PAST_FRAMES = 5_000
STAND_IN_MESSAGE = "A computer has played for you."
# The sentence in a web page's log before each move that a computer made for the guest.
STAND_IN_SENTENCE = make_sentence("A computer makes this move for you:")


class GuestFeed:
    """The source of the messages that the host sends over one guest's connection.

    A feed remembers only how far through the game's events the guest has got, and builds each
    message on request. Unsent messages therefore cannot pile up behind a slow connection.
    """

    # These attributes are set by `_follow_game`, once the guest is in a game.
    _seat: int
    _game_info: GameInfo
    # The game's type, if the guest is a web page that shows the game on its generic table.
    _layout_game_type: AnyLayoutGameType | None
    # The point in the game, as a count of events, at which the guest's latest answer (such as a
    # move) was accepted, or -1 if none has been. A second answer at that point is ignored.
    _last_answered_at: int

    def __init__(self, guest_list: GuestList, hello: Hello, address: str) -> None:
        """Give the guest a seat or a place on the waiting list, or raise `RefusalError`."""
        self._guest_list = guest_list
        self._session = guest_list.session
        self._hello = hello
        self._is_web_page = hello.wants_narration
        self._last_sent_roster: Roster | None = None
        # What the guest was last asked to do, and which players the guest was told the game is
        # waiting for. The pair is kept so that the same information is not sent twice.
        self._last_sent_status: object = None
        # The game runner whose frames are being sent to the guest, or None if there is none yet.
        self._runner: GameRunner | None = None
        # The runner of a game whose ending the guest has missed, and is sent before any other game.
        self._missed_runner: GameRunner | None = None
        self._next_frame_number = 0

        with self._session.lobby.lock:
            self._guest = guest_list.connect(hello, address, self)
            self._token = self._guest.token
            # The games that had already been dealt when the guest connected.
            self._runners_at_connection = (self._session.last_runner, self._session.runner)

            self._outbox: list[HostMessage] = [Welcome(self._guest.token)]
            # A guest who has just said who they are does not need their name explained.
            if hello.code and not hello.claim:
                explanation = explain_name_change(hello.name, self._guest.name)
                if explanation:
                    self._outbox.append(Note(explanation))
            self._resume_guests_game()
            if self._runner is None and self._has_missed_last_game():
                self._missed_runner = self._session.last_runner

    def next_message(self) -> HostMessage | None:
        """Return the next message for the guest, or None if there is nothing new yet.

        Raise `RefusalError` if the guest has lost their seat or the session has closed.
        """
        session = self._session
        with session.lobby.lock:
            self._guest = guest = self._guest_list.guest_for_connection(self._token, self)
            if self._outbox:
                return self._outbox.pop(0)

            roster = session.roster_for(guest)
            if roster != self._last_sent_roster:
                for sentence in self._describe_roster_changes(roster):
                    self._outbox.append(Note(sentence, is_news=True))
                self._last_sent_roster = roster
                return roster

            if guest.was_played_for:
                guest.was_played_for = False
                return Note(STAND_IN_MESSAGE)

            if self._runner:
                frames_message = self._next_frames_message(self._runner)
                if frames_message:
                    return frames_message

            next_runner = self._missed_runner or session.runner
            if next_runner and next_runner is not self._runner and guest in next_runner.players:
                return self._begin_game(next_runner)

            if session.is_closed:
                raise RefusalError("closed")
            return None

    def set_preferences(self, preferences: Preferences) -> None:
        """Replace the guest's preferences, and tell the lobby's listeners of the change."""
        with self._session.lobby.lock:
            guest = self._guest_list.guest_for_connection(self._token, self)
            self._guest_list.set_preferences(guest, preferences)

    def submit_answer(self, answer: Play | Done) -> bool:
        """Pass the guest's move, or report of answering or drawing by hand, to the game runner.

        Return whether it was accepted. It is ignored if it is late, repeated, out of turn or
        illegal.
        """
        runner = self._runner
        frames_seen = answer.prompted_at
        if runner is None or runner.record.id != answer.game_id:
            return False
        if frames_seen == self._last_answered_at:
            return False

        first, unseen_frames, prompt, _ = runner.read_log(self._seat, frames_seen, max_frames=1)
        if unseen_frames or first != frames_seen:
            return False

        match answer, prompt:
            case Play(move=move), Decide(view) if move in runner.game_type.legal_moves(view):
                runner.worker.post(runner.play, [self._seat], move, frames_seen)
            case Done(), ManualStep():
                runner.worker.post(runner.confirm_manual_step, self._seat, frames_seen)
            case _:
                return False
        self._last_answered_at = frames_seen
        return True

    def close(self, has_left: bool) -> None:
        """Mark the guest as disconnected. With `has_left`, the guest also gives up their seat."""
        self._guest_list.disconnect(self, has_left)

    def _describe_roster_changes(self, roster: Roster) -> list[str]:
        """Return sentences about who has come or gone, for the web page to give a screen reader."""
        previous = self._last_sent_roster
        if not self._is_web_page or previous is None:
            return []
        arrivals_and_departures = roster.describe_arrivals_and_departures(previous)
        return arrivals_and_departures + roster.describe_changes_since(previous)

    def _resume_guests_game(self) -> None:
        """Continue a reconnecting guest's game from the last event that the guest received.

        The exceptions are a guest whose seat a computer played while they were away, and one whose
        screen shows outdated names. They are later sent the game afresh, starting with `Begin`.
        """
        session = self._session
        guest = self._guest
        for runner in (session.last_runner, session.runner):
            if runner is None or runner.record.id != self._hello.game_id:
                continue
            if guest in runner.players and not (guest.was_played_for or guest.has_outdated_names):
                self._follow_game(runner, self._hello.seen)

    def _has_missed_last_game(self) -> bool:
        """Return whether a returning guest played the previous game, and has yet to see its end."""
        hello = self._hello
        last_runner = self._session.last_runner
        runner = self._session.runner
        if last_runner is None or self._guest not in last_runner.players:
            return False
        if runner and runner.record.id == hello.game_id:
            return False
        if hello.preferences.again_after == last_runner.record.id:
            return False
        # A web page forgets its game when it is reloaded, as a phone may do on waking.
        is_reloaded_page = self._is_web_page and not hello.code
        return bool(hello.game_id) or is_reloaded_page

    def _follow_game(self, runner: GameRunner, frames_seen: int) -> None:
        """Start sending a game's events to the guest, skipping the first `frames_seen` of them."""
        seat = runner.players.index(self._guest)
        if frames_seen > runner.log(seat).end:
            # The guest has seen more game events than the host has, which happens only if the host
            # resumed from a save that lacked the last moves. The guest will be sent the game
            # afresh, starting with a `Begin` message.
            return

        game_info = runner.game_info(seat)
        player_names = game_info.player_names(seat)
        if self._is_web_page and game_info.has_pictures:
            player_names = structs.replace(player_names, ranks=RankNames(uses_creatures=True))

        self._runner = runner
        self._seat = seat
        self._game_info = game_info
        self._player_names = player_names
        self._layout_game_type = None
        if self._is_web_page and isinstance(runner.game_type, LayoutGameType):
            self._layout_game_type = runner.game_type
        self._next_frame_number = frames_seen
        self._last_sent_status = None
        self._last_answered_at = -1

    def _begin_game(self, runner: GameRunner) -> Begin:
        """Start sending a game that is new to the guest, and return its `Begin` message.

        If the game is already under way, a guest in a terminal sees the latest move played again,
        and a guest in a browser goes straight to the game's present state.
        """
        self._follow_game(runner, frames_seen=0)
        if runner in self._runners_at_connection:
            log = runner.log(self._seat)
            self._next_frame_number = log.end if self._is_web_page else log.last_move_start
        self._missed_runner = None
        self._guest.has_outdated_names = False

        past_frames = self._read_past_frames(runner)
        recent_frames = past_frames[-MAX_FRAMES_PER_MESSAGE:]
        earlier_frames = past_frames[:-MAX_FRAMES_PER_MESSAGE]
        return Begin(
            game_id=runner.record.id,
            game_type=runner.game_type.name,
            game_info=self._game_info,
            rules=tuple(self._game_info.describe_rules()),
            history=recent_frames,
            first=self._next_frame_number,
            older_events=tuple(
                PastEvent(past.frame.event, past.lines, past.is_stand_in) for past in earlier_frames
            ),
            has_pictures=self._is_web_page and self._game_info.has_pictures,
            title=self._game_info.variant.title,
        )

    def _read_past_frames(self, runner: GameRunner) -> tuple[NarratedFrame, ...]:
        """Return the frames (events and views) from before the guest joined, for their game log."""
        max_frames = MAX_PAST_FRAMES if self._is_web_page else MAX_FRAMES_PER_MESSAGE
        end = self._next_frame_number
        start = max(end - max_frames, 0)
        first, frames, _, _ = runner.read_log(self._seat, start, max_frames=end - start)
        # If the game's oldest events have been dropped to save memory, `read_log` starts later than
        # `start`, so its result may run past `end`. Cut off the excess.
        return self._narrate_frames(runner, first, frames[: max(end - first, 0)])

    def _next_frames_message(self, runner: GameRunner) -> Frames | None:
        """Return a message with the game events not yet sent, and what the guest should do next.

        Return None if nothing has changed since the last such message.
        """
        first, frames, prompt, waiting = runner.read_log(
            self._seat, self._next_frame_number, MAX_FRAMES_PER_MESSAGE
        )
        status = (prompt, waiting)
        if not frames and status == self._last_sent_status:
            return None
        self._next_frame_number = first + len(frames)
        self._last_sent_status = status

        narrated_frames = self._narrate_frames(runner, first, frames)
        if isinstance(prompt, Decide):
            moves = runner.game_type.legal_moves(prompt.view)
            layout = self._layout(prompt.view)
            return Frames(first, narrated_frames, prompt, moves, waiting=waiting, layout=layout)
        if isinstance(prompt, GameOver):
            return Frames(
                first,
                narrated_frames,
                GameOverMessage.from_step(prompt),
                tally=runner.tally,
                verdict=self._player_names.describe_winner(prompt.result),
                waiting=waiting,
                reason=runner.game_type.describe_ending(prompt.result, self._player_names),
                score_labels=self._score_labels(prompt.result.scores),
            )
        return Frames(first, narrated_frames, prompt, waiting=waiting)

    def _narrate_frames(
        self, runner: GameRunner, first: int, frames: list[AnyFrame]
    ) -> tuple[NarratedFrame, ...]:
        """Wrap frames (events and views) for sending, adding descriptions for a guest in a browser.

        `first` is the number of the first frame. A guest in a terminal gets no descriptions,
        because their own copy of cardtui writes them.
        """
        if not self._is_web_page:
            return tuple(NarratedFrame(frame) for frame in frames)

        narrated_frames = []
        for number, frame in enumerate(frames, start=first):
            lines = tuple(self._game_info.narrate(frame, self._player_names))
            speech = runner.game_type.spoken_line(frame.event, self._player_names)
            is_stand_in = (self._seat, number) in runner.stand_in_moves
            if is_stand_in:
                lines = (STAND_IN_SENTENCE, *lines)
            narrated = NarratedFrame(frame, lines, speech, is_stand_in)
            if self._layout_game_type:
                layout = self._layout_game_type.layout(frame.view, self._player_names)
                narrated = structs.replace(
                    narrated,
                    layout=structs.replace(layout, options=(), prompt=""),
                    movements=tuple(self._layout_game_type.movements(frame.event)),
                )
            narrated_frames.append(narrated)
        return tuple(narrated_frames)

    def _layout(self, view: object) -> Layout | None:
        """Return the table that a view shows, if the guest's page needs it, or else None."""
        if self._layout_game_type is None:
            return None
        return self._layout_game_type.layout(view, self._player_names)

    def _score_labels(self, scores: tuple[int, ...]) -> tuple[str, ...]:
        """Return each seat's final score in words, if the guest's page needs them."""
        if self._layout_game_type is None:
            return ()
        label_score = self._layout_game_type.label_score
        return tuple(label_score(scores, seat) for seat in range(len(scores)))
