"""What each of the expert's terms is worth. `python -m tests.tools.tune` writes this file."""

WEIGHTS: dict[str, dict[str, float]] = {
    "pairs": dict(chance=21, lucky=10, tells=-1),
    "books": dict(
        chance=-8,
        hopeless=-4.5,
        lucky=-85,
        lucky_late=-95,
        one_secret=-10,
        one_early_chance=-30,
        two=2,
        three=1.5,
        three_chance=16,
        many_secret=3,
        three_secret=-3,
        small_sure=2.5,
        small_sure_early=-8,
        part_chance_by_style=-9,
        tells_by_style=-8,
        small_sure_by_style=-3.5,
    ),
    "crowded books": dict(chance=10, hopeless=-4, two=3, three=6, three_chance=10, one_secret=-1),
}
