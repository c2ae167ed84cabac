"""Launch and `simulate` against the latest release, as ratios of CPU time in one run.

The release is read from the git history, so this needs a full clone.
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

from tests.benchmarks.meter import PLAY, launch_cpu, scratch_home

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
    """Write the release's package into a folder."""
    command = ["git", "archive", "--format=zip", RELEASE_COMMIT, "cardtui"]
    archive = subprocess.run(command, check=True, capture_output=True, cwd=ROOT).stdout
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)


def children_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def simulate_cpu(*arguments):
    """Return the CPU time of one whole `simulate` command, start-up included."""
    command = [sys.executable, "-m", "cardtui", "simulate", *arguments, "--seed", "1", "--json"]
    began = children_cpu_seconds()
    subprocess.run(command, check=True, capture_output=True)
    return children_cpu_seconds() - began


def compare(title, measure, release_folder, pair_count):
    """Measure this tree and the release in turn, so that a busy moment slows both alike."""
    pairs = []
    for _ in range(pair_count):
        # `python -m cardtui` takes the package from the current folder.
        with chdir(ROOT):
            current = measure()
        with chdir(release_folder):
            released = measure()
        pairs.append((current, released))

    current, released = map(median, zip(*pairs, strict=True))
    ratio = median(now / then for now, then in pairs)
    print(f"{title}: {current * 1000:.0f} ms, and in {RELEASE_NAME} {released * 1000:.0f} ms")
    print(f"  ratio {ratio:.3f}")


def main():
    os.environ.pop("PYTHONSAFEPATH", None)
    with tempfile.TemporaryDirectory() as release_folder, scratch_home():
        export_release(release_folder)
        compare("launch to a game", partial(launch_cpu, *PLAY), release_folder, LAUNCH_PAIRS)
        launch_menu = partial(launch_cpu, ready="Daily deal")
        compare("launch to the menu", launch_menu, release_folder, LAUNCH_PAIRS)
        for arguments in SIMULATIONS:
            title = f"simulate {' '.join(arguments)}"
            compare(title, partial(simulate_cpu, *arguments), release_folder, SIMULATE_PAIRS)


if __name__ == "__main__":
    main()
