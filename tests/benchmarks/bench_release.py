"""Benchmarks that compare the CPU time of launch and `simulate` with the latest release.

The release is read from the git history, so these benchmarks need a full clone.
"""

import io
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from contextlib import chdir
from functools import partial
from pathlib import Path
from statistics import median

from tests.benchmarks.meter import PLAY_ARGUMENTS, launch_cpu_seconds, medians, temporary_data_dir

RELEASE_COMMIT = "32456fe"
RELEASE_NAME = "1.2.0"
ROOT = Path(__file__).parents[2]
LAUNCH_PAIRS = 41
SIMULATE_PAIRS = 9
SIMULATIONS = (
    ("books", "--games", "1500"),
    ("books", "--games", "150", "--bots", "expert,memory"),
    ("war-classic", "--games", "600"),
)


def export_release(folder):
    """Write the released package and its examples into a folder, and compile its bytecode."""
    command = ["git", "archive", "--format=zip", RELEASE_COMMIT, "cardtui", "assets/*.py"]
    archive = subprocess.run(command, check=True, capture_output=True, cwd=ROOT).stdout
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)


def children_cpu_seconds():
    """Return the CPU time used by all the child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def simulate_cpu_seconds(*arguments):
    """Return the CPU time of one whole `simulate` command, start-up included."""
    command = [sys.executable, "-m", "cardtui", "simulate", *arguments, "--seed", "1", "--json"]
    start = children_cpu_seconds()
    subprocess.run(command, check=True, capture_output=True)
    return children_cpu_seconds() - start


def compare(title, measure, release_folder, pair_count, digits=0):
    """Print the CPU time that `measure()` returns for the working tree and for the release.

    The two are measured in turn, so that other load on the machine slows both alike.
    """
    # PYTHONSAFEPATH would stop Python from importing cardtui from the current folder.
    os.environ.pop("PYTHONSAFEPATH", None)
    pairs = []
    for _ in range(pair_count):
        # `python -m cardtui` takes the package from the current folder.
        with chdir(ROOT):
            current = measure()
        with chdir(release_folder):
            released = measure()
        pairs.append((current, released))

    ratio = median(current / released for current, released in pairs)
    current, released = medians(pairs)
    current_text = f"{current * 1000:.{digits}f} ms"
    released_text = f"{released * 1000:.{digits}f} ms"
    print(f"{title}: {current_text}, and in {RELEASE_NAME} {released_text}")
    print(f"  ratio {ratio:.3f}")


def main():
    with tempfile.TemporaryDirectory() as release_folder, temporary_data_dir():
        export_release(release_folder)

        launch_game = partial(launch_cpu_seconds, *PLAY_ARGUMENTS)
        compare("launch to a game", launch_game, release_folder, LAUNCH_PAIRS)
        launch_menu = partial(launch_cpu_seconds, ready_text="Daily deal")
        compare("launch to the menu", launch_menu, release_folder, LAUNCH_PAIRS)

        for arguments in SIMULATIONS:
            title = f"simulate {' '.join(arguments)}"
            simulate = partial(simulate_cpu_seconds, *arguments)
            compare(title, simulate, release_folder, SIMULATE_PAIRS)


if __name__ == "__main__":
    main()
