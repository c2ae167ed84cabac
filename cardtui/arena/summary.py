"""A simulation's result for scripts. docs/bots.md describes each key."""

import json

from cardtui.arena.plan import Plan
from cardtui.arena.scoreboard import Scoreboard
from cardtui.games.catalog import GAMES


def to_json(plan: Plan, scoreboard: Scoreboard) -> str:
    players = range(len(plan.seats))
    summary: dict[str, object] = {
        "game": plan.game,
        "rules": plan.rules.as_dict(),
        "seed": plan.seed,
        "games": scoreboard.games,
        "interrupted": scoreboard.interrupted,
        "wins": scoreboard.wins,
        "draws": scoreboard.draws,
        "score": [scoreboard.score(player) for player in players],
        "score_ci95": [scoreboard.margin(player) for player in players],
        "mean_length": scoreboard.mean_length,
        "min_length": min(scoreboard.lengths, default=None),
        "max_length": max(scoreboard.lengths, default=None),
    }
    if GAMES[plan.game].family.has_wars:
        summary |= {"mean_wars": scoreboard.mean_wars, "endless": scoreboard.endless}
    else:
        summary |= {"bots": plan.bots, "starter_score": scoreboard.starter_score}
    return json.dumps(summary)
