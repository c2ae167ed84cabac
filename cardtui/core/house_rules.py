"""House rules, each declared once for the command line, the set-up screen and the help."""

from collections.abc import Mapping
from typing import ClassVar, Self

from msgspec import Struct, structs

from cardtui.core.errors import InputError
from cardtui.core.text import join_words, quoted

RuleValue = int | str


class Rule(Struct, frozen=True):
    """`name` and `values` are for the command line; `title` and `value_labels` are for people."""

    name: str
    title: str
    values: tuple[RuleValue, ...] | range
    help: str
    value_labels: tuple[str, ...] = ()
    is_common: bool = False  # families argue about it, so a set-up shows it before "More rules"

    def describe_value(self, value: RuleValue) -> str:
        return dict(zip(self.values, self.value_labels, strict=False)).get(value) or f"{value:,}"

    @property
    def field_name(self) -> str:
        return self.name.replace("-", "_")

    @property
    def choices_text(self) -> str:
        if isinstance(self.values, range):
            return f"{self.values[0]} to {self.values[-1]}"
        return join_words([str(value) for value in self.values], "or")

    def parse(self, typed: object) -> RuleValue:
        """The value that a person means, whatever its letter case."""
        text = str(typed).strip().lower()
        digits = text.replace(",", "").replace("_", "")
        value = int(digits) if digits.isdecimal() and len(digits) < 10 else text
        self.check(value)
        return value

    def check(self, value: object) -> None:
        if type(value) is not type(self.values[0]) or value not in self.values:
            raise InputError(f"{self.name} cannot be {quoted(value)}: use {self.choices_text}")


class HouseRules(Struct, frozen=True):
    """A value for each rule in `DEFINITIONS`. Each game has a subclass with a field a rule."""

    DEFINITIONS: ClassVar[tuple[Rule, ...]] = ()

    def __post_init__(self) -> None:
        for rule in self.DEFINITIONS:
            rule.check(getattr(self, rule.field_name))

    @classmethod
    def find_rule(cls, name: str) -> Rule:
        for rule in cls.DEFINITIONS:
            if str(name).strip().lower() in (rule.name, rule.field_name):
                return rule
        names = join_words([rule.name for rule in cls.DEFINITIONS], "or")
        raise InputError(f"this game has no rule {quoted(name)}: use {names}")

    def as_dict(self) -> dict[str, RuleValue]:
        return {rule.name: getattr(self, rule.field_name) for rule in self.DEFINITIONS}

    def with_overrides(self, changes: Mapping[str, object]) -> Self:
        """These rules with some of them changed, as in `with_overrides({"hand-size": 5})`."""
        rules = {self.find_rule(name): value for name, value in changes.items()}
        return structs.replace(self, **{rule.field_name: rule.parse(rules[rule]) for rule in rules})
