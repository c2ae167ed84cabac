"""The menu: the games, playing together, and what is one's own."""

from datetime import date

from textual.binding import Binding
from textual.containers import Center, Horizontal, Vertical

from cardtui.app import menu_items, people
from cardtui.app.config_editor import ConfigEditor
from cardtui.app.menu_items import MenuItem
from cardtui.app.reports import describe_config
from cardtui.core.engine import HUMAN
from cardtui.core.text import YOU
from cardtui.games.gofish.bots.levels import LEVELS, Level
from cardtui.games.registry import VARIANTS
from cardtui.session.lobby.game_config import GameConfig, single_opponent_level
from cardtui.tui.drawing import sprites
from cardtui.tui.drawing.canvas import Canvas
from cardtui.tui.screens.menus import menu_pictures
from cardtui.tui.screens.menus.history import HistoryScreen
from cardtui.tui.screens.menus.list_screen import TALL, VAST, ListScreen
from cardtui.tui.screens.menus.people import PeopleDialog, pick_person
from cardtui.tui.screens.menus.profile import ProfileScreen
from cardtui.tui.screens.menus.set_up import SetUpScreen
from cardtui.tui.screens.menus.settings import SettingsScreen
from cardtui.tui.screens.prompts import ConfirmDialog, TextDialog
from cardtui.tui.widgets.canvas_widget import CallbackWidget
from cardtui.tui.widgets.lists import Cell, RowList, heading_row

TOGETHER = {
    "k": ("At this keyboard", "Take turns at this computer."),
    "p": ("Host a table", "Others play on their phones."),
    "j": ("Join a table", "One that someone else hosts."),
}
OWN = {
    "t": ("Your page", "Aquarium, ladder and skill."),
    "h": ("History", "Replay or review a past game."),
    "w": ("Who's playing?", "Pick or add a person."),
    "o": ("Settings", "Name, colours and speed."),
}
SCREENS = {"t": ProfileScreen, "h": HistoryScreen, "o": SettingsScreen}
JUNIOR_KEY = str(list(VARIANTS).index("junior") + 1)
OTHER_ROWS = 4 + len(TOGETHER) + len(OWN)  # besides the games, with the headings and daily deal
WITH_PICTURES = 78  # the narrowest window that has them, and each row's words, beside the rows
Item = tuple[str, MenuItem]  # a row's key, and what it offers; a heading's offer has no name
BLANK: Item = ("", MenuItem("", "", ""))


class MenuScreen(ListScreen):
    BINDINGS = [
        Binding("enter,space", "play", "play"),
        Binding("enter,space", "choose", "open"),
        Binding("s", "set_up", "set-up", tooltip="players and house rules"),
        Binding("d", "forget", "forget", tooltip="forget this saved set-up"),
        Binding(
            "right", "step(1)", "opponent", key_display="←→", tooltip="an easier or harder computer"
        ),
        Binding("left", "step(-1)"),
        Binding("q", "app.quit", tooltip="quit"),
        *(Binding(key, f"row({key!r})") for key in (*"rym123456789", *TOGETHER, *OWN)),
    ]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WITH_PICTURES, "-usual"), (110, "-wide")]

    heading = "cardtui"
    rows: RowList
    paint_picture = staticmethod(menu_pictures.draw_name)

    def __init__(self) -> None:
        super().__init__()
        self.rows = RowList()
        self._pages_turned = 0
        self._look_in_history()
        self._has_picked = False

    def body(self) -> Center:
        body = Horizontal(self.rows, CallbackWidget(self._paint_side, id="side"), id="body")
        return Center(Vertical(body, self.caption_line, id="page"))

    def on_mount(self) -> None:
        self.set_interval(30, self.redraw)  # for midnight, and the next daily deal

    def update_rows(self) -> None:
        if self._looked_for != (date.today(), self.app.app_state.current_person.name):
            self._look_in_history()
        self._list_items()
        headings = [row for row, (_, item) in enumerate(self._items) if not item.name]
        self.rows.show(self._items, self._cells, headings)
        if not self._has_picked:
            self._has_picked = True
            self._pick_first_game()

    def caption(self) -> str:
        item = self._item
        is_beside = self.app.size.width >= WITH_PICTURES and len(item.description) < 30
        description = "" if is_beside else f"{item.description} "
        if item.config is None:
            return description
        if (level := _level(item)) and not item.config.rule_overrides:
            return f"{description}{level.description} Level: {item.config.vs[0]}."
        return f"{description}You play {describe_config(item.config)}."

    def corner_text(self) -> str:
        name = self.app.app_state.current_person.name
        return "Go Fish and War" if name == YOU else f"{name} is playing"

    def help_text(self) -> tuple[str, list[str]]:
        if config := self._item.config:
            return VARIANTS[config.game].title, config.describe_rules()
        return "Menu", ["Pick a game and press Enter. Every move is saved as you play."]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "row":
            return parameters[0] in self._by_key
        needs = {"play": self._item.start, "forget": self._item.saved_as}
        return bool(needs.get(action, True))

    def action_choose(self) -> None:
        self._choose(self._item)

    action_play = action_choose

    def action_row(self, key: str) -> None:
        if key == JUNIOR_KEY:  # A child knows only the picture and its key, and cannot find Resume.
            self.app.switch_to(menu_items.resume_or_start(self.app.app_state, "junior"))
        else:
            self._choose(self._by_key[key])

    def action_step(self, by: int) -> None:
        if (config := self._item.config) and _level(self._item):
            editor = ConfigEditor(self.app.app_state, config, self._item.saved_as)
            editor.cycle_player(editor.players[1], by)
        else:
            self.app.status_message = (
                "This row has no opponent to change. On a game, s sets up its players."
            )

    def action_set_up(self) -> None:
        if config := self._item.config:
            self.app.open_screen(
                SetUpScreen(ConfigEditor(self.app.app_state, config, self._item.saved_as))
            )
        else:
            self.app.status_message = "Pick a game first, and then press s."

    def action_forget(self) -> None:
        name, discard = self._item.saved_as, self.app.app_state.settings.delete_named_config
        self.app.open_screen(
            ConfirmDialog(f"Forget {name}?"), lambda yes: discard(name) if yes else None
        )

    @property
    def _item(self) -> MenuItem:
        return self._items[min(max(self.rows.picked, 1), len(self._items) - 1)][1]

    def _look_in_history(self, _: object = None) -> None:
        app_state = self.app.app_state
        app_state.people.reload()
        self._looked_for, self._daily = (
            (date.today(), app_state.current_person.name),
            menu_items.daily_deal_item(app_state),
        )
        self._open_game = menu_items.resume_item(
            app_state, app_state.current_person, has_faces=True
        )
        self._last_table = menu_items.rejoin_item(app_state)
        self._list_items()

    def _pick_first_game(self) -> None:
        names, last = [item.name for _, item in self._items], self.app.app_state.last_game
        self.rows.highlighted = names.index(last) if last and not self._open_game else 1
        self.update_rows()

    def _list_items(self) -> None:
        app_state, last = self.app.app_state, self._last_table
        numbered = enumerate(menu_items.new_game_items(app_state), start=1)
        games = [("r", self._open_game)] if self._open_game else []
        games += [(str(number) if number < 10 else "", offer) for number, offer in numbered]
        area = _list_height(self.app.size.height) - OTHER_ROWS
        shown = _page_of(games, area, self._pages_turned)
        together = TOGETHER | ({"j": (last.title, last.description)} if last else {})
        self._items = [("", MenuItem("", "Games", "")), *shown, ("y", self._daily)]
        gap = [BLANK] if len(shown) + 2 <= area else []
        for title, group in (("Together", together), (app_state.current_person.name, OWN)):
            self._items += [*gap, ("", MenuItem("", title, ""))]
            self._items += [(key, MenuItem(key, *words)) for key, words in group.items()]
        self._by_key = dict(games + self._items)

    def _choose(self, item: MenuItem) -> None:
        if item.start:
            self.app.switch_to(item.start())
        elif item.name == "m":
            self._pages_turned += 1
        elif item.name == "k":
            pick_person(self.app, (), self._share_keyboard)
        elif item.name == "p":
            self.app.switch_to(self.app.app_state.host())
        elif item.name == "j":
            link = self._last_table.name if self._last_table else ""
            self.app.open_screen(TextDialog("The link on the host's screen", link, 200), self._join)
        elif item.name == "w":
            self.app.open_screen(PeopleDialog("Who's playing?", self._change_person))
        else:  # The open game may be deleted there.
            self.app.open_screen(SCREENS[item.name](), self._look_in_history)

    def _share_keyboard(self, name: str) -> None:
        app_state = self.app.app_state
        game = app_state.last_game or "pairs"
        config = GameConfig(game, (f"{HUMAN}:{name}",), app_state.config_for(game).changes)
        self.app.open_screen(SetUpScreen(ConfigEditor(app_state, config, saves_changes=False)))

    def _change_person(self, name: str) -> None:
        if not self.app.app_state.current_person.has_name(name):
            self.app.app_state.last_game = ""
        people.set_current_person(self.app.app_state, name)
        self._has_picked = False

    def _join(self, link: str) -> None:
        def join(name: str) -> None:
            self.app.switch_to(self.app.app_state.join(link, name))

        if known := self.app.app_state.name_for_link(link):
            join(known)
        else:
            self.app.open_screen(TextDialog("Your name", ""), join)

    def _cells(self, row: Item, picked: bool) -> list[Cell]:
        key, item = row
        if not item.name:
            return heading_row(item.title, min(self.app.size.width - 3, 47)) if item.title else []
        title = Cell(item.title, 17, "normal bold" if item.start else "normal")
        if self.app.size.width >= WITH_PICTURES:
            return [Cell(key, 2, "gold bold"), title, Cell(item.description, 0, "dim")]
        cells = [Cell(key, 2, "gold bold"), title]
        if (level := _level(item)) and picked:
            cells += [Cell("◀", 2, step=-1), Cell(level.name, 7, step=1), Cell("▶", 2, step=1)]
        return cells

    def _paint_side(self, canvas: Canvas) -> None:
        app_state, area = self.app.app_state, canvas.region
        if self.app.size.height < TALL:  # There is no room for the name above.
            banner, area = area.split_horizontal(5 if area.height >= 19 else 0)
            sprites.draw_banner(canvas, banner, "CARDTUI" if banner else " ")
        rows = 14 if area.width >= 54 and area.height >= 25 else 8 if area.height >= 14 else 5
        junior, players = area.split_horizontal(rows)
        menu_pictures.draw_junior(canvas, junior, JUNIOR_KEY, self._item.name == "junior")
        players = players.split_horizontal(min(players.height, rows))[0]
        face = app_state.people.face_of(app_state.current_person)
        menu_pictures.draw_players(
            canvas, players, app_state.current_person.name, face, _level(self._item)
        )


def _list_height(height: int) -> int:
    """What menus.tcss leaves of a window after the two bars, the caption and the name."""
    name = 13 if height >= VAST else 7 if height >= TALL else 0
    return min(height - 4 - name, 26)


def _page_of(games: list[Item], area: int, pages_turned: int) -> list[Item]:
    """Saved set-ups that outgrow the room come a page at a time, so that the menu never scrolls."""
    fixed = [item for item in games if not item[1].saved_as]
    saved, per_page = games[len(fixed) :], max(area - len(fixed) - 1, 1)
    if len(saved) <= per_page + 1:
        return games
    pages = [saved[first : first + per_page] for first in range(0, len(saved), per_page)]
    number = pages_turned % len(pages)
    more = MenuItem("m", "More set-ups", f"This is page {number + 1} of {len(pages)}.")
    return [*fixed, *pages[number], *[BLANK] * (per_page - len(pages[number])), ("m", more)]


def _level(item: MenuItem) -> Level | None:
    """The opponent that the arrows can change: that of a game against one computer."""
    return LEVELS.get(single_opponent_level(item.config.seats()) or "") if item.config else None
