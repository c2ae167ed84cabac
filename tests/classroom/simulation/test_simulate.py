"""`cardtui simulate`: its totals, its records, its report and its errors."""

import gc
import os
import subprocess
import sys

import pytest

import cardtui
from cardtui.classroom.simulation.config import SimulationConfig
from cardtui.classroom.simulation.run import run_simulation
from cardtui.games.registry import VARIANTS
from tests.classroom.helpers import ROOT, simulate, simulate_in_subprocess, simulation_summary

DEALS = ROOT / "assets" / "deals"


def records_in(folder):
    return [cardtui.Record.from_json(path.read_bytes()) for path in sorted(folder.iterdir())]


def test_the_summary_agrees_with_the_records(capsys, tmp_path):
    bots = ["memory", "random", "forgetful"]
    folder = tmp_path / "new" / "games"
    result = simulation_summary(
        capsys, "pairs", "--bots", ",".join(bots), "--games", 31, "--records", folder
    )
    records = records_in(folder)
    winners = [[record.seats[seat].player for seat in record.result.winners] for record in records]
    assert result["games"] == len(records) == 31
    assert result["wins"] == [winners.count([bot]) for bot in bots]
    assert result["draws"] == 31 - sum(result["wins"])
    shares = [sum(1 / len(names) for names in winners if bot in names) / 31 for bot in bots]
    assert result["score"] == pytest.approx(shares)
    total_length = sum(record.result.length for record in records)
    assert result["mean_length"] == pytest.approx(total_length / 31)


def test_each_deal_is_played_once_a_rotation_and_the_first_is_the_seeds(capsys, tmp_path):
    arguments = ["--bots", "memory,random", "--seed", 9, "--games", 4, "--records", tmp_path / "r"]
    simulation_summary(capsys, "books", *arguments)
    records = records_in(tmp_path / "r")
    assert [record.seats[0].player for record in records] == ["memory", "random"] * 2
    assert records[0].deal == records[1].deal != records[2].deal == records[3].deal
    assert records[0] == cardtui.play("books", ["memory", "random"], seed=9)


def test_with_a_deal_file_the_seats_stay_as_given(capsys, tmp_path):
    arguments = ["--bots", "memory,random", "--games", 3, "--records", tmp_path / "r"]
    simulation_summary(capsys, "books", "--deal", DEALS / "lucky-fish.txt", *arguments)
    records = records_in(tmp_path / "r")
    assert {record.seats[0].player for record in records} == {"memory"}
    assert len({record.deal.hands for record in records}) == 1


def test_neighbouring_seeds_share_no_games_and_overwrite_none(capsys, tmp_path):
    runs = (["--seed", 1], ["--seed", 2], ["--seed", 2], ["--seed", 2, "--rule", "deck=52"])
    for arguments in runs:
        simulation_summary(capsys, "war", "--games", 4, "--records", tmp_path / "r", *arguments)
    records = records_in(tmp_path / "r")
    assert len({record.deal for record in records}) == len(records) == 12


def test_the_result_does_not_depend_on_jobs(capsys):
    arguments = ["pairs", "--bots", "memory,random", "--games", 41, "--seed", 3]
    assert simulation_summary(capsys, *arguments, "--jobs", 3) == simulation_summary(
        capsys, *arguments
    )


@pytest.mark.parametrize("game", ["war", "pairs"])
def test_seats_says_how_many_play(capsys, tmp_path, game):
    arguments = ["--seats", 4, "--games", 8, "--seed", 2, "--records", tmp_path / "r"]
    result = simulation_summary(capsys, game, *arguments)
    assert (len(result["wins"]), sum(result["score"])) == (4, pytest.approx(1))
    assert records_in(tmp_path / "r")[0] == cardtui.play(game, seats=4, seed=2)


def test_war_gives_wars_and_leaves_endless_games_out_of_the_means(capsys):
    double = simulation_summary(capsys, "war", "--deal", DEALS / "double-war.txt", "--games", 2)
    endless = simulation_summary(capsys, "war", "--deal", DEALS / "endless-war.txt", "--games", 2)
    keys = ("wins", "draws", "endless", "mean_length", "mean_wars")
    assert [double[key] for key in keys] == [[2, 0], 0, 0, 1, 2]
    assert [endless[key] for key in keys] == [[0, 0], 2, 2, None, None]


@pytest.mark.parametrize(
    ("arguments", "key", "figure", "tolerance"),
    [
        ("pairs --games 400", "mean_length", 52.8, 0.8),
        ("books --games 400", "mean_length", 55.2, 0.6),
        ("war --rule deal=shuffled --games 300", "mean_length", 72.5, 11),
    ],
)
def test_the_known_figures_come_out(capsys, arguments, key, figure, tolerance):
    assert simulation_summary(capsys, *arguments.split(), "--seed", 1)[key] == pytest.approx(
        figure, abs=tolerance
    )


def test_memory_does_not_grow_with_the_games():
    rules = VARIANTS["war"].preset(2).with_overrides({"rounds": 1, "deal": "shuffled"})
    blocks = {}

    def count_memory_blocks(games, total):
        if games in (200, 2000):
            gc.collect()
            blocks[games] = sys.getallocatedblocks()

    config = SimulationConfig(game="war", rules=rules, bots=(), seed=1, games=2000)
    run_simulation(config, progress=count_memory_blocks)
    assert blocks[2000] - blocks[200] < 200


@pytest.mark.parametrize(
    ("arguments", "expected_error"),
    [
        ("books --games 0", "--games cannot be '0'"),
        ("books --jobs many", "--jobs cannot be 'many'"),
        ("books --bots expert", "2 to 6 players, not 1"),
        ("books --bots expert,genius", "no player 'genius'"),
        ("books --bots missing.py:Bot,random", "cannot read missing.py"),
        ("war --seats 5", "use 2 to 4"),
        ("war --seats three", "use 2 to 4"),
        ("books --seats 3 --bots random,random", "leave out --seats"),
        ("war --bots random,random", "leave out --bots"),
        ("war --rule set-size=2", "no rule 'set-size'"),
        ("books --bots random,random,random --rule hand-size=20", "hand-size 17 or less"),
        ("war --deal missing.txt", "check the path"),
        ("war --seed 99999999999999999999", "seed"),
    ],
)
def test_a_bad_argument_gets_one_line_and_status_2(capsys, arguments, expected_error):
    status, out, err = simulate(capsys, *arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert expected_error in err


@pytest.mark.parametrize("folder", ["file", "file/below"])
def test_records_that_cannot_be_written_are_an_error(capsys, tmp_path, folder):
    (tmp_path / "file").write_text("mine")
    status, _, err = simulate(capsys, "war", "--records", tmp_path / folder)
    assert (status, (tmp_path / "file").read_text()) == (2, "mine")
    assert "cannot write records in" in err


@pytest.mark.parametrize(("encoding", "bar"), [("utf-8", "█"), ("ascii", "#"), ("cp1252", "#")])
def test_the_report_fits_80_columns_in_any_encoding(encoding, bar):
    environment = os.environ | {"PYTHONIOENCODING": encoding, "COLUMNS": "200"}
    process = simulate_in_subprocess("war", "--games", 30, "--seed", 1, env=environment)
    text = process.stdout.decode(encoding)
    assert process.stderr == b""  # Not even a progress bar is written to stderr.
    assert all(part in text for part in ("95% interval", "Mean wars", "Endless", bar))
    assert "?" not in text
    assert max(map(len, text.splitlines())) <= 80


def test_the_histogram_counts_every_game(capsys):
    _, out, _ = simulate(capsys, "war", "--games", 150, "--seed", 1)
    rows = out.partition("Rounds")[2].splitlines()[1:]
    assert sum(int(row.split()[1]) for row in rows) == 150
    assert rows[-1].split()[0].endswith("+")


def test_simulate_does_not_import_textual():
    code = "import sys, cardtui.cli as c; c.run(['simulate', 'war', '--games', '2'])"
    out = subprocess.check_output([sys.executable, "-c", f"{code}; print(*sys.modules)"]).split()
    assert b"cardtui.classroom.simulation.run" in out
    assert b"textual" not in out


@pytest.mark.parametrize(
    ("seed", "wins", "asks"), [(1, [0, 1, 2], 171), (132509570423976, [2, 0, 1], 173)]
)
def test_the_experts_near_ties_fall_the_same_way_on_every_version_of_python(
    capsys, seed, wins, asks
):
    """Of seed 1's first 300 games, only these deals would change under Python 3.12's `sum`."""
    arguments = ["--bots", "expert,expert,expert", "--games", 3, "--seed", seed]
    result = simulation_summary(capsys, "books", *arguments)
    assert (result["wins"], round(3 * result["mean_length"])) == (wins, asks)
