import csv
import json
import shlex
import subprocess
import sys
from pathlib import Path

from cardtui.cli import run

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "cardtui", "simulate"]


def simulate(capture, *words):
    """The exit status, stdout and stderr of `cardtui simulate`, run in this process."""
    status = run(["simulate", *map(str, words)])
    return status, *capture.readouterr()


def summary(capture, *words):
    status, out, err = simulate(capture, *words, "--json")
    assert status == 0, err
    return json.loads(out)


def in_a_process(*words, **options):
    return subprocess.run([*COMMAND, *map(str, words)], capture_output=True, timeout=120, **options)


def write_bot(folder, *choose, top="", name="bot.py"):
    """A bot whose `choose` begins, on line 4, with these lines and then asks at random."""
    body = "".join(f"        {line}\n" for line in (*choose, "return rng.choice(view.legal)"))
    path = folder / name
    path.write_text(f"{top}\nclass Bot:\n    def choose(self, view, rng):\n{body}")
    return f"{path}:Bot"


def lay_out(folder, files):
    """Write each text or bytes at its path. A path that ends in a slash is an empty folder."""
    for name, content in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def read_sheet(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def words_of(command):
    """As this system's shell would split it."""
    if sys.platform == "win32":
        return [word.strip('"') for word in shlex.split(command, posix=False)]
    return shlex.split(command)
