"""The base classes for a game's house rules, such as the size of a hand.

Each rule is defined once, for the command line, the set-up screen and the help to share.
"""

from collections.abc import Mapping
from typing import ClassVar, Self

from msgspec import Struct, structs

from cardtui.core.errors import InputError
from cardtui.core.hashing import HashedByValue
from cardtui.core.text import join_words, quoted

RuleValue = int | str

# The most digits that a user may type for a house rule's number. Longer input is refused.
MAX_DIGITS = 9


class Rule(Struct, frozen=True):
    """The definition of one house rule: its name, its allowed values and its text on screen."""

    name: str  # The rule's name on the command line and in records, such as "hand-size".
    title: str  # The house rule's label on the screen for setting up a game.
    values: tuple[RuleValue, ...] | range
    help: str  # A short explanation of the rule, for players.
    value_labels: tuple[str, ...] = ()  # The text on screen for each allowed value, in order.
    # True for a rule that families often vary. The set-up screen lists such a rule at first,
    # and keeps the other rules under "More rules".
    is_common: bool = False

    def describe_value(self, value: RuleValue) -> str:
        """Return the text on screen for a value of this rule: its label, or else its number."""
        label_by_value = dict(zip(self.values, self.value_labels, strict=False))
        return label_by_value.get(value) or f"{value:,}"

    @property
    def field_name(self) -> str:
        """The name of the `HouseRules` field that holds this rule's value, such as "hand_size"."""
        return self.name.replace("-", "_")

    @property
    def choices_text(self) -> str:
        """The rule's allowed values as a phrase, such as "1 to 26" or "again or pass"."""
        if isinstance(self.values, range):
            return f"{self.values[0]} to {self.values[-1]}"
        return join_words([str(value) for value in self.values], "or")

    def parse(self, raw_value: object) -> RuleValue:
        """Convert a user's input to an allowed value of this rule, or raise `InputError`.

        Letter case is ignored, and so are commas and underscores in a number.
        """
        text = str(raw_value).strip().lower()
        digits = text.replace(",", "").replace("_", "")
        is_number = digits.isdecimal() and len(digits) <= MAX_DIGITS
        value = int(digits) if is_number else text
        self.check(value)
        return value

    def check(self, value: object) -> None:
        """Raise `InputError` unless the value is one that this rule allows, of the same type."""
        if type(value) is not type(self.values[0]) or value not in self.values:
            raise InputError(f"{self.name} cannot be {quoted(value)}: use {self.choices_text}")


class HouseRules(HashedByValue, frozen=True):
    """The base class for the values of all the house rules in one game.

    Each game type has a subclass, with one field for each `Rule` in its `DEFINITIONS`.
    """

    DEFINITIONS: ClassVar[tuple[Rule, ...]] = ()

    def __post_init__(self) -> None:
        for rule in self.DEFINITIONS:
            rule.check(getattr(self, rule.field_name))

    @classmethod
    def find_rule(cls, name: str) -> Rule:
        """Return the rule with a name such as "hand-size" or "hand_size", or raise `InputError`."""
        for rule in cls.DEFINITIONS:
            if str(name).strip().lower() in (rule.name, rule.field_name):
                return rule
        if not cls.DEFINITIONS:
            raise InputError("this game has no house rules")
        names = join_words([rule.name for rule in cls.DEFINITIONS], "or")
        raise InputError(f"this game has no rule {quoted(name)}: use {names}")

    def as_dict(self) -> dict[str, RuleValue]:
        """Return every rule's value, keyed by the rule's name on the command line."""
        return {rule.name: getattr(self, rule.field_name) for rule in self.DEFINITIONS}

    def with_overrides(self, changes: Mapping[str, object]) -> Self:
        """Return a copy of these rules with some values changed, as in `{"hand-size": 5}`.

        Raise `InputError` for an unknown rule, or for a value that its rule does not allow.
        """
        raw_values = {self.find_rule(name): value for name, value in changes.items()}
        fields = {rule.field_name: rule.parse(value) for rule, value in raw_values.items()}
        return structs.replace(self, **fields)
