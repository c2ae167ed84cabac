"""Past and unfinished games."""

from functools import partial

from msgspec import structs
from textual.binding import Binding

from cardtui.app.past_games import COLUMNS, PastGame, list_past_games
from cardtui.core.text import capitalise_first, pluralise
from cardtui.session.lobby.game_config import with_character_names
from cardtui.tui.keys import BACK_KEY
from cardtui.tui.screens.menus.list_screen import ListScreen
from cardtui.tui.screens.prompts import ConfirmDialog
from cardtui.tui.widgets.lists import Column, PagedTable


class HistoryScreen(ListScreen):
    """Files that cannot be read are listed first, each with its cause."""

    BINDINGS = [
        Binding("enter,space", "resume", "resume"),
        Binding("enter,space", "choose", "replay"),
        Binding("p", "replay", "replay"),
        Binding("r", "review", "review", tooltip="go over your asks"),
        BACK_KEY,
        Binding("a", "everyones", "everyone's", tooltip="other people's games too"),
        Binding("s", "same_deal", "same deal", tooltip="play the same deal again"),
        Binding("d,delete", "delete", "delete", tooltip="delete this game"),
    ]

    heading = "History"
    rows: PagedTable

    def __init__(self) -> None:
        super().__init__()
        self._everyones, self._problems = list_past_games(self.app.app_state)
        self._games = [game for game in self._everyones if game.is_own]
        self.rows = PagedTable(self._cells, picked=len(self._problems))

    def before_show(self) -> None:
        self.app.clear_notifications()  # they would cover the rows that say the same

    def update_rows(self) -> None:
        width = min(self.app.size.width, 112) - 3
        columns = [Column("Game", 13, "normal bold")]
        if width >= 67:
            columns = [
                Column("When", 18, "dim"),
                *columns,
                Column("Against", (width - 31) * 2 // 5),
            ]
        columns.append(Column("Result", width - sum(column.width for column in columns)))
        self.rows.show(columns, len(self._problems) + len(self._games))

    def corner_text(self) -> str:
        hidden = len(self._everyones) - len(self._games)
        return pluralise(len(self._games), "game") + f"; a shows {hidden:,} more" * bool(hidden)

    def caption(self) -> str:
        if game := self._game_at(self.rows.picked):
            return _in_character(game).caption
        if self._problems:
            return capitalise_first(self._problems[self.rows.picked])
        return "No games yet. Every game that you begin will be kept here."

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        game = self._game_at(self.rows.picked)
        if action == "everyones":
            return len(self._games) < len(self._everyones)
        if action == "resume":
            return game is not None and game.is_unfinished
        return game is not None or action == "dismiss"

    def action_choose(self) -> None:
        if self._game.is_unfinished:
            self.action_resume()
        else:
            self.action_replay()

    def action_everyones(self) -> None:
        self._games = list(self._everyones)

    def action_resume(self) -> None:
        self.app.switch_to(self._game.resume())

    def action_replay(self) -> None:
        self.app.open_screen(self.app.replay_screen(self._game.playback()))

    def action_review(self) -> None:
        self.app.open_screen(self.app.review_screen(self._game.playback()))

    def action_same_deal(self) -> None:
        self.app.switch_to(self._game.play_same_deal())

    def action_delete(self) -> None:
        dialog = ConfirmDialog("Delete this game for good?")
        self.app.open_screen(dialog, partial(self._delete, self._game))

    @property
    def _game(self) -> PastGame:
        return self._games[self.rows.picked - len(self._problems)]

    def _game_at(self, row: int) -> PastGame | None:
        index = row - len(self._problems)
        return self._games[index] if index in range(len(self._games)) else None

    def _cells(self, row: int) -> dict[str, str]:
        if (game := self._game_at(row)) is None:
            return {"Result": "! cannot be opened"}
        cells, heading = dict(zip(COLUMNS, _in_character(game).row, strict=True)), game.header
        if not game.is_own:
            cells["Against"] = f"{heading.seats[heading.own_seat].name} v {cells['Against']}"
        return cells

    def _delete(self, game: PastGame, confirmed: bool) -> None:
        if confirmed:
            game.delete()
            self._games.remove(game)
            self._everyones.remove(game)
            self.app.status_message = "Deleted."


def _in_character(game: PastGame) -> PastGame:
    seats = with_character_names(game.header.seats)
    return game._replace(header=structs.replace(game.header, seats=seats))
