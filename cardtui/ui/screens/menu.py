"""The menu: carry on, or pick a game."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec import structs
from textual.geometry import Size

from cardtui.club.reports import lineup_summary
from cardtui.core.cards import CARD_BY_LABEL
from cardtui.games.catalog import GAMES
from cardtui.games.gofish.thinking.levels import LEVELS
from cardtui.session.sitting import standing
from cardtui.table.lineup import COMPUTER, Lineup
from cardtui.ui.art import cards, sprites
from cardtui.ui.art.canvas import Canvas
from cardtui.ui.page import Page, in_help_only
from cardtui.ui.screens.listing import ListPage
from cardtui.ui.widgets.bars import Key
from cardtui.ui.widgets.rows import Cell

FAN = [CARD_BY_LABEL[label] for label in ("JC", "QH", "KS", "AH")]


class Item(NamedTuple):
    key: str
    title: str
    blurb: str
    action: Callable[[], None]
    lineup: Lineup | None = None
    saved_as: str = ""


class MenuScreen(ListPage):
    heading = "cardtui"

    def __init__(self) -> None:
        super().__init__()
        self._resume: list[Item] = []

    def enter(self) -> None:
        self._resume = []
        if record := self.host.sitting.history.last_unfinished():
            blurb = f"{GAMES[record.game].title}. {standing(record)}."
            self._resume = [Item("r", "Resume", blurb, partial(self._carry_on, record.id))]

    def items(self) -> list[Item]:
        settings = self.host.settings
        games = [(g.title, g.blurb, settings.lineup(g.name), "") for g in GAMES.values()]
        games += [
            (name, f"{GAMES[s.game].title}, your way.", s, name)
            for name, s in settings.saved.items()
        ]
        return [
            *self._resume,
            *(
                Item(
                    str(n) if n < 10 else "",
                    title,
                    blurb,
                    partial(self._start, lineup),
                    lineup,
                    saved,
                )
                for n, (title, blurb, lineup, saved) in enumerate(games, start=1)
            ),
            Item("h", "History", "Resume, replay or review a past game.", self._history),
            Item("t", "Statistics", "Wins, streaks and recent form.", self._statistics),
            Item("o", "Settings", "Your name, the colours and the speed.", self._settings),
        ]

    @property
    def _item(self) -> Item:
        return self.items()[self.rows.picked]

    def row_count(self) -> int:
        return len(self.items())

    def cells(self, row: int, width: int) -> list[Cell]:
        item = self.items()[row]
        cells = [Cell(item.key, 2, "gold bold", "enter"), Cell(item.title, 17, "ink bold", "enter")]
        level, company = _level(item), _company(item)
        if width >= 76:
            cells.append(Cell(item.blurb, 41 if item.lineup else 0, "dim", "enter"))
        if level:
            picked = row == self.rows.picked
            cells += [Cell("◀" * picked, 2, keys="left"), Cell(level, 10, "dim", "right")]
            cells.append(Cell("▶" * picked, 2, keys="right"))
        elif company:
            cells += [Cell("", 2), Cell(company, 0, "dim", "enter")]
        return cells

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
            game = GAMES[lineup.game]
            return game.title, game.family.describe(lineup.rules)
        return "Menu", ["Pick a game and press Enter. Every move is saved as you play."]

    def keys(self) -> list[Key]:
        forget = (
            [Key("d", "d", "forget", "forget this saved set-up")] if self._item.saved_as else []
        )
        return [
            Key("enter", "Enter", "play" if self._item.lineup else "open"),
            Key("s", "s", "set-up", "players and house rules"),
            *forget,
            Key("down", "↑↓", "pick", "pick a row, or press its key"),
            Key("right", "←→", "opponent", "an easier or harder computer"),
            in_help_only("q", "q", "quit"),
        ]

    def press(self, key: str) -> None:
        item = self._item
        direct = next((other for other in self.items() if other.key == key), None)
        if direct or key in ("enter", "space"):
            (direct or item).action()
        elif key in ("left", "right"):
            self._change_level(item, 1 if key == "right" else -1)
        elif key == "s":
            self._set_up(item)
        elif key == "d" and item.saved_as:
            self._forget(item.saved_as)
        elif key == "q":
            self.host.exit()
        elif not self.rows.press(key):
            Page.press(self, key)

    def _start(self, lineup: Lineup) -> None:
        self.host.sit_down(self.host.sitting.start(lineup))

    def _carry_on(self, game_id: str) -> None:
        self.host.sit_down(self.host.sitting.resume(game_id))

    def _change_level(self, item: Item, step: int) -> None:
        if not item.lineup or not _level(item):
            self.remark = "This row has no opponent to change. On a game, s sets up its players."
            return
        levels = list(LEVELS)
        level = levels[(levels.index(_level(item)) + step) % len(levels)]
        self.host.sitting.settings.remember(structs.replace(item.lineup, vs=(level,)))

    def _set_up(self, item: Item) -> None:
        from cardtui.ui.screens.set_up import SetUpScreen

        if item.lineup:
            self.host.open(SetUpScreen(item.lineup, item.saved_as))
        else:
            self.remark = "Pick a game first, and then press s."

    def _forget(self, name: str) -> None:
        from cardtui.ui.modals.questions import ConfirmDialog

        discard = partial(self.host.sitting.settings.discard, name)
        self.host.open(ConfirmDialog(f"Forget {name}?", discard))

    def _history(self) -> None:
        from cardtui.ui.screens.history import HistoryScreen

        self.host.go(HistoryScreen())  # not over the menu, whose Resume a deletion may outdate

    def _statistics(self) -> None:
        from cardtui.ui.screens.statistics import StatisticsScreen

        self.host.open(StatisticsScreen())

    def _settings(self) -> None:
        from cardtui.ui.screens.settings import SettingsScreen

        self.host.open(SettingsScreen())

    def picture_height(self, size: Size) -> int:
        return (
            20 if size.height >= 42 else 14 if size.height >= 30 else 10 if size.height >= 23 else 0
        )

    def paint_picture(self, canvas: Canvas) -> None:
        """The name, and a fan of cards beside it if there is room."""
        name = 64 if canvas.width >= 126 else 34
        size = cards.largest_within((canvas.width - name) // len(FAN) - 1, canvas.height - 1)
        fan = (size.width + 1) * len(FAN) if canvas.width >= 60 else 0
        left = (canvas.width - name - fan) // 2
        sprites.draw_banner(canvas, left, 0, name - 2, canvas.height, "CARDTUI")
        for place, card in enumerate(FAN if fan else []):
            x, y = left + name + place * (size.width + 1), (canvas.height - size.height) // 2
            canvas.paste(x, y, cards.card_picture(card, size, canvas.look))


def _company(item: Item) -> str:
    vs = item.lineup.vs if item.lineup else ()
    return f"{len(vs) + 1} players" if len(vs) > 1 or set(vs) - {*LEVELS, COMPUTER} else ""


def _level(item: Item) -> str:
    """The opponent that the arrows can change: that of a Go Fish game against one computer."""
    lineup = item.lineup
    if lineup is None or item.saved_as or GAMES[lineup.game].is_war or len(lineup.vs) != 1:
        return ""
    return lineup.vs[0] if lineup.vs[0] in LEVELS else ""
