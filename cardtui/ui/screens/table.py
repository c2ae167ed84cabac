"""What both tables share: the script's director, the common keys, and the end of a game."""

from functools import cached_property

from textual.geometry import Size

from cardtui.core.contract import AnyFrame, Result, people
from cardtui.session.base import Session
from cardtui.table.lineup import next_deal, same_deal
from cardtui.ui.boards.base import Board
from cardtui.ui.director import Answer, Director, Pause, Script
from cardtui.ui.modals.again import PlayAgainDialog, cheer_for
from cardtui.ui.page import Page, Places, in_help_only

SCROLL = in_help_only("pageup", "PgUp", "scroll the log (PgDn, wheel)")


class Table(Page):
    """A game's screen. Its `script` shows the session's steps, and prompts when none is left."""

    board: Board

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    @cached_property
    def director(self) -> Director:
        return Director(self.host)

    def script(self) -> Script:
        raise NotImplementedError

    def play_key(self, key: str) -> None:
        """Act on a key that is not common to both tables."""
        raise NotImplementedError

    def enter(self) -> None:
        self.board.reset(self._session.story)
        self.director.start(self.script())

    def leave(self) -> None:
        self.director.stop()
        self._session.close()

    def places(self, size: Size) -> Places:
        return self.board.places(size)

    def guide(self) -> tuple[str, list[str]]:
        return self._session.game.title, self._session.describe()

    def detail(self) -> str:
        session = self._session
        deal = "stacked deal" if session.stacked else f"deal {session.seed}"
        return deal + " · assisted" * session.assisted

    def press(self, key: str) -> None:
        if key in ("m", "escape"):
            self._walk_away()
        elif key in ("+", "-"):
            self.remark = self.host.change_speed(key)
        elif not self.board.log.press(key) and not key.startswith("wheel"):
            self.play_key(key)

    def _walk_away(self) -> None:
        self.host.go_to_menu()
        if result := self._session.match.result:  # the last moves were still being shown
            verdict = self._session.cast.verdict(result)
            self.host.pages[-1].remark = f"That game was over. {verdict} It is in the history."

    def tell(self, frame: AnyFrame) -> Script:
        return self.board.tell(frame, self.director, lambda: self.app.size)

    def finish(self, result: Result) -> Script:
        record, cast = self._session.record(), self._session.cast
        cheer = cheer_for(result, cast, people(record.seats))
        yield from self.board.celebrate(cheer, self.director) if cheer else [Pause(1.0)]
        tally = self.host.sitting.tally(self._session)
        room = self.board.result_room
        self.host.open(PlayAgainDialog(self._play_again, room, record, cast, tally, cheer))
        yield Answer()

    def _play_again(self, answer: str) -> None:
        host, record = self.host, self._session.record()
        if answer == "n":
            host.go_to_menu()
        elif answer == "r":
            from cardtui.ui.screens.review import ReviewScreen

            host.open(ReviewScreen(record))
        else:
            deal = next_deal if answer == "y" else same_deal
            host.sit_down(host.sitting.open(deal(record)))
