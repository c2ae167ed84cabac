"""The weight of each feature in `expert.Features`, for each kind of game.

A feature that is not listed has a weight of 0. `python -m tests.tools.tune` generates this file.
"""

WEIGHTS: dict[str, dict[str, float]] = {
    "pairs": {
        "hit_chance": 21.8,
        "lucky_draw": 9.3,
        "reveals_rank": -1.1,
    },
    "books": {
        "hit_chance": -7.8,
        "sure_miss": -5.0,
        "lucky_draw": -86.8,
        "lucky_draw_late": -93.0,
        "secret_single": -11.1,
        "early_hit_on_single": -33.5,
        "holds_two": 1.2,
        "holds_three": 1.8,
        "completes_book": 19.7,
        "secret_two_or_three": 2.4,
        "secret_three": -5.0,
        "half_book_hit": 2.6,
        "half_book_hit_early": -7.6,
        "partial_hit_by_attention": -7.3,
        "reveals_rank_by_attention": -8.2,
        "half_book_hit_by_attention": -5.4,
    },
    "crowded books": {
        "hit_chance": 11.6,
        "sure_miss": -4.3,
        "reveals_rank": -2.9,
        "secret_single": -0.8,
        "holds_two": 2.3,
        "holds_three": 5.0,
        "completes_book": 14.5,
    },
}
