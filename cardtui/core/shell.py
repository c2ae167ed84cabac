"""Where systems differ: what a terminal is, and how a suggested command is quoted."""

import select
import shlex
import sys
import time
from collections.abc import Iterable
from typing import Any


def is_terminal(stream: Any) -> bool:
    if sys.platform == "win32" and stream.isatty():  # which it says of NUL too
        return type(stream.buffer.raw).__name__ == "_WindowsConsoleIO"
    return bool(stream.isatty())


def wait_for_input(seconds: float) -> bool:
    """Wait so long at most for a line at the keyboard or, on Windows, for its first key."""
    if sys.platform == "win32":
        import msvcrt

        time.sleep(seconds)
        return msvcrt.kbhit()
    return bool(select.select([sys.stdin], [], [], seconds)[0])


def read_key(prompt: str) -> str:
    """One key, with no Enter. `click.getchar` would drop a key that came as the prompt did."""
    if sys.platform == "win32":
        import msvcrt

        print(prompt, flush=True)
        return msvcrt.getwch()
    import termios
    import tty

    before = termios.tcgetattr(sys.stdin)
    try:
        tty.setcbreak(sys.stdin)
        print(prompt, flush=True)
        return sys.stdin.read(1)
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)


def format_command(*words: str) -> str:
    if sys.platform == "win32":  # cmd.exe keeps single quotes, and PowerShell splits at commas
        return " ".join(f'"{w}"' if set(w) & set(" ,;&|<>()^'") else w for w in ("cardtui", *words))
    return shlex.join(["cardtui", *words])


def format_list_option(flag: str, items: Iterable[str]) -> list[str]:
    """`--vs a,b`, or the flag once for each if one of them has a comma in it."""
    given = list(items)
    if any("," in item for item in given):
        return [word for item in given for word in (flag, item)]
    return [flag, ",".join(given)]
