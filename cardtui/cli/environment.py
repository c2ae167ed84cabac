"""Detecting whether the terminal can show a full screen and UTF-8 text."""

import os
import sys

from cardtui.core.shell import is_terminal


def supports_full_screen() -> bool:
    """Return whether the program is running in a terminal that can show a full screen.

    stderr must be a terminal as well as stdin and stdout, because Textual draws on stderr.
    """
    on_terminal = all(map(is_terminal, (sys.stdin, sys.stdout, sys.stderr)))
    return on_terminal and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


def supports_utf8() -> bool:
    """Return whether both stdout's encoding and the user's locale allow UTF-8 output."""
    encoding = getattr(sys.stdout, "encoding", None) or "ascii"
    if not _names_utf8(encoding):
        return False

    locale = _user_locale()
    if locale in ("C", "POSIX"):
        return False
    names_an_encoding = "." in locale
    return not names_an_encoding or _names_utf8(locale)


def _user_locale() -> str:
    """Return the locale that the user set in the environment, or "" if none is set."""
    # In the plain C locale, Python itself sets LC_CTYPE to C.UTF-8. That value says nothing about
    # the terminal, so it is ignored.
    is_set_by_python = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") == "C.UTF-8"
    variables = ("LC_ALL", "LANG") if is_set_by_python else ("LC_ALL", "LC_CTYPE", "LANG")
    for variable in variables:
        if locale := os.environ.get(variable):
            return locale
    return ""


def _names_utf8(name: str) -> bool:
    """Return whether the name of an encoding or a locale mentions UTF-8, in any spelling."""
    return "utf8" in name.lower().replace("-", "")
