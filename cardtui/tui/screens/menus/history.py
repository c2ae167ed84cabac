"""The history screen, which lists the stored games, both finished and unfinished."""

from functools import partial

from textual.binding import Binding

from cardtui.app.past_games import COLUMNS, PastGame, list_past_games
from cardtui.core.text import capitalise_first, pluralise
from cardtui.tui.keys import BACK_KEY
from cardtui.tui.screens.menus.list_screen import ListScreen
from cardtui.tui.screens.prompts import ConfirmDialog
from cardtui.tui.widgets.lists import Column, PagedTable

MAX_WINDOW_WIDTH_USED = 112
MARGINS_AND_SCROLLBAR_WIDTH = 3
MIN_WIDTH_FOR_ALL_COLUMNS = 67
WHEN_COLUMN_WIDTH = 18
GAME_COLUMN_WIDTH = 13


class HistoryScreen(ListScreen):
    """A list of stored games, from which a game can be resumed, replayed, reviewed or deleted.

    Game files that cannot be read are listed first, and the caption says what is wrong with each.
    """

    BINDINGS = [
        Binding("enter,space", "resume", "resume"),
        Binding("enter,space", "choose", "replay"),
        Binding("p", "replay", "replay"),
        Binding("r", "review", "review", tooltip="see how well you played"),
        BACK_KEY,
        Binding("a", "show_all_games", "show all", tooltip="show other people's games too"),
        Binding("s", "play_same_deal", "same deal", tooltip="play the same deal again"),
        Binding("d,delete", "delete", "delete", tooltip="delete this game"),
    ]

    heading = "History"
    rows: PagedTable

    def __init__(self) -> None:
        super().__init__()
        self._all_games, self._file_errors = list_past_games(self.app.app_state)
        self._listed_games = [game for game in self._all_games if game.is_in_own_history]
        self.rows = PagedTable(self._row_cells, selected_index=len(self._file_errors))

    def before_show(self) -> None:
        """Clear the pop-up warnings, which would cover the rows that report unreadable files."""
        self.app.clear_notifications()

    def update_rows(self) -> None:
        """Show the games in as many columns as the window has room for."""
        width = min(self.app.size.width, MAX_WINDOW_WIDTH_USED) - MARGINS_AND_SCROLLBAR_WIDTH
        game_column = Column("Game", GAME_COLUMN_WIDTH, "normal bold")
        if width >= MIN_WIDTH_FOR_ALL_COLUMNS:
            spare_width = width - WHEN_COLUMN_WIDTH - GAME_COLUMN_WIDTH
            columns = [
                Column("When", WHEN_COLUMN_WIDTH, "dim"),
                game_column,
                Column("Against", spare_width * 2 // 5),
            ]
        else:
            columns = [game_column]
        columns.append(Column("Result", width - sum(column.width for column in columns)))

        self.rows.show(columns, len(self._file_errors) + len(self._listed_games))

    def corner_text(self) -> str:
        """Return how many games are listed, and how many of other people's games are hidden."""
        text = pluralise(len(self._listed_games), "game")
        hidden_count = len(self._all_games) - len(self._listed_games)
        if hidden_count:
            text += f" (press a for {hidden_count:,} more)"
        return text

    def caption(self) -> str:
        """Return the selected game's players, deal and id, or why its file cannot be read."""
        if game := self._game_at(self.rows.selected_index):
            return game.caption
        if self._file_errors:
            return capitalise_first(self._file_errors[self.rows.selected_index])
        return "No games yet. Every game that you start is saved here."

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable only the keys that apply to the selected game.

        The key that lists other people's games is enabled only while some of them are hidden.
        """
        game = self._game_at(self.rows.selected_index)
        if action == "show_all_games":
            return len(self._listed_games) < len(self._all_games)
        if action == "resume":
            return game is not None and game.is_unfinished
        return game is not None or action == "dismiss"

    def is_in_key_bar(self, binding: Binding) -> bool:
        """Leave out of the key bar each key that the selected game would refuse."""
        game = self._game_at(self.rows.selected_index)
        if binding.action == "review":
            return game is not None and game.can_be_reviewed
        if binding.action == "play_same_deal":
            return game is not None and game.can_be_dealt_again
        if binding.action == "move_and_wrap(1)":
            return len(self._file_errors) + len(self._listed_games) > 1
        return True

    def action_choose(self) -> None:
        """Resume the selected game if it is unfinished, and otherwise replay the game."""
        if self._selected_game.is_unfinished:
            self.action_resume()
        else:
            self.action_replay()

    def action_show_all_games(self) -> None:
        """List other people's games as well as the current person's games."""
        self._listed_games = list(self._all_games)

    def action_resume(self) -> None:
        """Leave the history, and carry on playing the selected game."""
        self.app.switch_to(self._selected_game.resume())

    def action_replay(self) -> None:
        """Open the selected game in the replay screen."""
        self.app.open_screen(self.app.replay_screen(self._selected_game.playback()))

    def action_review(self) -> None:
        """Open the review of the asks that were made in the selected game."""
        self.app.open_screen(self.app.review_screen(self._selected_game.playback()))

    def action_play_same_deal(self) -> None:
        """Start a new game with the same cards as the selected game."""
        self.app.switch_to(self._selected_game.play_same_deal())

    def action_delete(self) -> None:
        """Delete the selected game, after asking the player to confirm."""
        dialog = ConfirmDialog("Delete this game permanently?")
        self.app.open_screen(dialog, partial(self._delete_if_confirmed, self._selected_game))

    @property
    def _selected_game(self) -> PastGame:
        return self._listed_games[self.rows.selected_index - len(self._file_errors)]

    def _game_at(self, row: int) -> PastGame | None:
        """Return the game in a row of the list, or None if the row holds no readable game."""
        index = row - len(self._file_errors)
        if 0 <= index < len(self._listed_games):
            return self._listed_games[index]
        return None

    def _row_cells(self, row: int) -> dict[str, str]:
        """Return the texts in one row of the history, keyed by column title."""
        game = self._game_at(row)
        if game is None:
            return {"Result": "! cannot be opened"}

        cells = dict(zip(COLUMNS, game.row, strict=True))
        if not game.is_in_own_history:
            owner = game.header.seats[game.header.own_seat].name
            cells["Against"] = f"{owner} v {cells['Against']}"
        return cells

    def _delete_if_confirmed(self, game: PastGame, is_confirmed: bool) -> None:
        if is_confirmed:
            game.delete()
            self._listed_games.remove(game)
            self._all_games.remove(game)
            self.app.status_message = "Deleted."
