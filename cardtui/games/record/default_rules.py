"""The values to assume for any house rules that a game record of format 1 leaves out.

cardtui writes every rule, but releases up to 1.2.0 left out `give`, `end`, `until` and `fighters`,
and a record written by hand may leave out any. These values are the presets of release 1.2.0.
They must not follow a preset that changes, or a stored game would be replayed by other rules.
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
    """Return the value to assume for each house rule that a record of this variant leaves out.

    Return an empty dict for a variant that release 1.2.0 did not have. The variant's preset
    then supplies the missing rules.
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
    return {}
