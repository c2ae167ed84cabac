"""Runs `cardtui host` and `cardtui join` as real processes, answering their prompts."""

import os
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from random import Random

# Seconds that a test waits for something to happen before failing.
TIMEOUT_SECONDS = 30


def wait_until(condition, describe_state=lambda: ""):
    """Wait until `condition()` returns a true value, and return that value.

    If the wait times out, the test fails with the text that `describe_state()` returns.
    """
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still waiting\n{describe_state()}"
        time.sleep(0.005)
    return result


def ranks_in(hand_line):
    """Return the rank words in a line such as "Your hand: three kings and a four"."""
    return [part.split()[-1] for part in re.split(",| and ", hand_line.strip(".\n"))]


class Program:
    """A cardtui process in plain mode, with a thread that answers its prompts with legal moves.

    `again` lists the answers to give to "Play again?", in order.
    """

    def __init__(
        self,
        *arguments,
        play_again_answers=(),
        env=None,
        before_answer=lambda: None,
        command=("-m", "cardtui"),
    ):
        self.lines = []
        self._play_again_answers = list(play_again_answers)
        self._before_answer = before_answer
        self._rng = Random(1)
        self.process = subprocess.Popen(
            [sys.executable, *command, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=env,
            text=True,
            encoding="utf-8",
        )
        self._reader = threading.Thread(target=self._read_and_answer, daemon=True)
        self._reader.start()

    @property
    def text(self):
        """Everything that the process has printed so far."""
        return "".join(self.lines)

    @property
    def link(self):
        """The link for guests, once the process has printed a link."""
        return self.wait_for_output(r"(?m)^http://\S+")[0]

    def wait_for_output(self, pattern):
        """Wait until the process's output matches a regular expression, and return the match."""
        return wait_until(lambda: re.search(pattern, self.text), lambda: self.text[-2000:])

    def type(self, line):
        """Send a line of input to the process. Do nothing if the process has been killed."""
        with suppress(OSError, ValueError):
            self.process.stdin.write(f"{line}\n")
            self.process.stdin.flush()

    def finish(self):
        """Wait for the process to exit, and return its exit status."""
        status = self.process.wait(TIMEOUT_SECONDS)
        self._reader.join(TIMEOUT_SECONDS)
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

    def _read_and_answer(self):
        ranks = []
        for line in self.process.stdout:
            self.lines.append(line)
            if line.startswith("Your hand:"):
                ranks = ranks_in(line)
                continue
            answer = self._answer_to(line, ranks)
            if answer is not None:
                self._before_answer()
                self.type(answer)

    def _answer_to(self, line, ranks):
        """Return the answer to a line of output, or None if the line needs no answer."""
        if line.startswith("Play again?"):
            return self._play_again_answers.pop(0) if self._play_again_answers else None
        if line.startswith("Your turn."):
            return self._rng.choice(ranks)
        if line.startswith("Who do you want to ask?"):
            return self._rng.choice(re.findall(r"(\d) for ", line))
        if line.startswith("Call the coin"):
            return "heads"
        if line.startswith("You won the toss"):
            return "me"
        if line.startswith("Choose from the menu"):
            return "quit"
        return None


def host(variant_name, *options, **program_options):
    """Start `cardtui host` on a free port of 127.0.0.1."""
    return Program(
        "host", variant_name, "--bind", "127.0.0.1", "--port", "0", *options, **program_options
    )


def data_dir_of(name):
    """Return the path of a separate data directory for the named person or device."""
    return str(Path(os.environ["CARDTUI_HOME"]).with_name(f"home of {name.encode().hex()[:20]}"))


def guest(link, name, **program_options):
    """Start `cardtui join` with a data directory of its own, as if on another computer."""
    environment = {**os.environ, "CARDTUI_HOME": data_dir_of(name)}
    return Program("join", link, "--name", name, env=environment, **program_options)
