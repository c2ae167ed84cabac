"""House rules, each declared once for the command line, the set-up screen and the help."""

from collections.abc import Mapping
from typing import ClassVar, Self

from msgspec import Struct, structs

from cardtui.core.errors import InputError
from cardtui.core.text import listed, quoted

Value = int | str


class Rule(Struct, frozen=True):
    """`name` and `values` are for the command line; `title` and `words` say the same for people."""

    name: str
    title: str
    values: tuple[Value, ...] | range
    help: str
    words: tuple[str, ...] = ()
    is_common: bool = False  # families argue about it, so a set-up shows it before "More rules"

    def in_words(self, value: Value) -> str:
        return dict(zip(self.values, self.words, strict=False)).get(value) or f"{value:,}"

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")

    @property
    def choices(self) -> str:
        if isinstance(self.values, range):
            return f"{self.values[0]} to {self.values[-1]}"
        return listed([str(value) for value in self.values], "or")

    def read(self, typed: object) -> Value:
        """The value that a person means, whatever its letter case."""
        text = str(typed).strip().lower()
        digits = text.replace(",", "").replace("_", "")
        value = int(digits) if digits.isdecimal() and len(digits) < 10 else text
        self.check(value)
        return value

    def check(self, value: object) -> None:
        if type(value) is not type(self.values[0]) or value not in self.values:
            raise InputError(f"{self.name} cannot be {quoted(value)}: use {self.choices}")


class HouseRules(Struct, frozen=True):
    """A value for each rule in `TABLE`. Each game has a subclass with a field a rule."""

    TABLE: ClassVar[tuple[Rule, ...]] = ()

    def __post_init__(self) -> None:
        for rule in self.TABLE:
            rule.check(getattr(self, rule.field))

    @classmethod
    def rule(cls, name: str) -> Rule:
        for rule in cls.TABLE:
            if str(name).strip().lower() in (rule.name, rule.field):
                return rule
        names = listed([rule.name for rule in cls.TABLE], "or")
        raise InputError(f"this game has no rule {quoted(name)}: use {names}")

    def as_dict(self) -> dict[str, Value]:
        return {rule.name: getattr(self, rule.field) for rule in self.TABLE}

    def changed(self, changes: Mapping[str, object]) -> Self:
        """These rules with some of them changed, as in `changed({"hand-size": 5})`."""
        rules = {self.rule(name): value for name, value in changes.items()}
        return structs.replace(self, **{rule.field: rule.read(rules[rule]) for rule in rules})
