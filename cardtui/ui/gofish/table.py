"""Playing Go Fish."""

from textual import events
from textual.binding import Binding

from cardtui.core.cards import Rank
from cardtui.core.contract import AnyFrame
from cardtui.core.words import line
from cardtui.games.gofish import text
from cardtui.games.gofish.model import Ended, Tossed, View
from cardtui.table.chair import Chair, HandOver
from cardtui.ui.art.text import first_that_fits
from cardtui.ui.gofish.board import GoFishBoard
from cardtui.ui.gofish.hand import ask_action
from cardtui.ui.gofish.rank import ANY_RANK, RANK_KEYS, pick_ask
from cardtui.ui.gofish.toss import CallDialog, CoinDialog
from cardtui.ui.kit.dialog import Dialog
from cardtui.ui.kit.director import Answer, Pause, Script
from cardtui.ui.kit.keys import MENU, PAIR, SCROLL, SPEED
from cardtui.ui.table.hand_over import HandOverScreen
from cardtui.ui.table.screen import TableScreen

RANK_BY_ACTION = {ask_action(rank): rank for rank in Rank}
AZERTY_DIGITS = dict(zip("&é\"'(è_çà", "123457890", strict=True))  # its top row, without Shift


class GoFishTable(TableScreen):
    BINDINGS = [
        Binding(ANY_RANK, "ask", "ask", key_display="2-A", tooltip="ask for a rank; T or 0 is ten"),
        *RANK_KEYS,
        Binding("enter", "ask", "pick", tooltip="pick a rank with the arrows"),
        Binding("space,left,right,up,down,tab", "ask"),
        Binding("h", "hint", "hint", tooltip="a hint, and the reason for it"),
        Binding("u", "undo", "undo", tooltip="take back your last move"),
        MENU,
        Binding("n", "notes", "notes", tooltip="what the others may hold"),
        Binding(
            "minus", "slow_down", "slower", key_display="-", group=PAIR
        ),  # on AZERTY, the 6 key
        *SPEED,
        Binding("any", "hurry", key_display="any", tooltip="hurry the moves being shown"),
        *SCROLL,
    ]
    BOARD = GoFishBoard

    board: GoFishBoard

    def __init__(self, chair: Chair) -> None:
        super().__init__(chair)
        self.scene = self.board.scene
        self._asking: View | None = None  # the view, while the table waits for an ask
        self._coin: CoinDialog | None = None
        self._taking_notes = False

    # The script

    def show_frame(self, frame: AnyFrame) -> Script:
        if self._coin and isinstance(frame.event, Tossed):
            yield from self._coin.spin(frame.event, self.director)
        elif self._coin:  # the call was wrong, so there is nothing to choose
            self._coin.dismiss()
            self._coin = None
        yield from self.board.act_out(frame, self.director)
        self._taking_notes = self._taking_notes and not isinstance(frame.event, Ended)
        self._update_notes()

    def decide(self, view: View) -> Script:
        self._update_notes()
        if view.stage == "call":
            self.chair.play((yield from self.ask(CallDialog(self.board.dialog_room))))
            self._open_coin()
        elif view.stage == "choose":
            coin = self._coin or self._open_coin()
            coin.ask_who_starts(self.chair.story[-1].event)
            choice = yield Answer()
            self._coin = None
            self.chair.play(choice)
        else:
            self._asking = view
            ask = yield Answer()
            self._asking = self.scene.chosen = self.scene.target = None
            self.chair.play(ask)

    def hand_over(self, step: HandOver) -> Script:
        if self.chair.seating.seat is not None:
            self.director.slow_down()  # even a hurried turn ends with a look at what was drawn
            yield Pause(1.5)
        self._close_dialog()
        self.board.reset([])
        self.scene.notes, self._taking_notes = None, False
        name = self.chair.cast.names[step.seat]
        yield from self.ask(HandOverScreen(name, step.recap, self.guide()))
        self.chair.hand_over(step.seat)
        self.board.turn_to(self.chair.seating, self.chair.cast)
        self.board.reset(self.chair.story)
        if self.chair.story and self.chair.has_news:
            self.board.log.write([line("Since your last turn:", tone="good")])

    def _open_coin(self) -> CoinDialog:
        self._coin = CoinDialog(self.board.dialog_room, self.chair.cast)
        self.host.open(self._coin, self.director.answer)
        return self._coin

    def _close_dialog(self) -> None:
        self._coin = None
        if isinstance(self.app.screen, Dialog):
            self.app.screen.dismiss()

    # The keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """While moves are shown, these keys stay in the bar but only hurry."""
        if action in ("hint", "notes", "undo") and not self.chair.seating.allows_help:
            return False
        if action == "slow_down":
            return self._asking is not None
        if action in ("ask", "hint", "notes", "start_ten"):
            return True if self._asking else None
        return True if action != "undo" or self.director.waiting else None

    def action_ask(self, rank: int | None = None) -> None:
        assert self._asking
        room = self.board.dialog_room
        pick_ask(self.host, self._asking, rank, room, self.scene, self.director.answer)

    def action_start_ten(self) -> None:
        self.host.remark = "Now 0 for tens. An ace is A."

    def action_hurry(self) -> None:
        self.director.hurry()

    def action_undo(self) -> None:
        self.chair.undo()
        self._close_dialog()
        self._asking = None
        self.begin()
        self.host.remark = "Your last move is taken back."

    def action_hint(self) -> None:
        assert self._asking
        self._close_dialog()
        hint = self.chair.coach().hint(self._asking, self.chair.cast)
        advice = text.suggest(hint.ask, self.chair.cast)
        self.scene.chosen = hint.ask.rank
        self.scene.target = hint.ask.target if len(self._asking.counts) > 2 else None
        self.host.remark = f"Hint: {advice}"
        said = line(f"Hint: {advice} {hint.reason}", tone="good")
        if said != self.board.log.lines[-1]:
            self.board.log.write([said])

    def action_notes(self) -> None:
        self._close_dialog()
        self._taking_notes = not self._taking_notes
        self._update_notes()

    def spare_key(self, event: events.Key) -> None:
        digit = AZERTY_DIGITS.get(event.character or "")
        if digit and self._asking:
            self.host.remark = f"For the {digit} on that key, hold Shift."
        else:
            super().spare_key(event)

    def action_slow_down(self) -> None:
        self.host.action_change_speed(-1)
        self.host.remark += " For a 6 on that key, hold Shift."

    def spare_click(self) -> None:
        if self._asking:
            self.host.remark = "Click one of your cards to ask for its rank."
        else:
            self.director.hurry()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Lift the card under the pointer, to show that it can be clicked."""
        rank = RANK_BY_ACTION.get(self.spot_at(event.screen_x, event.screen_y))
        if rank and rank != self.scene.chosen and self._asking and self.is_active:
            self.scene.chosen = rank
            self.redraw()

    def _update_notes(self) -> None:
        self.scene.notes = self.chair.coach().notes(self.scene.view) if self._taking_notes else None

    def status(self, width: int) -> str:
        remark = self.host.remark if self.is_active else ""  # else the dialog says it
        if self._asking and remark:
            return f"Your turn. {remark}"
        if self._asking:
            short = "Your turn: press a rank"
            return first_that_fits(width, f"{short}, or Enter to pick one.", f"{short}.")
        turn, cast = self.scene.view.turn, self.scene.cast
        if remark or turn is None or self.scene.view.stage != "ask":
            return remark
        if turn == cast.you:
            return "Any key hurries."
        if self.waiting_for is not None:
            return f"{cast.name(self.waiting_for)} is thinking…"
        doing = f"{cast.name(turn)} is playing."
        return first_that_fits(width, f"{doing} Any key hurries.", doing)
