"""Tests of the statistics that are worked out from record headers."""

from msgspec import structs

from cardtui.app.stats import compute_stats
from cardtui.core.engine import Result, Seat, Totals
from cardtui.games.record.schema import RecordHeader
from cardtui.storage.people.people import People
from cardtui.storage.people.person import Person, new_person_id

PEOPLE = People(Person(id=new_person_id(), name=name, face="cat") for name in ("You", "Ana", "Ben"))
YOU, ANA, BEN = (person.seat for person in PEOPLE)
EXPERT = Seat("Computer", "expert")
# The winning seats of a two-player game that the first seat won, lost or drew.
WON = (0,)
LOST = (1,)
DRAWN = (0, 1)


def header(winners, seats=(YOU, EXPERT), length=50, totals=None, game="pairs", **fields):
    """Return the record header of a game with these winning seats, or unfinished if None."""
    result = None
    if winners:
        result = Result(winners, (0,) * len(seats), length, "complete")
    totals = totals or Totals(asks=(10, 12), hits=(4, 3))
    return RecordHeader(game=game, seed=1, seats=seats, result=result, totals=totals, **fields)


def stats_of(headers):
    return compute_stats(headers, PEOPLE, only=None)


def test_wins_draws_losses_streaks_and_hits_are_counted():
    (row,) = stats_of(map(header, [WON, WON, WON, LOST, DRAWN, WON])).rows
    assert (row.played, row.won, row.drawn, row.lost) == (6, 4, 1, 1)
    assert (row.streak, row.best_streak, row.hit_share) == (1, 3, 0.4)
    assert row.form[-3:] == ["lost", "drawn", "won"]


def test_an_unfinished_game_is_not_counted():
    assert stats_of([header(None)]).games == 0


def test_assisted_games_and_stacked_deals_are_counted_apart():
    stats = stats_of([header(WON), header(WON, assisted=True), header(WON, stacked=True)])
    assert stats.games == 3
    assert [(row.kind, row.won) for row in stats.rows] == [
        ("regular", 1),
        ("assisted", 1),
        ("stacked", 1),
    ]


def test_the_longest_war_and_the_biggest_pot_are_kept():
    wars = [
        header(WON, game="war", length=length, totals=Totals(biggest_pot=pot))
        for length, pot in ((90, 8), (30, 14))
    ]
    (row,) = stats_of(wars).rows
    assert (row.longest, row.biggest_pot, row.hit_share) == (90, 14, None)


def test_statistics_are_kept_by_id_whatever_name_the_record_has():
    ana_called_ben = structs.replace(ANA, name="Ben")
    ben_called_ana = structs.replace(BEN, name="Ana")
    stats = stats_of([header(WON, (ANA, BEN)), header(LOST, (ben_called_ana, ana_called_ben))])
    assert stats.games == 2
    assert [(row.name, row.opponent, row.won) for row in stats.rows] == [
        ("Ana", "Ben", 2),
        ("Ben", "Ana", 0),
    ]
