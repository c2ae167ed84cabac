"""The values to assume for any house rules that a game record of format 1 leaves out.

cardtui writes every rule, but records from releases up to 1.2.0 lack `give`, `end`, `until` and
`fighters`, and a record written by hand may lack any rule. These values are each variant's default
rules in release 1.2.0, or in its first release if that was later. Never update them when a
variant's defaults change, or old records would be replayed under the wrong rules.
"""

from cardtui.core.house_rules import RuleValue

BOOKS: dict[str, RuleValue] = {
    "set-size": 4,
    "hand-size": 7,
    "first": "first-seat",
    "lucky-draw": "again",
    "refill": "hand",
    "next": "left",
    "ranks": 13,
    "give": "all",
    "end": "sets",
}
WAR_CLASSIC: dict[str, RuleValue] = {
    "deck": 52,
    "deal": "shuffled",
    "face-down": 3,
    "second-tie": "war",
    "short": "lose",
    "pickup": "winner-first",
    "rounds": 100_000,
    "until": "last-one",
    "fighters": "tied",
}


def default_rules(variant_name: str, seat_count: int) -> dict[str, RuleValue]:
    """Return the value to assume for each house rule that a saved game's record leaves out.

    A variant that is not listed gets an empty dict, and so uses its current defaults.
    """
    match variant_name:
        case "pairs":
            return BOOKS | {"set-size": 2, "hand-size": 4, "first": "toss"}
        case "books":
            return BOOKS | {"hand-size": 7 if seat_count == 2 else 5}
        case "junior":
            return BOOKS | {"set-size": 2, "hand-size": 4, "ranks": 7}
        case "war" if seat_count == 2:
            return WAR_CLASSIC | {"deck": 26, "deal": "staged", "face-down": 2}
        case "war":
            return WAR_CLASSIC | {"deal": "staged", "face-down": 2, "until": "first-out"}
        case "war-classic":
            return dict(WAR_CLASSIC)
        case "crazy-eights":
            return {"draw": "one", "specials": "off", "hand-size": 7 if seat_count == 2 else 5}
    return {}
