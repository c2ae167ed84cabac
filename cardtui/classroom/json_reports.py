"""Results for scripts. docs/bots.md and docs/marking.md describe each key."""

import json

from cardtui.classroom.simulation.config import SimulationConfig
from cardtui.classroom.simulation.scoreboard import Scoreboard
from cardtui.classroom.tournament.standings import Standings
from cardtui.games.registry import VARIANTS


def simulation_json(plan: SimulationConfig, scoreboard: Scoreboard) -> str:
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
    if VARIANTS[plan.game].game_type.has_wars:
        summary |= {"mean_wars": scoreboard.mean_wars, "endless": scoreboard.endless}
    else:
        summary |= {"bots": plan.bots, "starter_score": scoreboard.starter_score}
    return json.dumps(summary)


def tournament_json(standings: Standings, passed_over: list[str]) -> str:
    terms, players = standings.config, standings.players
    pairings = []
    for one, other in standings.pairs:
        (score, games), (against, _) = map(standings.head_to_head, (one, other), (other, one))
        names = [players[one].name, players[other].name]
        pairings.append({"names": names, "games": games, "score": [score, against]})
    summary = {
        "game": terms.game,
        "rules": terms.rules.as_dict(),
        "seed": terms.seed,
        "interrupted": standings.interrupted,
        "standings": [standing._asdict() for _, standing in standings.ranking()],
        "pairings": pairings,
        "not_entered": passed_over,
    }
    return json.dumps(summary)
