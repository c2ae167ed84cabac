"""Results for scripts and spreadsheets. docs/bots.md and docs/classroom.md describe each key."""

import csv
import json
import re
from itertools import combinations
from typing import TextIO

from cardtui.arena.plan import Plan
from cardtui.arena.scoreboard import Scoreboard
from cardtui.arena.standings import Standing, Standings
from cardtui.games.catalog import GAMES

# What a spreadsheet would take for a formula, a number, a date or a truth value.
NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d",
    re.IGNORECASE,
)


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


def tournament_json(standings: Standings) -> str:
    terms, entrants = standings.terms, standings.entrants
    pairings = []
    for one, other in combinations(range(len(entrants)), 2):
        (score, games), (against, _) = map(standings.head_to_head, (one, other), (other, one))
        names = [entrants[one].name, entrants[other].name]
        pairings.append({"names": names, "games": games, "score": [score, against]})
    summary = {
        "game": terms.game,
        "rules": terms.rules.as_dict(),
        "seed": terms.seed,
        "interrupted": standings.interrupted,
        "standings": [standing._asdict() for _, standing in standings.ranking()],
        "pairings": pairings,
        "not_entered": standings.passed_over,
    }
    return json.dumps(summary)


def write_csv(standings: Standings, file: TextIO) -> None:
    writer = csv.writer(file)
    writer.writerow(Standing._fields)
    for _, standing in standings.ranking():
        writer.writerow(
            f"'{it}" if isinstance(it, str) and NOT_TEXT.match(it) else it for it in standing
        )
