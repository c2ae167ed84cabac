"""What `cardtui check` and `--pile` cost."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.bench_tournament import cpu_with_children
from tests.classroom.check.helpers import RIGHT, write_pile
from tests.classroom.check.test_checks import STYLES


def cpu(*words):
    began = cpu_with_children()
    subprocess.run([sys.executable, "-m", "cardtui", *words], stdout=subprocess.DEVNULL, check=True)
    return cpu_with_children() - began


def main():
    print("Checking a right list: CPU of both processes, start-up included (under 3 s)")
    with tempfile.TemporaryDirectory() as folder:
        for style, text in STYLES.items():
            file = write_pile(Path(folder), text)
            print(f"  {median(cpu('check', file) for _ in range(3)):.2f} s  {style}")
        war = ["simulate", "war", "--games", "300", "--seed", "1"]
        theirs, ours = cpu(*war, "--pile", write_pile(Path(folder), RIGHT)), cpu(*war)
    print(f"300 Wars with --pile {theirs:.1f} s, without {ours:.1f} s: ratio {theirs / ours:.1f}")


if __name__ == "__main__":
    main()
