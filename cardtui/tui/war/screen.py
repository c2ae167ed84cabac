"""Playing War."""

from msgspec import structs
from textual.binding import Binding

from cardtui.core.engine import AnyFrame
from cardtui.core.text import join_words
from cardtui.games.war.model import Ended, Returned, Tied, Took, View
from cardtui.games.war.narration import describe_goal
from cardtui.games.war.play_modes import PlayMode, PlayModeState
from cardtui.session.interface import GameClient
from cardtui.session.steps import Waiting
from cardtui.tui.animator import FRAME_SECONDS, YIELD_TO_EVENT_LOOP, Pause, Script, WaitForInput
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.keys import GUESTS_KEY, HOST_KEYS, MENU_KEY, SCROLL_KEYS, SPEED_KEYS
from cardtui.tui.screens.game.board_screen import STEPPING_HINT, XRAY_KEY, XRAY_KEYS
from cardtui.tui.screens.game.game_screen import GameScreen
from cardtui.tui.war.battle import BattleDialog
from cardtui.tui.war.board import BEAT, WarBoard

AUTOPLAY_REST = 0.3  # seconds between rounds, at normal speed
QUICK_BEAT = 0.1
LAST_LOOK = 0.4  # at the last round's cards, once someone's own key has begun the next
OWN_KEYS = {2: "dk", 3: "dgk", 4: "zdkp"}  # for so many at one keyboard, from left to right


class WarScreen(GameScreen):
    BINDINGS = [
        *XRAY_KEYS,
        Binding("enter,space", "go_on", "turn", tooltip="turn a card (Space too)"),
        *(
            Binding(key, f"turn({key!r})", tooltip=f"play the card of whoever has [{key}]")
            for key in "zdgkp"
        ),
        Binding("a", "autoplay(True)", "auto", tooltip="autoplay, on or off"),
        Binding("a", "autoplay(False)", "stop", tooltip="autoplay, on or off"),
        Binding("w", "skip('war')", "next war", tooltip="skip to the next war"),
        Binding("e", "skip('end')", "end", tooltip="skip to the end"),
        *HOST_KEYS,
        MENU_KEY,
        GUESTS_KEY,
        *SPEED_KEYS,
        XRAY_KEY,
        *SCROLL_KEYS,
        Binding("u,h", "no_choices"),
    ]
    BOARD = WarBoard

    board: WarBoard

    def __init__(self, client: GameClient) -> None:
        super().__init__(client)
        self._pace = PlayModeState()
        self._battle: BattleDialog | None = None
        if keys := OWN_KEYS.get(len(client.own_seats)):
            self.board.scene.keys = dict(zip(client.own_seats, keys, strict=True))

    def redraw(self) -> None:
        is_between_rounds = self.is_deciding or self.waiting_for is not None
        self.board.scene.waiting = self.client.waiting if is_between_rounds else Waiting()
        names = enumerate(self.client.player_names.by_seat)
        self.board.scene.away = {n for n, name in names if self._roster.presence_of(name) == "away"}
        super().redraw()

    @property
    def _has_cards(self) -> bool:
        """Whether anyone at this keyboard is still in the game."""
        return not all(map(self.board.scene.is_out, self.client.own_seats))

    @property
    def _has_begun_round(self) -> bool:
        """Whether anyone at this keyboard has pressed their own key."""
        return any(seat in self.board.scene.keys for seat in self.client.waiting.turned)

    # The script

    def decide(self, view: View) -> Script:
        if self._pace.is_skipping:
            yield YIELD_TO_EVENT_LOOP
        if self._has_begun_round and self.board.scene.turned:
            yield Pause(LAST_LOOK)
            yield from self.board.clear_away(self.animator)
        yield from self._wait(AUTOPLAY_REST)
        self.board.beat = QUICK_BEAT if self._pace.mode == "autoplay" else BEAT
        self.client.play(self._pace.next_move())

    def wait(self) -> Script:
        if self._pace.is_skipping and self.client.session.is_host:
            yield YIELD_TO_EVENT_LOOP
            self.client.stop_waiting(self._pace.next_move())
            return
        if self._has_cards and self.client.awaited_names and not self.xray_cursor:
            yield from self.board.clear_away(self.animator)
        yield from super().wait()

    def show_frame(self, frame: AnyFrame) -> Script:
        event = frame.event
        self.is_first_turn = self.is_first_turn and not frame.view.round
        if isinstance(event, Tied) and not self._battle and self._is_watching(event):
            self._battle = BattleDialog(self.board.battle_area, self.client.player_names)
            self.app.open_screen(self._battle)
        # A skip from within a battle sees it out.
        if self._battle or self.xray_cursor or isinstance(event, Ended):
            self._pace.observe(event)
        if self._pace.is_skipping:
            self.animator.skip()
        yield from self.animate_frame(frame)
        if self._battle:
            yield from self._fight(self._battle, frame)
        if isinstance(event, Ended):
            self.animator.stop_skipping()

    def _is_watching(self, tie: Tied) -> bool:
        """A guest may arrive in the middle of a battle, but a skip goes on to a new one."""
        is_skipped = self._pace.mode == "end" or (self._pace.is_skipping and tie.depth > 1)
        return not (is_skipped or self.client.is_far_behind or self.xray_cursor)

    def _fight(self, battle: BattleDialog, frame: AnyFrame) -> Script:
        yield from battle.act_out(frame, self.animator)
        if isinstance(frame.event, Tied | Took | Returned):
            if self.client.session.link:  # The others will not wait for a key here.
                yield Pause(2.0)
            else:
                self._prompt(battle, frame)
                yield from self._wait(1.2)
                battle.prompt, battle.keys = "", {}
        if isinstance(frame.event, Took | Returned):
            battle.dismiss()
            self._battle = None

    def _prompt(self, battle: BattleDialog, frame: AnyFrame) -> None:
        """Fighters who have keys of their own each press theirs, to begin the war."""
        if self._pace.mode == "round":
            keys, fighters = self.board.scene.keys, frame.view.fighters
            if isinstance(frame.event, Tied):
                battle.keys = {seat: keys[seat] for seat in fighters if seat in keys}
            battle.prompt = "Your keys, or Enter." if battle.keys else "Enter goes on."

    def _wait(self, seconds: float) -> Script:
        """Wait for Enter or, under autoplay, for this long."""
        if self._pace.mode == "autoplay":
            self.animator.stop_skipping()
            yield Pause(seconds, at_least=FRAME_SECONDS)
        if self._pace.mode == "round":
            yield WaitForInput()

    # The keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("autoplay", "go_on") and self.client.game_info.seat is None:
            return False
        if action == "turn":
            return parameters[0] in self.board.scene.keys.values()
        if action == "autoplay":
            return parameters[0] != (self._pace.mode == "autoplay")
        if action == "no_choices":
            return self.animator.is_waiting_for_input or None
        return super().check_action(action, parameters)

    def action_go_on(self) -> None:
        if self.is_paused_by_xray:
            self.action_run_on()
        elif self.animator.is_waiting_for_input:
            self.animator.send_input(None)
        else:
            self.animator.skip()

    step_game = handle_unbound_click = action_go_on

    def action_turn(self, key: str) -> None:
        """One person's key never hurries what all are watching."""
        seat = next(seat for seat, own in self.board.scene.keys.items() if own == key)
        if self.is_deciding and self._pace.mode == "round" and not self.is_paused_by_xray:
            self._turn_own_card(seat)
        elif self.animator.is_waiting_for_input:
            awaited = self._battle.keys if self._battle else {}
            awaited.pop(seat, None)
            if not awaited:
                self.action_go_on()

    def _turn_own_card(self, seat: int) -> None:
        self.client.turn_card(seat)
        if self.animator.is_waiting_for_input and not self.client.has_update:
            self.animator.start(self._script())  # which clears the last round away
        self.handle_session_change()

    def action_autoplay(self, on: bool) -> None:
        self._set_goal("autoplay" if on else "round")
        self._stop_stepping()
        if self.animator.is_waiting_for_input:
            self.animator.send_input(None)

    def action_skip(self, goal: PlayMode) -> None:
        """With several hands on the keys, one may have slipped."""
        warning = f"Skip to the {'end' if goal == 'end' else 'next war'}? Press it again."
        if self.board.scene.keys and not self.app.confirm_by_repeat(warning):
            return
        self._set_goal(goal)
        if self._battle:
            self._battle.dismiss()
        self._battle = None
        self._stop_stepping()
        if self.waiting_for is not None and self.client.session.is_host:
            self.client.stop_waiting(self._pace.next_move())
        self.action_go_on()

    def confirm_assistance(self, what: str, always_warn: bool = False) -> bool:
        return super().confirm_assistance(what, always_warn or bool(self.board.scene.keys))

    def _set_goal(self, goal: PlayMode) -> None:
        self._pace.mode, table = goal, self.client.session
        table.set_preferences(structs.replace(table.preferences, is_auto=goal == "autoplay"))

    def _stop_stepping(self) -> None:
        if self.xray_cursor:
            self.xray_cursor.is_stepping = self.is_paused_by_xray = False

    def action_no_choices(self) -> None:
        self.app.status_message = "War has no choices: it is all luck."

    def status_text(self, width: int) -> str:
        if not self.is_active or self.board.scene.is_over:  # A dialog or the log is speaking.
            return ""
        if said := self.app.status_message or self.delay_text(width):
            return said
        if self.is_stepping:
            return STEPPING_HINT
        lead = ""
        doing = {"round": "Press Enter to turn a card.", "autoplay": "Autoplay: a stops it."}
        if self.board.scene.keys:
            doing["round"] = self._about_own_keys(width)
        if not self._has_cards:
            lead, doing["round"] = "No cards left. ", "Enter goes on; e skips to the end."
        words = doing.get(self._pace.mode, "Skipping ahead…")
        if (
            self.xray_cursor
            and self._pace.mode == "round"
            and not self.animator.is_waiting_for_input
        ):
            words = "Enter hurries."
        elif self.waiting_for is not None and self.client.awaited_names:
            words = self.waiting_text(width, words)
        elif self.client.game_info.seat is None:
            words = ""
        elif self.is_first_turn:
            lead = f"{describe_goal(self.board.scene.view.rules)} "
        return first_that_fits(width, lead * bool(self.client.own_seats) + words, words)

    def _about_own_keys(self, width: int) -> str:
        waiting, short = self.board.scene.waiting, "Each presses their key, or Enter."
        due = join_words([self.client.player_names.by_seat[seat] for seat in waiting.seats])
        each = "Each presses their own key, or Enter turns all."
        return first_that_fits(width, f"Waiting for {due}." if waiting.turned else each, short)
