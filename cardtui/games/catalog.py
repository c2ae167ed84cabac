"""The games by name: four presets over two engines."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from cardtui.core.contract import Deal, Engine, Result
from cardtui.core.errors import InputError
from cardtui.core.house_rules import HouseRules, Value
from cardtui.core.words import Cast, Line, listed, quoted
from cardtui.games.gofish import rules as gofish_rules
from cardtui.games.gofish import text as gofish_text
from cardtui.games.gofish.engine import GoFish
from cardtui.games.war import rules as war_rules
from cardtui.games.war import text as war_text
from cardtui.games.war.engine import War


class Family(Struct, frozen=True, kw_only=True):
    """What the presets of one engine share."""

    seats: range
    length_unit: str
    engine: Callable[[Any, Deal, int], Engine]
    deal: Callable[[Any, int, int, Deal | None], Deal]
    check_deal: Callable[[Deal], None]
    describe: Callable[[Any], list[str]]
    tell: Callable[[Any, Any, Cast], list[Line]]
    score: Callable[[tuple[int, ...], Any, Cast], str]
    ending: Callable[[Result], str]


GO_FISH = Family(
    seats=gofish_rules.SEATS,
    length_unit="ask",
    engine=GoFish,
    deal=gofish_rules.deal,
    check_deal=gofish_rules.check_deal,
    describe=gofish_text.describe,
    tell=gofish_text.tell,
    score=gofish_text.score,
    ending=gofish_text.ending,
)
WAR = Family(
    seats=war_rules.SEATS,
    length_unit="round",
    engine=War,
    deal=war_rules.deal,
    check_deal=war_rules.check_deal,
    describe=war_text.describe,
    tell=war_text.tell,
    score=war_text.score,
    ending=war_text.ending,
)


class Game(Struct, frozen=True):
    name: str
    title: str
    blurb: str
    family: Family
    preset: Callable[[int], HouseRules]  # from the number of seats

    @property
    def is_war(self) -> bool:
        return self.family is WAR

    def departures(self, rules: HouseRules, seats: int) -> dict[str, Value]:
        """The rules that differ from the preset for this many seats."""
        usual = self.preset(seats).as_dict()
        return {name: value for name, value in rules.as_dict().items() if value != usual[name]}

    def check_seats(self, count: int) -> None:
        seats = self.family.seats
        if count not in seats:
            allowed = f"{seats[0]} to {seats[-1]}" if len(seats) > 1 else str(seats[0])
            raise InputError(f"{self.name} is for {allowed} players, not {count}")


GAMES = {
    game.name: game
    for game in (
        Game(
            "pairs", "Go Fish: Pairs", "Ask for cards to make pairs.", GO_FISH, gofish_rules.pairs
        ),
        Game("books", "Go Fish: Books", "Collect all four of a rank.", GO_FISH, gofish_rules.books),
        Game("war", "War", "High card wins. Short, with two suits.", WAR, war_rules.quick),
        Game("war-classic", "War: Classic", "The long one, with 52 cards.", WAR, war_rules.classic),
    )
}


def find_game(name: str) -> Game:
    try:
        return GAMES[name.strip().lower()]
    except KeyError:
        raise InputError(f"there is no game {quoted(name)}: use {listed([*GAMES], 'or')}") from None
