"""What release 1.1.0 can play. Its guests are sent nothing else, and it can open such records."""

from cardtui.core.house_rules import HouseRules, Value
from cardtui.games.catalog import Game

# The rules that it lacks, each with the value that it plays by.
NEW_RULES = {"end": "sets", "give": "all", "until": "last-one", "fighters": "tied"}


def stored_rules(game: Game, rules: HouseRules, seats: int) -> dict[str, Value]:
    """For a record or a seating, whose reader takes any rule that is left out from the preset."""
    unchanged = NEW_RULES.keys() - game.departures(rules, seats).keys()
    return {name: value for name, value in rules.as_dict().items() if name not in unchanged}
