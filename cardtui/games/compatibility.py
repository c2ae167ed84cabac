"""What release 1.1.0 can play. Its guests are sent nothing else, and it can open such records."""

from msgspec import structs

from cardtui.core.house_rules import HouseRules, Value
from cardtui.games.catalog import WAR, Game

# The rules that it lacks, each with the value that it plays by.
NEW_RULES = {"end": "sets", "give": "all", "until": "last-one", "fighters": "tied"}


def most_old_seats(game: Game) -> int:
    return 2 if game.family is WAR else max(game.family.seats)


def is_new(game: Game, rules: HouseRules, seats: int) -> bool:
    """Whether this game is beyond it."""
    if seats > most_old_seats(game) or getattr(rules, "pickup", "") == "pile":
        return True
    return any(getattr(rules, name, old) != old for name, old in NEW_RULES.items())


def stored_rules(game: Game, rules: HouseRules, seats: int) -> dict[str, Value]:
    """For a record or a seating, whose reader takes any rule that is left out from the preset."""
    unchanged = NEW_RULES.keys() - game.departures(rules, seats).keys()
    return {name: value for name, value in rules.as_dict().items() if name not in unchanged}


def sent_rules(rules: HouseRules) -> dict[str, Value]:
    """For a frame, whose reader gives any field that is left out its default."""
    return {name: it for name, it in structs.asdict(rules).items() if NEW_RULES.get(name) != it}
