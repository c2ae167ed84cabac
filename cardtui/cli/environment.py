"""What kind of terminal this is, if it is one at all."""

import os
import sys

from cardtui.core.shell import is_terminal


def supports_full_screen() -> bool:
    """Whether a full screen is possible. Textual draws on stderr, so that counts too."""
    on_terminal = all(map(is_terminal, (sys.stdin, sys.stdout, sys.stderr)))
    return on_terminal and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


def supports_utf8() -> bool:
    if not _is_utf8(getattr(sys.stdout, "encoding", None) or "ascii"):
        return False
    # Python swaps a plain C locale for UTF-8 by itself, so look at what the person really set.
    swapped = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") == "C.UTF-8"
    names = ("LC_ALL", "LANG") if swapped else ("LC_ALL", "LC_CTYPE", "LANG")
    locale = next((os.environ[name] for name in names if os.environ.get(name)), "")
    return locale not in ("C", "POSIX") and ("." not in locale or _is_utf8(locale))


def _is_utf8(name: str) -> bool:
    return "utf8" in name.lower().replace("-", "")
