"""The main menu, which lists the games, ways to play with others, and screens such as History."""

from datetime import date
from functools import partial
from typing import NamedTuple

from textual.binding import Binding
from textual.containers import Center, Horizontal, Vertical
from textual.geometry import Region

from cardtui.app import joining, menu_items, people
from cardtui.app.config_editor import ConfigEditor
from cardtui.app.menu_items import MenuItem
from cardtui.app.reports import describe_config
from cardtui.core.engine import HUMAN
from cardtui.core.text import YOU
from cardtui.games.base.levels import CHARACTERS
from cardtui.games.registry import VARIANTS
from cardtui.session.lobby.game_config import GameConfig, single_opponent_level
from cardtui.storage.people.person import Person
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.screens.menus import menu_pictures
from cardtui.tui.screens.menus.history import HistoryScreen
from cardtui.tui.screens.menus.list_screen import (
    TALL_WINDOW_HEIGHT,
    VERY_TALL_WINDOW_HEIGHT,
    ListScreen,
)
from cardtui.tui.screens.menus.people import (
    PeopleDialog,
    ask_name_if_unnamed,
    pick_person,
    start_game,
)
from cardtui.tui.screens.menus.profile import ProfileScreen
from cardtui.tui.screens.menus.set_up import SetUpScreen
from cardtui.tui.screens.menus.settings import SettingsScreen
from cardtui.tui.screens.prompts import ConfirmDialog, TextDialog
from cardtui.tui.widgets.canvas_widget import CallbackWidget
from cardtui.tui.widgets.lists import Cell, RowList, heading_row

# The title and description of each row in the menu's "Together" section, by shortcut key.
TOGETHER_SECTION = {
    "k": ("At this keyboard", "Take turns with a friend."),
    "p": ("Host a table", "Friends play on their phones."),
    "j": ("Join a table", "Play in someone else's game."),
}
# The title and description of each row under the current person's name, by shortcut key.
PERSONAL_SECTION = {
    "t": ("Your page", "Your results and aquarium."),
    "h": ("History", "Replay or review a past game."),
    "w": ("Who's playing?", "Switch player, or add one."),
    "o": ("Settings", "Name, colours and speed."),
}
SCREEN_BY_KEY = {"t": ProfileScreen, "h": HistoryScreen, "o": SettingsScreen}
JUNIOR_KEY = str(list(VARIANTS).index("junior") + 1)
# Every key that can choose a menu row. The keys r, y and m are for "Resume", "Daily deal" and
# "More games", and the digits start new games.
SHORTCUT_KEYS = (*"rym123456789", *TOGETHER_SECTION, *PERSONAL_SECTION)

# The number of rows that the menu has besides its list of games: three section headings, the daily
# deal, and the rows of the "Together" and personal sections.
NON_GAME_ROW_COUNT = 4 + len(TOGETHER_SECTION) + len(PERSONAL_SECTION)
FIRST_GAME_ROW = 1  # The menu's row 0 is the "Games" heading, which cannot be selected.

# The narrowest window in which the menu shows its side pictures and each row's description.
MIN_WIDTH_FOR_PICTURES = 78
WIDE_MENU_WIDTH = 110  # In a window at least this wide, the menu's list and pictures are wider.
# The longest description that fits in a menu row. A longer one is also shown below the menu.
MAX_ROW_DESCRIPTION_LENGTH = 29
MAX_HEADING_WIDTH = 47
MAX_LIST_HEIGHT = 26  # The most rows in the menu's list, which is also set in menus.tcss.
# The rows taken by the small logo, which goes beside the list in a window that is not tall.
SIDE_LOGO_HEIGHT = 3
# The heights of the panel that says what Enter does, and of Junior's button below it. Junior's
# button is always the smaller, because Enter does not press it.
LARGE_SIDE_HEIGHTS = (18, 8)
USUAL_SIDE_HEIGHTS = (12, 5)
TEXT_ART_SIDE_HEIGHTS = (10, 7)  # For a terminal that draws pictures in text characters.
SMALL_SIDE_HEIGHTS = (7, 5)
MIN_WIDTH_FOR_LARGE_SIDE_PICTURES = 54
MAX_LINK_LENGTH = 200
REDRAW_INTERVAL_SECONDS = 30


class MenuRow(NamedTuple):
    """One row of the main menu. A row whose item has no `name` is a heading or a blank row."""

    key: str  # The row's shortcut key, or "" if the row has no shortcut.
    item: MenuItem


BLANK_ROW = MenuRow("", MenuItem("", "", ""))


class MenuScreen(ListScreen):
    """The main menu: a list of rows with shortcut keys, and pictures if the window has room."""

    BINDINGS = [
        Binding("enter,space", "play", "play", tooltip="play the selected game"),
        Binding("enter,space", "choose", "open", tooltip="open the selected row"),
        Binding("s", "set_up", "set up", tooltip="change players and house rules"),
        Binding("d", "delete_saved_config", "delete", tooltip="delete this saved set-up"),
        Binding(
            "right", "step(1)", "opponent", key_display="←→", tooltip="easier or harder opponent"
        ),
        Binding("left", "step(-1)"),
        Binding("q", "app.quit", tooltip="quit"),
        *(Binding(key, f"shortcut({key!r})") for key in SHORTCUT_KEYS),
    ]
    HORIZONTAL_BREAKPOINTS = [
        (0, "-narrow"),
        (MIN_WIDTH_FOR_PICTURES, "-normal"),
        (WIDE_MENU_WIDTH, "-wide"),
    ]

    heading = "cardtui"
    rows: RowList

    def __init__(self) -> None:
        super().__init__()
        self.rows = RowList()
        # How many times the player has chosen "More games", the row that shows the next page of
        # games and saved game configs.
        self._pages_turned = 0
        self._reload_stored_items()
        self._needs_default_selection = True

    def build_body(self) -> Center:
        """Return a container with the menu's list, its side pictures, and the caption below."""
        pictures = CallbackWidget(self._paint_side_pictures, id="side-pictures")
        body = Horizontal(self.rows, pictures, id="body")
        return Center(Vertical(body, self.caption_widget, id="content"))

    def on_mount(self) -> None:
        """Redraw the menu on a timer, so that the next daily deal appears after midnight."""
        self.set_interval(REDRAW_INTERVAL_SECONDS, self.redraw)

    def update_rows(self) -> None:
        """Rebuild the menu's rows, rereading stored games if the date or the person has changed."""
        if self._loaded_for != (date.today(), self.app.app_state.current_person):
            self._reload_stored_items()
        self._build_rows()

        unselectable = [index for index, row in enumerate(self._menu_rows) if not row.item.name]
        self.rows.show(self._menu_rows, self._row_cells, unselectable)

        if self._needs_default_selection:
            self._needs_default_selection = False
            self._select_default_row()

    def caption(self) -> str:
        """Return the text below the menu, which describes the selected row.

        The text has the row's description, unless the row shows it in full. For a new game, the
        text also describes the opponents and counts any house rules.
        """
        item = self._selected_item
        is_description_in_row = (
            self.app.size.width >= MIN_WIDTH_FOR_PICTURES
            and len(item.description) <= MAX_ROW_DESCRIPTION_LENGTH
        )
        description = "" if is_description_in_row else f"{item.description} "
        if item.config is None:
            return description

        level = _opponent_level(item)
        if level and not item.config.rule_overrides:
            habit = VARIANTS[item.config.game].game_type.describe_level(level)
            return f"{description}{habit} Level: {item.config.vs[0]}."
        return f"{description}You play {describe_config(item.config)}."

    def corner_text(self) -> str:
        """Return the title bar's corner text: "Ann is playing", or the games if unnamed."""
        name = self.app.app_state.current_person.name
        return "Go Fish, War and more" if name == YOU else f"{name} is playing"

    def help_text(self) -> tuple[str, list[str]]:
        """Return the selected game's rules, or general help if no new game is selected."""
        if config := self._selected_item.config:
            return VARIANTS[config.game].title, config.describe_rules()
        return "Menu", ["Select a game and press Enter. Every move is saved as you play."]

    # Methods that handle the main menu's keys.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enable a menu row's shortcut if the row exists, and play or delete if they apply."""
        if action == "shortcut":
            return parameters[0] in self._item_by_key
        if action == "play":
            return self._selected_item.start is not None
        if action == "delete_saved_config":
            return bool(self._selected_item.config_name)
        return True

    def is_in_key_bar(self, binding: Binding) -> bool:
        """List the set-up and opponent keys only on a row where there is something to change."""
        if binding.action == "set_up":
            return self._selected_item.config is not None
        if binding.action == "step(1)":
            return _opponent_level(self._selected_item) is not None
        return True

    def action_choose(self) -> None:
        """Start the game, or open the screen, that the selected row offers."""
        self._activate(self._selected_item)

    def action_play(self) -> None:
        """Start the selected game. This action exists so that the key bar can say "Enter play"."""
        self.action_choose()

    def action_shortcut(self, key: str) -> None:
        """Start the game, or open the screen, of the menu row that has this shortcut key."""
        if key == JUNIOR_KEY:
            # The key for Junior, the young children's game, resumes an unfinished Junior game if
            # there is one, because a child who cannot read would not find the "Resume" row.
            start = partial(menu_items.resume_or_start, self.app.app_state, "junior")
            start_game(self.app, start, self.app.app_state.configs.for_variant("junior"))
        else:
            self._activate(self._item_by_key[key])

    def action_step(self, step: int) -> None:
        """Change the selected game's computer opponent to the next (1) or previous (-1) level."""
        item = self._selected_item
        if item.config and _opponent_level(item):
            editor = ConfigEditor(self.app.app_state, item.config, item.config_name)
            editor.cycle_level(step)
        elif item.config:
            self.app.status_message = "Press s to change who plays this game."
        else:
            self.app.status_message = "This row has no opponent to change."

    def action_set_up(self) -> None:
        """Open the set-up screen for the selected game, to change its players and house rules."""
        item = self._selected_item
        if item.config:
            editor = ConfigEditor(self.app.app_state, item.config, item.config_name)
            self.app.open_screen(SetUpScreen(editor))
        else:
            self.app.status_message = "Select one of the numbered games, and then press s."

    def action_delete_saved_config(self) -> None:
        """Delete the selected saved game config, after asking the player to confirm."""
        name = self._selected_item.config_name

        def delete_if_confirmed(is_confirmed: bool) -> None:
            if is_confirmed:
                self.app.app_state.settings.delete_named_config(name)

        self.app.open_screen(ConfirmDialog(f"Delete the set-up {name}?"), delete_if_confirmed)

    # Methods that build and select the main menu's rows.

    @property
    def _selected_item(self) -> MenuItem:
        """The item in the selected menu row, or in the nearest row if the selection is invalid."""
        index = min(max(self.rows.selected_index, FIRST_GAME_ROW), len(self._menu_rows) - 1)
        return self._menu_rows[index].item

    def _reload_stored_items(self) -> None:
        """Reread the stored data that the menu's "Daily deal", "Resume" and "Rejoin" rows show."""
        app_state = self.app.app_state
        app_state.refresh()

        # Remember the date and the person, so that the menu can reload when either changes.
        self._loaded_for = (date.today(), app_state.current_person)
        self._daily_item = menu_items.daily_deal_item(app_state)
        self._resume_item = menu_items.resume_item(app_state, app_state.current_person)
        self._rejoin_item = menu_items.rejoin_item(app_state)
        self._build_rows()

    def _select_default_row(self) -> None:
        """Select "Resume" if it is offered, or else the game last played, or else the top row."""
        last_game = self.app.app_state.configs.last_variant_name
        names = [row.item.name for row in self._menu_rows]
        if last_game and last_game in names and not self._resume_item:
            self.rows.highlighted = names.index(last_game)
        else:
            self.rows.highlighted = FIRST_GAME_ROW
        self.update_rows()

    def _game_rows(self) -> list[MenuRow]:
        """Return the "Resume" row, if any, and a row for each variant and saved game config."""
        rows = []
        if self._resume_item:
            rows.append(MenuRow("r", self._resume_item))
        for number, item in enumerate(menu_items.new_game_items(self.app.app_state), start=1):
            key = str(number) if number < 10 else ""
            rows.append(MenuRow(key, item))
        return rows

    def _build_rows(self) -> None:
        """Work out the rows that the menu shows, and the item that each shortcut key chooses."""
        game_rows = self._game_rows()
        max_game_rows = _list_height(self.app.size.height) - NON_GAME_ROW_COUNT
        visible_game_rows = _current_page(game_rows, max_game_rows, self._pages_turned)
        rows = [_heading("Games"), *visible_game_rows, MenuRow("y", self._daily_item)]

        together_section = dict(TOGETHER_SECTION)
        if self._rejoin_item:
            together_section["j"] = (self._rejoin_item.title, self._rejoin_item.description)
        sections = [
            ("Together", together_section),
            (self.app.app_state.current_person.name, PERSONAL_SECTION),
        ]

        has_room_for_gaps = len(visible_game_rows) + len(sections) <= max_game_rows
        for section_title, section in sections:
            if has_room_for_gaps:
                rows.append(BLANK_ROW)
            rows.append(_heading(section_title))
            for key, (title, description) in section.items():
                rows.append(MenuRow(key, MenuItem(key, title, description)))

        self._menu_rows = rows
        # A game's shortcut key works even when its row is on another page of the menu.
        self._item_by_key = {row.key: row.item for row in game_rows + rows}

    # Methods that run when a row of the main menu is chosen.

    def _activate(self, item: MenuItem) -> None:
        """Start the game, or open the screen, that a menu item offers.

        An item that starts no game has its shortcut key as its `name`.
        """
        if item.start:
            start_game(self.app, item.start, item.config)
        elif item.name == "m":
            self._pages_turned += 1
        elif item.name == "k":
            pick_opponent = partial(pick_person, self.app, (), self._set_up_hot_seat_game)
            ask_name_if_unnamed(self.app, pick_opponent)
        elif item.name == "p":
            ask_name_if_unnamed(self.app, lambda: self.app.switch_to(self.app.app_state.host()))
        elif item.name == "j":
            last_link = self._rejoin_item.name if self._rejoin_item else ""
            dialog = TextDialog("Type the link on the host's screen", last_link, MAX_LINK_LENGTH)
            self.app.open_screen(dialog, self._join_session)
        elif item.name == "w":
            self.app.open_screen(PeopleDialog("Who's playing?", self._change_person))
        else:
            # Reload the menu when the opened screen closes, because the history screen can delete
            # the game that the "Resume" row offers.
            screen = SCREEN_BY_KEY[item.name]()
            self.app.open_screen(screen, lambda _: self._reload_stored_items())

    def _set_up_hot_seat_game(self, opponent: Person) -> None:
        """Open the set-up screen for a game against another person at this keyboard."""
        app_state = self.app.app_state
        variant_name = app_state.configs.last_variant_name or "pairs"
        rule_changes = app_state.configs.for_variant(variant_name).changes
        config = GameConfig(variant_name, (f"{HUMAN}:{opponent.name}",), rule_changes)
        self.app.open_screen(SetUpScreen(ConfigEditor(app_state, config, remembers_as_last=False)))

    def _change_person(self, person: Person) -> None:
        """Make a person the current player, and reset which menu row is selected."""
        if person != self.app.app_state.current_person:
            self.app.app_state.configs.last_variant_name = ""
        people.set_current_person(self.app.app_state, person)
        self._needs_default_selection = True

    def _join_session(self, link: str) -> None:
        """Join the network session at a link, first asking for the player's name if necessary."""

        def join() -> None:
            self.app.switch_to(joining.join(self.app.app_state, link))

        if joining.needs_name_to_join(self.app.app_state, link):
            ask_name_if_unnamed(self.app, join)
        else:
            join()

    # Methods that draw the main menu's rows and pictures.

    def _row_cells(self, row: MenuRow, is_selected: bool) -> list[Cell]:
        """Return a menu row's cells: its shortcut key, its title, and its description if it fits.

        A narrow window has no picture of the opponent, so the selected game's row names the
        opponent instead, between two arrows.
        """
        item = row.item
        if row == BLANK_ROW:
            return []
        if not item.name:
            return heading_row(item.title, min(self.app.size.width - 3, MAX_HEADING_WIDTH))

        cells = [
            Cell(row.key, 2, "gold bold"),
            Cell(item.title, 17, "normal bold" if item.start else "normal"),
        ]
        if self.app.size.width >= MIN_WIDTH_FOR_PICTURES:
            return [*cells, Cell(item.description, 0, "dim")]

        level = _opponent_level(item)
        if level and is_selected:
            cells += [
                Cell("◀", 2, click_direction=-1),
                Cell(CHARACTERS[level].name, 7, click_direction=1),
                Cell("▶", 2, click_direction=1),
            ]
        return cells

    def paint_picture(self, canvas: Canvas) -> None:
        """Draw the cardtui logo above the menu's list."""
        menu_pictures.draw_logo(canvas)

    def _paint_side_pictures(self, canvas: Canvas) -> None:
        """Draw the panel that says what Enter does, and Junior's button, beside the menu."""
        area = canvas.region
        panel_height, junior_height = _side_picture_heights(canvas)
        # If the window is too short for the logo above the list, a small logo goes at the side.
        has_room_for_logo = area.height >= SIDE_LOGO_HEIGHT + panel_height + junior_height
        if self.app.size.height < TALL_WINDOW_HEIGHT and has_room_for_logo:
            logo_area, area = area.split_horizontal(SIDE_LOGO_HEIGHT)
            sprites.draw_banner(canvas, logo_area, "CARDTUI")

        item = self._selected_item
        panel_area = Region(area.x, area.y, area.width, panel_height)
        verb = "play" if item.start else "open"
        players_area = menu_pictures.draw_enter_panel(canvas, panel_area, item.title, verb)
        person = self.app.app_state.current_person
        level = _opponent_level(item)
        opponent = CHARACTERS[level] if level else None
        menu_pictures.draw_players(canvas, players_area, person.name, person.face, opponent)

        junior_area = Region(area.x, panel_area.bottom, area.width, junior_height)
        menu_pictures.draw_junior_button(canvas, junior_area, JUNIOR_KEY)


def _side_picture_heights(canvas: Canvas) -> tuple[int, int]:
    """Return the heights of the panel that says what Enter does, and of Junior's button."""
    if canvas.height < sum(USUAL_SIDE_HEIGHTS):
        return SMALL_SIDE_HEIGHTS
    if not canvas.palette.has_colour_blocks:
        return TEXT_ART_SIDE_HEIGHTS
    is_wide = canvas.width >= MIN_WIDTH_FOR_LARGE_SIDE_PICTURES
    if is_wide and canvas.height >= sum(LARGE_SIDE_HEIGHTS):
        return LARGE_SIDE_HEIGHTS
    return USUAL_SIDE_HEIGHTS


def _heading(title: str) -> MenuRow:
    """Return a menu row that is the heading of a section."""
    return MenuRow("", MenuItem("", title, ""))


def _list_height(window_height: int) -> int:
    """Return how many rows the menu's list has in a window, by the heights set in menus.tcss."""
    if window_height >= VERY_TALL_WINDOW_HEIGHT:
        logo_height = 13
    elif window_height >= TALL_WINDOW_HEIGHT:
        logo_height = 7
    else:
        logo_height = 0
    bars_and_caption_height = 4
    return min(window_height - bars_and_caption_height - logo_height, MAX_LIST_HEIGHT)


def _current_page(game_rows: list[MenuRow], max_rows: int, pages_turned: int) -> list[MenuRow]:
    """Return the menu's game rows: those down to Junior, and one page of the rest.

    If the rows do not all fit in `max_rows`, the later games and the saved game configs are split
    into pages so that the menu need not scroll. A "More games" row then turns the page.
    """
    fixed_count = [row.key for row in game_rows].index(JUNIOR_KEY) + 1
    fixed_rows = game_rows[:fixed_count]
    other_rows = game_rows[fixed_count:]
    page_size = max(max_rows - fixed_count - 1, 1)
    # If the other rows fit in one page plus the row that would turn the page, show them all.
    if len(other_rows) <= page_size + 1:
        return game_rows

    pages = [
        other_rows[start : start + page_size] for start in range(0, len(other_rows), page_size)
    ]
    page_index = pages_turned % len(pages)
    page = pages[page_index]
    padding = [BLANK_ROW] * (page_size - len(page))
    more = MenuItem("m", "More games", f"This is page {page_index + 1} of {len(pages)}.")
    return [*fixed_rows, *page, *padding, MenuRow("m", more)]


def _opponent_level(item: MenuItem) -> str | None:
    """Return the computer's level if a menu item is a game against one computer, or else None."""
    if not item.config:
        return None
    return single_opponent_level(item.config.seats())
