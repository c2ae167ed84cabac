"""Playing War."""

from msgspec import structs
from textual.binding import Binding

from cardtui.core.engine import AnyFrame
from cardtui.core.text import listed
from cardtui.games.war.model import Ended, Returned, Tied, Took, View
from cardtui.games.war.narration import goal
from cardtui.games.war.play_modes import Goal, Pace
from cardtui.session.interface import Chair
from cardtui.session.steps import Waiting
from cardtui.tui.animator import BREATH, TICK, Answer, Pause, Script
from cardtui.tui.drawing.text import first_that_fits
from cardtui.tui.keys import GUESTS, MENU, SCROLL, SPEED, URGENT
from cardtui.tui.screens.game.board_screen import HELD, XRAY, XRAY_KEYS
from cardtui.tui.screens.game.game_screen import TableScreen
from cardtui.tui.war.battle import BattleDialog
from cardtui.tui.war.board import BEAT, WarBoard

AUTOPLAY_REST = 0.3  # seconds between rounds, at normal speed
QUICK_BEAT = 0.1
LAST_LOOK = 0.4  # at the last round's cards, once someone's own key has begun the next
OWN_KEYS = {2: "dk", 3: "dgk", 4: "zdkp"}  # for so many at one keyboard, from left to right


class WarTable(TableScreen):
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
        *URGENT,
        MENU,
        GUESTS,
        *SPEED,
        XRAY,
        *SCROLL,
        Binding("u,h", "no_choices"),
    ]
    BOARD = WarBoard

    board: WarBoard

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self._pace = Pace()
        self._battle: BattleDialog | None = None
        if keys := OWN_KEYS.get(len(chair.own_seats)):
            self.board.scene.keys = dict(zip(chair.own_seats, keys, strict=True))

    def redraw(self) -> None:
        is_between_rounds = self.is_deciding or self.waiting_for is not None
        self.board.scene.waiting = self.chair.waiting if is_between_rounds else Waiting()
        names = enumerate(self.chair.cast.names)
        self.board.scene.away = {n for n, name in names if self._roster.presence_of(name) == "away"}
        super().redraw()

    @property
    def _has_cards(self) -> bool:
        """Whether anyone at this keyboard is still in the game."""
        return not all(map(self.board.scene.is_out, self.chair.own_seats))

    @property
    def _has_begun_round(self) -> bool:
        """Whether anyone at this keyboard has pressed their own key."""
        return any(seat in self.board.scene.keys for seat in self.chair.waiting.turned)

    # The script

    def decide(self, view: View) -> Script:
        if self._pace.skipping:
            yield BREATH
        if self._has_begun_round and self.board.scene.turned:
            yield Pause(LAST_LOOK)
            yield from self.board.clear_away(self.director)
        yield from self._wait(AUTOPLAY_REST)
        self.board.beat = QUICK_BEAT if self._pace.goal == "autoplay" else BEAT
        self.chair.play(self._pace.move())

    def wait(self) -> Script:
        if self._pace.skipping and self.chair.table.is_host:
            yield BREATH
            self.chair.move_on(self._pace.move())
            return
        if self._has_cards and self.chair.awaited and not self.lens:
            yield from self.board.clear_away(self.director)
        yield from super().wait()

    def show_frame(self, frame: AnyFrame) -> Script:
        event = frame.event
        self.is_first_turn = self.is_first_turn and not frame.view.round
        if isinstance(event, Tied) and not self._battle and self._is_watching(event):
            self._battle = BattleDialog(self.board.battle_room, self.chair.cast)
            self.app.open(self._battle)
        # A skip from within a battle sees it out.
        if self._battle or self.lens or isinstance(event, Ended):
            self._pace.follow(event)
        if self._pace.skipping:
            self.director.hurry()
        yield from self.act_out(frame)
        if self._battle:
            yield from self._fight(self._battle, frame)
        if isinstance(event, Ended):
            self.director.slow_down()

    def _is_watching(self, tie: Tied) -> bool:
        """A guest may arrive in the middle of a battle, but a skip goes on to a new one."""
        is_skipped = self._pace.goal == "end" or (self._pace.skipping and tie.depth > 1)
        return not (is_skipped or self.chair.is_far_behind or self.lens)

    def _fight(self, battle: BattleDialog, frame: AnyFrame) -> Script:
        yield from battle.act_out(frame, self.director)
        if isinstance(frame.event, Tied | Took | Returned):
            if self.chair.table.link:  # The others will not wait for a key here.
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
        if self._pace.goal == "round":
            keys, fighters = self.board.scene.keys, frame.view.fighters
            if isinstance(frame.event, Tied):
                battle.keys = {seat: keys[seat] for seat in fighters if seat in keys}
            battle.prompt = "Your keys, or Enter." if battle.keys else "Enter goes on."

    def _wait(self, seconds: float) -> Script:
        """Wait for Enter or, under autoplay, for this long."""
        if self._pace.goal == "autoplay":
            self.director.slow_down()
            yield Pause(seconds, at_least=TICK)
        if self._pace.goal == "round":
            yield Answer()

    # The keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("autoplay", "go_on") and self.chair.seating.seat is None:
            return False
        if action == "turn":
            return parameters[0] in self.board.scene.keys.values()
        if action == "autoplay":
            return parameters[0] != (self._pace.goal == "autoplay")
        if action == "no_choices":
            return self.director.waiting or None
        return super().check_action(action, parameters)

    def action_go_on(self) -> None:
        if self.is_held:
            self.action_run_on()
        elif self.director.waiting:
            self.director.answer(None)
        else:
            self.director.hurry()

    step_game = spare_click = action_go_on

    def action_turn(self, key: str) -> None:
        """One person's key never hurries what all are watching."""
        seat = next(seat for seat, own in self.board.scene.keys.items() if own == key)
        if self.is_deciding and self._pace.goal == "round" and not self.is_held:
            self._turn_own_card(seat)
        elif self.director.waiting:
            awaited = self._battle.keys if self._battle else {}
            awaited.pop(seat, None)
            if not awaited:
                self.action_go_on()

    def _turn_own_card(self, seat: int) -> None:
        self.chair.turn(seat)
        if self.director.waiting and not self.chair.has_news:
            self.director.start(self._script())  # which clears the last round away
        self.notice()

    def action_autoplay(self, on: bool) -> None:
        self._set_goal("autoplay" if on else "round")
        self._stop_stepping()
        if self.director.waiting:
            self.director.answer(None)

    def action_skip(self, goal: Goal) -> None:
        """With several hands on the keys, one may have slipped."""
        warning = f"Skip to the {'end' if goal == 'end' else 'next war'}? Press it again."
        if self.board.scene.keys and not self.app.is_meant(warning):
            return
        self._set_goal(goal)
        if self._battle:
            self._battle.dismiss()
        self._battle = None
        self._stop_stepping()
        if self.waiting_for is not None and self.chair.table.is_host:
            self.chair.move_on(self._pace.move())
        self.action_go_on()

    def may_take_help(self, what: str, always_warn: bool = False) -> bool:
        return super().may_take_help(what, always_warn or bool(self.board.scene.keys))

    def _set_goal(self, goal: Goal) -> None:
        self._pace.goal, table = goal, self.chair.table
        table.prefer(structs.replace(table.preferences, is_auto=goal == "autoplay"))

    def _stop_stepping(self) -> None:
        if self.lens:
            self.lens.is_stepping = self.is_held = False

    def action_no_choices(self) -> None:
        self.app.remark = "War has no choices: it is all luck."

    def status(self, width: int) -> str:
        if not self.is_active or self.board.scene.is_over:  # A dialog or the log is speaking.
            return ""
        if said := self.app.remark or self.holdup(width):
            return said
        if self.is_stepping:
            return HELD
        lead = ""
        doing = {"round": "Press Enter to turn a card.", "autoplay": "Autoplay: a stops it."}
        if self.board.scene.keys:
            doing["round"] = self._about_own_keys(width)
        if not self._has_cards:
            lead, doing["round"] = "No cards left. ", "Enter goes on; e skips to the end."
        words = doing.get(self._pace.goal, "Skipping ahead…")
        if self.lens and self._pace.goal == "round" and not self.director.waiting:
            words = "Enter hurries."
        elif self.waiting_for is not None and self.chair.awaited:
            words = self.about_the_wait(width, words)
        elif self.chair.seating.seat is None:
            words = ""
        elif self.is_first_turn:
            lead = f"{goal(self.board.scene.view.rules)} "
        return first_that_fits(width, lead * bool(self.chair.own_seats) + words, words)

    def _about_own_keys(self, width: int) -> str:
        waiting, short = self.board.scene.waiting, "Each presses their key, or Enter."
        due = listed([self.chair.cast.names[seat] for seat in waiting.seats])
        each = "Each presses their own key, or Enter turns all."
        return first_that_fits(width, f"Waiting for {due}." if waiting.turned else each, short)
