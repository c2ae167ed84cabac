"""Choosing the seats and the house rules of one game."""

from functools import partial

from msgspec import structs

from cardtui.core.contract import HUMAN
from cardtui.core.errors import InputError
from cardtui.core.house_rules import Rule, Value
from cardtui.core.words import as_sentence
from cardtui.games.catalog import GAMES
from cardtui.games.gofish.thinking.levels import LEVELS
from cardtui.table.lineup import Lineup
from cardtui.ui.modals.questions import TextDialog
from cardtui.ui.screens.form import WITH_HELP, Field, FormPage, stepped
from cardtui.ui.widgets.bars import Key

ROUND_NUMBERS = (1, 10, 25, 50, 100, 250, 1000, 10_000, 100_000)
PERSON_HELP = "Another person at this keyboard. Enter gives them a name."


class SetUpScreen(FormPage):
    """Each change that can be dealt is remembered at once; one that cannot is explained."""

    @property
    def widest(self) -> int:
        return WITH_HELP if self.app.size.width >= WITH_HELP + 2 else super().widest

    def __init__(self, lineup: Lineup, saved_as: str = "") -> None:
        super().__init__()
        self._lineup = lineup
        self._saved_as = saved_as
        self._game = GAMES[lineup.game]
        self._problem = ""
        self.heading = f"Set up {saved_as or self._game.title}"

    def fields(self) -> list[Field]:
        lineup, seats = self._lineup, self._game.family.seats
        count = Field(
            "Players", str(len(lineup.vs) + 1), f"From {seats[0]} to {seats[-1]}.", self._resize
        )
        you = Field(
            "Seat 1",
            self.host.settings.name,
            "You. Enter changes your name.",
            None,
            partial(self.ask_own_name, lambda: self._change(self._lineup)),
        )
        return [
            Field("Play", "", "Deal with this set-up. The menu remembers it.", action=self._play),
            *([count] if len(seats) > 1 else []),
            you,
            *(self._seat_field(place) for place in range(len(lineup.vs))),
            *(self._rule_field(rule) for rule in lineup.rules.TABLE),
            Field("Back to the preset", "", "Two players and the usual rules.", action=self._reset),
            Field("Save under a name", "", "Put this set-up on the menu.", action=self._ask_title),
        ]

    def redraw(self) -> None:
        self.remark = self.remark or self._problem
        super().redraw()

    def guide(self) -> tuple[str, list[str]]:
        return self._game.title, self._game.family.describe(self._lineup.rules)

    def keys(self) -> list[Key]:
        return [Key("p", "p", "play", "deal with this set-up"), *super().keys()]

    def press(self, key: str) -> None:
        self._play() if key == "p" else super().press(key)

    def _seat_field(self, place: int) -> Field:
        kind, _, name = self._lineup.vs[place].partition(":")
        label, step = f"Seat {place + 2}", partial(self._change_seat, place)
        if kind == HUMAN:
            rename = partial(self._ask_name, place)
            return Field(
                label, name or f"Player {place + 2}", PERSON_HELP, step, rename, "a person"
            )
        if self._game.is_war:
            return Field(label, "computer", "The arrows put a person here.", step)
        return Field(
            label,
            kind,
            f"{LEVELS[kind].blurb} The arrows can seat a person.",
            step,
            None,
            "computer",
        )

    def _rule_field(self, rule: Rule) -> Field:
        value = getattr(self._lineup.rules, rule.field)
        typed = partial(self._ask_number, rule) if isinstance(rule.values, range) else None
        note = "changed" if rule.name in self._lineup.departures else ""
        step = partial(self._step_rule, rule)
        return Field(rule.title, rule.in_words(value), rule.help, step, typed, note)

    def _change(self, lineup: Lineup) -> None:
        self._lineup, settings = lineup, self.host.sitting.settings
        try:
            lineup.check(settings.values.name)
        except InputError as error:
            self._problem = f"This cannot be dealt: {error}."
            return
        self._problem = ""
        settings.save_as(self._saved_as, lineup) if self._saved_as else settings.remember(lineup)

    def _resize(self, step: int) -> None:
        count = stepped(self._game.family.seats, len(self._lineup.vs) + 1, step)
        vs = (*self._lineup.vs, *["random"] * count)[: count - 1]
        self._change(structs.replace(self._lineup, vs=vs))

    def _change_seat(self, place: int, step: int) -> None:
        kinds = ["random", HUMAN] if self._game.is_war else [*LEVELS, HUMAN]
        kind = self._lineup.vs[place].partition(":")[0]
        self._seat(place, stepped(kinds, kind if kind in kinds else kinds[0], step))

    def _seat(self, place: int, player: str) -> None:
        vs = (*self._lineup.vs[:place], player, *self._lineup.vs[place + 1 :])
        self._change(structs.replace(self._lineup, vs=vs))

    def _step_rule(self, rule: Rule, step: int) -> None:
        value = getattr(self._lineup.rules, rule.field)
        values = sorted({*ROUND_NUMBERS, value}) if len(rule.values) > 100 else list(rule.values)
        self._set_rule(rule, stepped(values, value, step))

    def _set_rule(self, rule: Rule, value: Value) -> None:
        changes = {**self._lineup.changes, rule.name: value}
        if value == getattr(self._game.preset(len(self._lineup.vs) + 1), rule.field):
            del changes[rule.name]
        self._change(structs.replace(self._lineup, changes=changes))

    def _ask_number(self, rule: Rule) -> None:
        def take(typed: str) -> None:
            try:
                self._set_rule(rule, rule.read(typed))
            except InputError as error:
                self.remark = as_sentence(error)

        value = str(getattr(self._lineup.rules, rule.field))
        self.host.open(TextDialog(f"{rule.title}: {rule.choices}", value, take))

    def _ask_name(self, place: int) -> None:
        name = self._lineup.vs[place].partition(":")[2]
        self.host.open(
            TextDialog("Their name", name, lambda new: self._seat(place, f"{HUMAN}:{new}"))
        )

    def _ask_title(self) -> None:
        def save(name: str) -> None:
            if name:
                self.host.sitting.settings.save_as(name, self._lineup)
            self.remark = f"{name} is on the menu now." if name else "It needs a name to be saved."

        if not self._problem:
            self.host.open(TextDialog("A name for this set-up", self._saved_as, save))

    def _reset(self) -> None:
        self._change(Lineup(self._lineup.game))
        self.rows.press("home")

    def _play(self) -> None:
        if not self._problem:
            self.host.sit_down(self.host.sitting.start(self._lineup))
