"""A simulation's result for scripts. docs/bots.md describes each key."""

import json

from cardtui.games.catalog import GAMES
from cardtui.simulation.plan import Plan
from cardtui.simulation.tally import Tally


def to_json(plan: Plan, tally: Tally) -> str:
    players = range(len(plan.seats))
    summary: dict[str, object] = {
        "game": plan.game,
        "rules": plan.rules.as_dict(),
        "seed": plan.seed,
        "games": tally.games,
        "interrupted": tally.interrupted,
        "wins": tally.wins,
        "draws": tally.draws,
        "score": [tally.score(player) for player in players],
        "score_ci95": [tally.margin(player) for player in players],
        "mean_length": tally.mean_length,
        "min_length": min(tally.lengths, default=None),
        "max_length": max(tally.lengths, default=None),
    }
    if GAMES[plan.game].is_war:
        summary |= {"mean_wars": tally.mean_wars, "endless": tally.endless}
    else:
        summary |= {"bots": plan.bots, "starter_score": tally.starter_score}
    return json.dumps(summary)
