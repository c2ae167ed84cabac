"""Running someone's file, and telling of its faults in their own lines."""

import io
import linecache
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec, spec_from_file_location
from itertools import count
from pathlib import Path
from types import CodeType, ModuleType

from cardtui.core.errors import InputError, OutputLost
from cardtui.core.text import printable
from cardtui.core.text_files import decode_text, read_at_most
from cardtui.session.bot_loading.module_folder import is_user_code, module_folder_for

LARGEST_FILE = 256 * 1024 * 1024
MOST_FRAMES = 12
_MODULE_NUMBERS = count()
_started_in: Path | None = None


class LoadError(InputError):
    """A file raised as it was run. Its own exception is the `__cause__`."""


def change_to_folder_of(file: Path) -> Path:
    """Make a file's folder the current one, where it will look for its data. Gives its new path."""
    global _started_in
    _started_in, file = Path.cwd(), file.absolute()
    with suppress(OSError):  # Reading the file will say what is wrong.
        os.chdir(file.parent)
    return file


def display_path(file: Path | str) -> str:
    """A path for a message: from the folder in which the command was typed, if it is in that."""
    with suppress(OSError, ValueError):
        file = Path(file).relative_to(_started_in or Path.cwd())
    return printable(str(file))


def run_file(path: Path, called: str) -> ModuleType:
    """Run a file as a module that can import those beside it. An error says it is `called` this."""
    source, may_keep_name = _read(path), _has_name_of_its_own(path)
    try:
        code = _compile(source, str(path))
        with module_folder_for(path):
            module = _new_module(path, may_keep_name)
            exec(code, vars(module))
    except BaseException as error:
        reraise_unless_user_fault(error)
        failure = LoadError(
            f"{called} failed to load at {error_location(error, str(path))}: {error_summary(error)}"
        )
        failure.__notes__ = user_traceback(error)
        raise failure from error
    return module


def find_classes(module: ModuleType, is_wanted: Callable[[type], bool]) -> dict[str, type]:
    """The wanted classes that a file defines, by name, but for those that are others' bases."""
    own = {
        it: name
        for name, it in reversed(vars(module).items())
        if isinstance(it, type) and it.__module__ == module.__name__ and is_wanted(it)
    }
    return {name: it for it, name in own.items() if not any(it in o.__mro__[1:] for o in own)}


def reraise_unless_user_fault(error: BaseException) -> None:
    """Lost output and Ctrl-C only pass through someone's code. All else is its own fault."""
    is_main = threading.current_thread() is threading.main_thread()
    hears_ctrl_c = is_main and signal.getsignal(signal.SIGINT) is not signal.SIG_IGN
    if isinstance(error, OutputLost) or (isinstance(error, KeyboardInterrupt) and hears_ctrl_c):
        raise error


def user_frames(error: BaseException, file: str = "") -> list[traceback.FrameSummary]:
    """The calls that led to an error, outermost first, that are in `file` or anyone's own code."""
    frames = list(traceback.extract_tb(error.__traceback__))
    if isinstance(error, SyntaxError) and error.filename:
        frames.append(traceback.FrameSummary(error.filename, error.lineno or 1, "<module>"))
    return [it for it in frames if it.filename == file or is_user_code(it.filename)]


def error_location(error: BaseException, file: str, line: int = 1) -> str:
    """The last line of their own code, in whichever module; failing that, the one given."""
    if frames := user_frames(error, file):
        file, line = frames[-1].filename, frames[-1].lineno or 1
    return f"{display_path(file)}, line {line}"


def error_summary(error: BaseException) -> str:
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return printable(f"{type(error).__name__}: {message}")[:300].removesuffix(":")


def user_traceback(error: BaseException) -> list[str]:
    """The lines of a traceback of their own calls; none if there is only one call."""
    if len(frames := user_frames(error)) < 2:
        return []
    lines = ["Traceback (most recent call last):"]
    for it in frames[-MOST_FRAMES:]:
        lines.append(
            f'  File "{display_path(it.filename)}", line {it.lineno}, in {printable(it.name)}'
        )
        lines += [f"    {printable(it.line)[:200]}"] if it.line else []
    return [*lines, error_summary(error)]


def _read(path: Path) -> bytes:
    try:
        source = read_at_most(path, LARGEST_FILE)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {display_path(path)}: {cause}; check the path") from None
    if len(source) > LARGEST_FILE:
        raise InputError(f"{display_path(path)} is over 256 MiB, too large to run")
    return source


def _compile(source: bytes, file: str) -> CodeType:
    """Compile a file's bytes, by Python's own rules for a byte order mark and a coding line.

    Python refuses null bytes, so the UTF-16 that PowerShell saves has to be decoded first.
    """
    if b"\0" not in source:
        return compile(source, file, "exec")
    text = decode_text(source)
    # Tracebacks and the x-ray quote lines from `linecache`, which cannot decode this file either.
    lines = io.StringIO(text, newline=None).readlines()
    linecache.cache[file] = (len(text), None, lines, file)
    return compile(text, file, "exec")


def _has_name_of_its_own(path: Path) -> bool:
    """Whether `import` could mean no other module by this file's name."""
    if not path.stem.isidentifier() or path.stem in sys.modules:
        return False
    other = find_spec(path.stem)
    return other is None or other.origin == str(path.absolute())


def _new_module(path: Path, may_keep_name: bool) -> ModuleType:
    """Under its file's name if it can be, as a worker of `multiprocessing` imports it by that."""
    if may_keep_name and path.stem not in sys.modules:
        module = ModuleType(path.stem)
        module.__spec__ = spec_from_file_location(path.stem, path.absolute())
    else:
        module = ModuleType(f"cardtui_bot_{next(_MODULE_NUMBERS)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up by name
    return module
