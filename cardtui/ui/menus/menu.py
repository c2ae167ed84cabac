"""The menu: carry on, or pick a game."""

from textual.binding import Binding

from cardtui.club import offers
from cardtui.club.editor import Editor
from cardtui.club.offers import Offer
from cardtui.club.reports import lineup_summary
from cardtui.core.cards import CARD_BY_LABEL
from cardtui.games.catalog import GAMES
from cardtui.games.gofish.thinking.levels import LEVELS
from cardtui.table.lineup import COMPUTER
from cardtui.ui.art import cards, sprites
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.menus.history import HistoryScreen
from cardtui.ui.menus.lists import Cell, Rows
from cardtui.ui.menus.questions import ConfirmDialog, TextDialog
from cardtui.ui.menus.screen import ListScreen
from cardtui.ui.menus.set_up import SetUpScreen
from cardtui.ui.menus.settings import SettingsScreen
from cardtui.ui.menus.statistics import StatisticsScreen

FAN = [CARD_BY_LABEL[label] for label in ("JC", "QH", "KS", "AH")]
TOGETHER = {
    "p": ("Play together", "Host a table for phones and other computers."),
    "j": ("Join a table", "Sit down at one that someone else hosts."),
}
DOORS: dict[str, tuple[type[ListScreen], str]] = {
    "h": (HistoryScreen, "Resume, replay or review a past game."),
    "t": (StatisticsScreen, "Wins, skill and recent form."),
    "o": (SettingsScreen, "Your name, the colours and the speed."),
}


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
        *(Binding(key, f"row({key!r})") for key in ("r", "y", *"123456789", *TOGETHER, *DOORS)),
    ]

    heading = "cardtui"
    rows: Rows

    def __init__(self) -> None:
        super().__init__()
        self.rows = Rows()
        self._look_in_history()
        self._has_picked = False

    def fill(self) -> None:
        self._list_items()
        rows = [self._cells(key, item, item is self._item) for key, item in self._items]
        self.rows.show(rows, spaced=self.app.size.height >= max(2 * len(rows) + 26, 42))
        if not self._has_picked:
            self._has_picked = True
            self._pick_last_game()

    def caption(self) -> str:
        item = self._item
        blurb = f"{item.blurb} " if self.app.size.width < 78 else ""
        if item.lineup is None:
            return blurb
        level = f" {LEVELS[_level(item)].blurb}" if _level(item) else ""
        return f"{blurb}You play {lineup_summary(item.lineup)}.{level}"

    def corner(self) -> str:
        return "Go Fish and War"

    def guide(self) -> tuple[str, list[str]]:
        if lineup := self._item.lineup:
            return GAMES[lineup.game].title, lineup.describe()
        return "Menu", ["Pick a game and press Enter. Every move is saved as you play."]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "row":
            return parameters[0] in dict(self._items)
        needs = {"play": self._item.lineup, "forget": self._item.saved_as}
        return bool(needs.get(action, True))

    def action_choose(self) -> None:
        self._choose(self._item)

    action_play = action_choose

    def action_row(self, key: str) -> None:
        self._choose(dict(self._items)[key])

    def action_step(self, by: int) -> None:
        if (lineup := self._item.lineup) and _level(self._item):
            editor = Editor(self.app.club.settings, lineup)
            editor.step_player(editor.players[1], by)
        else:
            self.app.remark = (
                "This row has no opponent to change. On a game, s sets up its players."
            )

    def action_set_up(self) -> None:
        if lineup := self._item.lineup:
            self.app.open(SetUpScreen(Editor(self.app.club.settings, lineup, self._item.saved_as)))
        else:
            self.app.remark = "Pick a game first, and then press s."

    def action_forget(self) -> None:
        name, discard = self._item.saved_as, self.app.club.settings.discard
        self.app.open(ConfirmDialog(f"Forget {name}?"), lambda yes: discard(name) if yes else None)

    @property
    def _item(self) -> Offer:
        return self._items[min(self.rows.picked, len(self._items) - 1)][1]

    def _look_in_history(self) -> None:
        self._daily = offers.daily_deal(self.app.club)
        self._open_game = offers.open_game(self.app.club)
        self._last_table = offers.last_table(self.app.club)
        self._list_items()

    def _pick_last_game(self) -> None:
        names = [item.name for _, item in self._items]
        if not self._open_game and self.app.club.last_game in names:
            self.rows.highlighted = names.index(self.app.club.last_game)
            self.fill()

    def _list_items(self) -> None:
        """Each row's key, and what it offers."""
        numbered = enumerate(offers.new_games(self.app.club), start=1)
        self._items = [("r", self._open_game)] if self._open_game else []
        self._items += [(str(number) if number < 10 else "", offer) for number, offer in numbered]
        self._items.append(("y", self._daily))
        last = self._last_table
        together = TOGETHER | ({"j": (last.title, last.blurb)} if last else {})
        self._items += [(key, Offer(key, *words)) for key, words in together.items()]
        self._items += [(key, Offer(key, it.heading, blurb)) for key, (it, blurb) in DOORS.items()]

    def _choose(self, item: Offer) -> None:
        if item.take:
            self.app.show(item.take())
        elif item.name == "p":
            self.app.show(self.app.club.host())
        elif item.name == "j":
            link = self._last_table.name if self._last_table else ""
            self.app.open(TextDialog("The link on the host's screen", link, 200), self._join)
        else:  # The open game may be deleted there.
            self.app.open(DOORS[item.name][0](), lambda _: self._look_in_history())

    def _join(self, link: str) -> None:
        def join(name: str) -> None:
            self.app.show(self.app.club.join(link, name))

        if known := self.app.club.name_at(link):
            join(known)
        else:
            self.app.open(TextDialog("Your name", ""), join)

    def _cells(self, key: str, item: Offer, picked: bool) -> list[Cell]:
        cells = [Cell(key, 2, "gold bold"), Cell(item.title, 17, "ink bold")]
        if self.app.size.width >= 78:
            cells.append(Cell(item.blurb, 41 if item.lineup else 0, "dim"))
        if level := _level(item):
            cells.append(Cell("◀" if picked else "", 2, step=-1))
            return [*cells, Cell(level, 10, "dim", 1), Cell("▶" if picked else "", 2, step=1)]
        return [*cells, Cell(f"  {_company(item)}".rstrip(), 0, "dim")]

    def paint_picture(self, canvas: Canvas) -> None:
        """The name, and a fan of cards beside it if there is room."""
        name = 64 if canvas.width >= 126 else 34
        size = cards.largest_within((canvas.width - name) // len(FAN) - 1, canvas.height)
        fan = (size.width + 1) * len(FAN) if canvas.width >= 60 else 0
        left = (canvas.width - name - fan) // 2
        sprites.draw_banner(canvas, left, 0, name - 2, canvas.height, "CARDTUI")
        for index, card in enumerate(FAN if fan else []):
            x, y = left + name + index * (size.width + 1), (canvas.height - size.height) // 2
            canvas.paste(x, y, cards.card_picture(card, size, canvas.look))


def _company(item: Offer) -> str:
    vs = item.lineup.vs if item.lineup else ()
    return f"{len(vs) + 1} players" if len(vs) > 1 or set(vs) - {*LEVELS, COMPUTER} else ""


def _level(item: Offer) -> str:
    """The opponent that the arrows can change: that of a game against one computer."""
    if (lineup := item.lineup) is None or item.saved_as or len(lineup.vs) != 1:
        return ""
    return lineup.vs[0] if lineup.vs[0] in GAMES[lineup.game].family.levels else ""
