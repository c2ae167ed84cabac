"""Clearing the terminal's screen and scrollback, so that the next player cannot read a hand."""

import os
import sys

from cardtui.core.shell import is_terminal

# The escape codes that move the cursor to the top left, erase the screen and erase the scrollback.
# The scrollback comes last, because some terminals erase the screen by scrolling it away.
CLEAR_CODES = "\x1b[H\x1b[2J\x1b[3J"
# The values of TERM that do not promise that the terminal understands escape codes.
TERMS_WITHOUT_ESCAPE_CODES = ("", "dumb", "unknown")
# The flags of a Windows console's mode that make it obey escape codes: ENABLE_PROCESSED_OUTPUT and
# ENABLE_VIRTUAL_TERMINAL_PROCESSING.
WINDOWS_ESCAPE_CODE_FLAGS = 0x0001 | 0x0004


def clear_screen() -> bool:
    """Erase the screen and the scrollback if standard output allows it. Return whether it did.

    Nothing is written to a pipe, a file, or a terminal that does not understand escape codes.
    """
    if not is_terminal(sys.stdout):
        return False
    if sys.platform == "win32":
        # Windows does not set TERM, so only a value that the user has set counts.
        return os.environ.get("TERM", "").lower() != "dumb" and _clear_windows_console()
    if os.environ.get("TERM", "").lower() in TERMS_WITHOUT_ESCAPE_CODES:
        return False
    print(CLEAR_CODES, end="", flush=True)
    return True


def _clear_windows_console() -> bool:
    """Clear a Windows console, turning escape codes on meanwhile. Return False if it has none."""
    if sys.platform != "win32":
        return False

    import ctypes
    import msvcrt

    kernel32 = ctypes.windll.kernel32
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
    old_mode = ctypes.c_ulong()
    if not kernel32.GetConsoleMode(handle, ctypes.pointer(old_mode)):
        return False
    if not kernel32.SetConsoleMode(handle, old_mode.value | WINDOWS_ESCAPE_CODE_FLAGS):
        return False

    try:
        print(CLEAR_CODES, end="", flush=True)
    finally:
        kernel32.SetConsoleMode(handle, old_mode.value)
    return True
