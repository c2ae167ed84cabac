"""Terminal input and shell quoting, which work differently on Windows and on Unix."""

import select
import shlex
import sys
import time
from collections.abc import Iterable
from typing import Any

# An argument that has any of these characters needs quotes in cmd.exe or PowerShell.
WINDOWS_SPECIAL_CHARACTERS = frozenset(" ,;&|<>()^'")


def is_terminal(stream: Any) -> bool:
    """Return whether a standard stream is connected to a terminal."""
    # On Windows, `isatty` is also true for the NUL device, so check for a real console.
    if sys.platform == "win32" and stream.isatty():
        # With PYTHONUNBUFFERED set, a stream's buffer is itself the raw file.
        raw_file = getattr(stream.buffer, "raw", stream.buffer)
        return type(raw_file).__name__ == "_WindowsConsoleIO"
    return bool(stream.isatty())


def wait_for_input(seconds: float) -> bool:
    """Wait for up to `seconds`, and return whether keyboard input is ready to read.

    On Unix, input is ready once a whole line is typed. On Windows, the first key is enough.
    """
    if sys.platform == "win32":
        import msvcrt

        time.sleep(seconds)
        return msvcrt.kbhit()

    readable, _, _ = select.select([sys.stdin], [], [], seconds)
    return bool(readable)


def read_key(prompt: str) -> str:
    """Print a prompt, and return the next key that is pressed, without waiting for Enter.

    `click.getchar` is not used, because it drops a key pressed just as the prompt appears.
    """
    if sys.platform == "win32":
        import msvcrt

        print(prompt, flush=True)
        return msvcrt.getwch()

    import termios
    import tty

    saved_settings = termios.tcgetattr(sys.stdin)
    try:
        tty.setcbreak(sys.stdin)
        print(prompt, flush=True)
        return sys.stdin.read(1)
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, saved_settings)


def format_command(*arguments: str) -> str:
    """Return a `cardtui` command line with these arguments, quoted for the user's shell."""
    command = ["cardtui", *arguments]
    if sys.platform == "win32":
        return " ".join(_quote_for_windows(argument) for argument in command)
    return shlex.join(command)


def _quote_for_windows(argument: str) -> str:
    """Return a command's argument, in double quotes if a Windows shell needs them.

    `shlex.quote` does not suit Windows. It uses single quotes, which cmd.exe takes as part of the
    argument, and it leaves commas unquoted, where PowerShell would split the argument.
    """
    if WINDOWS_SPECIAL_CHARACTERS.intersection(argument):
        return f'"{argument}"'
    return argument


def format_list_option(flag: str, items: Iterable[str]) -> list[str]:
    """Return the command-line arguments that give a list to an option, such as `--vs a,b`.

    If any item contains a comma, the flag is repeated before each item instead.
    """
    values = list(items)
    if not any("," in value for value in values):
        return [flag, ",".join(values)]

    arguments = []
    for value in values:
        arguments += [flag, value]
    return arguments
