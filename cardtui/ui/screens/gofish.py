"""Playing Go Fish."""

from functools import partial

from textual import events

from cardtui.core.cards import Rank
from cardtui.core.contract import AnyFrame
from cardtui.core.words import Line, line, read_rank
from cardtui.games.gofish import text
from cardtui.games.gofish.model import Ask, Move, Tossed, View
from cardtui.games.gofish.rules import Rules
from cardtui.games.gofish.thinking.levels import LEVELS
from cardtui.session.base import Decide, HandOver, Over, Show, Think
from cardtui.session.gofish import GoFishSession
from cardtui.table.bots import BotError
from cardtui.ui.art.text import first_that_fits
from cardtui.ui.boards.gofish import GoFishBoard, bare_table
from cardtui.ui.director import Answer, Aside, Asking, Pause, Script
from cardtui.ui.modals.rank import RankDialog
from cardtui.ui.modals.toss import TossDialog
from cardtui.ui.page import Page, in_help_only
from cardtui.ui.screens.hand_over import HandOverScreen
from cardtui.ui.screens.table import SCROLL, Table
from cardtui.ui.widgets.bars import MENU, SPEED, Key

OPENS_DIALOG = ("enter", "space", "left", "right", "up", "down", "tab")


class GoFishTable(Table):
    board: GoFishBoard

    def __init__(self, session: GoFishSession) -> None:
        super().__init__(session)
        assert isinstance(session.rules, Rules)
        self.session = session
        bare = bare_table(session.rules, len(session.seats), session.people[0])
        self.board = GoFishBoard(
            session.game, bare, session.cast, session.seats, self.detail, self._status
        )
        self.parts = self.board.parts
        self.scene = self.board.scene
        self._asking: View | None = None  # the view, while the table waits for an ask
        self._toss: TossDialog | None = None
        self._taking_notes = False
        self._bot_is_thinking = False

    # The story

    def script(self) -> Script:
        try:
            while True:
                match self.session.next_step():
                    case Show(frame):
                        yield from self._show(frame)
                    case Think(seat):
                        yield from self._think(seat)
                    case HandOver(seat):
                        yield from self._hand_over(seat)
                    case Decide(view):
                        yield from self._decide(view)
                    case Over(result):
                        self.scene.notes = None
                        yield from self.finish(result)
        except BotError as error:
            self.host.exit(self.host.sitting.bot_report(self.session, error))

    def _show(self, frame: AnyFrame) -> Script:
        if self._toss and isinstance(frame.event, Tossed):
            yield from self._toss.spin(frame.event, self.director)
        else:
            self._close_toss()
        yield from self.tell(frame)
        self._update_notes()

    def _think(self, seat: int) -> Script:
        if self.session.seats[seat].player in LEVELS:
            self.session.think(seat)
        else:
            self._bot_is_thinking = True
            yield Aside(partial(self.session.think, seat))
            self._bot_is_thinking = False

    def _hand_over(self, seat: int) -> Script:
        if self.session.viewer is not None:
            self.director.slow_down()  # even a hurried turn ends with a look at what was drawn
            yield Pause(1.5)
        self.board.reset([])
        self.scene.notes, self._taking_notes = None, False
        name, recap = self.session.cast.names[seat], self.session.public_recap()
        self.host.open(HandOverScreen(name, recap, self.director.answer))
        yield Answer()
        self.session.sit_down(seat)
        self.board.turn_to(seat, self.session.cast)
        self.board.reset(self.session.story)
        if self.session.has_news:
            self.board.log.write([line("Since your last turn:", tone="good")])

    def _decide(self, view: View) -> Script:
        """Wait for a move, or for None, which stands for undo."""
        self._update_notes()
        if view.stage == "ask":
            self._asking = view
            move: Move | None = yield Answer()
            self._asking = None
        else:
            move = yield from self._ask_in_toss(view)
        self.scene.chosen = self.scene.target = None
        if move:
            self.session.play(move)
        elif self.session.undo():
            self._close_toss()
            self.board.reset(self.session.story)
            self.remark = "Your last move is taken back."
        else:
            self.remark = "There is nothing to undo yet."

    def _ask_in_toss(self, view: View) -> Asking[Move | None]:
        if self._toss is None:
            self._toss = TossDialog(self.director.answer, self.board.dialog_room, self.session.cast)
            self.host.open(self._toss)
        if view.stage == "call":
            self._toss.ask_for_call()
        else:
            self._toss.ask_for_starter(self.session.story[-1].event)
        move: Move | None = yield Answer()
        return move

    def _close_toss(self) -> None:
        if self._toss:
            self.host.close(self._toss)
            self._toss = None

    # The keys

    def keys(self) -> list[Key]:
        return [
            Key("enter", "2-A", "ask", "ask for a rank; T or 0 is ten"),
            Key("enter", "Enter", "pick", "pick a rank with the arrows"),
            Key("h", "h", "hint", "a hint, and the reason for it"),
            Key("u", "u", "undo", "take back your last move"),
            MENU,
            Key("n", "n", "notes", "what the others may hold"),
            *SPEED,
            in_help_only("click", "any", "hurry the moves being shown"),
            SCROLL,
        ]

    def play_key(self, key: str) -> None:
        if not self.director.waiting:
            self.director.hurry()
        elif key == "u":
            self.director.answer(None)
        elif self._asking:
            self._ask_key(key, self._asking)

    def _ask_key(self, key: str, view: View) -> None:
        if rank := read_rank(key):
            self._ask_for(rank, view)
        elif key in OPENS_DIALOG:
            self._open_dialog(view, None)
        elif key == "h":
            self._hint()
        elif key == "n":
            self._taking_notes = not self._taking_notes
            self._update_notes()
        elif key == "1":
            self.remark = "Now 0 for tens. An ace is A."
        elif key.startswith("seat-") or key == "click":
            self.remark = "Click one of your cards to ask for its rank."
        else:
            Page.press(self, key)

    def _ask_for(self, rank: Rank, view: View) -> None:
        targets = text.targets(view)
        if reason := text.why_not(view, rank):
            self.remark = reason
        elif len(targets) == 1:
            self.director.answer(Ask(targets[0], rank))
        else:
            self._open_dialog(view, rank)

    def _open_dialog(self, view: View, rank: Rank | None) -> None:
        self.host.open(RankDialog(self._picked, self.board.dialog_room, view, self.scene, rank))

    def _picked(self, ask: Ask | None) -> None:
        self.scene.chosen = self.scene.target = None
        if ask:
            self.director.answer(ask)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Lift the card under the pointer, to show that it can be clicked."""
        rank = read_rank(self.keys_at(event.screen_x, event.screen_y))
        if rank and rank != self.scene.chosen and self._asking and self.is_active:
            self.scene.chosen = rank
            self.redraw()

    def _hint(self) -> None:
        hint = self.session.hint()
        advice = text.suggest(hint.ask, self.session.cast)
        self.scene.chosen = hint.ask.rank
        self.scene.target = hint.ask.target if len(self.session.seats) > 2 else None
        self.remark = f"Hint: {advice}"
        said: Line = line(f"Hint: {advice} {hint.reason}", tone="good")
        if said != self.board.log.lines[-1]:
            self.board.log.write([said])

    def _update_notes(self) -> None:
        self.scene.notes = self.session.notes() if self._taking_notes else None

    def _status(self, width: int) -> str:
        if self._asking:
            invitation = (
                "Your turn: press a rank, or Enter to pick one.",
                "Your turn: press a rank.",
            )
            return (
                f"Your turn. {self.remark}" if self.remark else first_that_fits(width, *invitation)
            )
        turn, cast = self.scene.view.turn, self.scene.cast
        if self.remark or turn is None or self._toss:
            return self.remark
        if turn == cast.you:
            return "Any key hurries."
        if self._bot_is_thinking:
            return f"{cast.name(turn)} is thinking…"
        doing = f"{cast.name(turn)} is playing."
        return first_that_fits(width, f"{doing} Any key hurries.", doing)
