"""The real `host` and `join` in plain mode, each with someone who answers its prompts."""

import os
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from random import Random

PATIENCE = 30  # seconds


def until(condition, about=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"still waiting\n{about()}"
        time.sleep(0.005)
    return found


def ranks_in(hand):
    """Those of a line such as "Your hand: three kings, a four"."""
    return [part.split()[-1] for part in re.split("[,;]", hand.strip(".\n"))]


class Program:
    """It makes any legal move, and gives the answers in `again` to "Play again?" in turn."""

    def __init__(
        self, *arguments, again=(), env=None, think=lambda: None, command=("-m", "cardtui")
    ):
        self.lines = []
        self._again, self._think, self._luck = list(again), think, Random(1)
        self.process = subprocess.Popen(
            [sys.executable, *command, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=env,
            text=True,
            encoding="utf-8",
        )
        self._reader = threading.Thread(target=self._listen, daemon=True)
        self._reader.start()

    @property
    def text(self):
        return "".join(self.lines)

    @property
    def link(self):
        return self.says(r"(?m)^http://\S+")[0]

    def says(self, pattern):
        return until(lambda: re.search(pattern, self.text), lambda: self.text[-2000:])

    def type(self, line):
        with suppress(OSError, ValueError):  # it has been killed
            self.process.stdin.write(f"{line}\n")
            self.process.stdin.flush()

    def finish(self):
        status = self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        return status

    def kill(self):
        self.process.kill()
        self.finish()
        self.process.stdout.close()
        with suppress(OSError):
            self.process.stdin.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    def _listen(self):
        ranks = []
        for line in self.process.stdout:
            self.lines.append(line)
            if line.startswith("Your hand:"):
                ranks = ranks_in(line)
            elif (answer := self._answer(line, ranks)) is not None:
                self._think()
                self.type(answer)

    def _answer(self, line, ranks):
        if line.startswith("Play again?"):
            return self._again.pop(0) if self._again else None
        if line.startswith("Your turn."):
            return self._luck.choice(ranks)
        if line.startswith("Ask whom?"):
            return self._luck.choice(re.findall(r"(?:\? |, )(\d)", line))
        answers = {"Call the coin": "heads", "You won the toss": "me", "Which?": "quit"}
        return next((answer for start, answer in answers.items() if line.startswith(start)), None)


def host(game, *options, **how):
    return Program("host", game, "--bind", "127.0.0.1", "--port", "0", *options, **how)


def home_of(name):
    """That of another computer."""
    return str(Path(os.environ["CARDTUI_HOME"]).with_name(f"home of {name.encode().hex()[:20]}"))


def guest(link, name, **how):
    elsewhere = {**os.environ, "CARDTUI_HOME": home_of(name)}
    return Program("join", link, "--name", name, env=elsewhere, **how)
