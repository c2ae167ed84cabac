"""What each of the expert's terms is worth. `python -m tests.tools.tune` writes this file."""

WEIGHTS: dict[str, dict[str, float]] = {
    "pairs": {
        "chance": 21.8,
        "lucky": 9.3,
        "tells": -1.1,
    },
    "books": {
        "chance": -7.8,
        "hopeless": -5.0,
        "lucky": -86.8,
        "lucky_late": -93.0,
        "one_secret": -11.1,
        "one_early_chance": -33.5,
        "two": 1.2,
        "three": 1.8,
        "three_chance": 19.7,
        "many_secret": 2.4,
        "three_secret": -5.0,
        "small_sure": 2.6,
        "small_sure_early": -7.6,
        "part_chance_by_style": -7.3,
        "tells_by_style": -8.2,
        "small_sure_by_style": -5.4,
    },
    "crowded books": {
        "chance": 11.6,
        "hopeless": -4.3,
        "tells": -2.9,
        "one_secret": -0.8,
        "two": 2.3,
        "three": 5.0,
        "three_chance": 14.5,
    },
}
