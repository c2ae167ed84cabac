"""Finding the pile in a student's file."""

from pathlib import Path

from cardtui.core.errors import InputError
from cardtui.core.pile import Pile
from cardtui.core.text import listed, printable, quoted
from cardtui.core.text_files import user_path
from cardtui.session.bot_loading.loader import file_and_class, is_bot_file
from cardtui.session.bot_loading.user_code import (
    classes_in,
    raise_if_not_theirs,
    run_file,
    shown,
    what,
    where,
)


def path_and_class(typed: str) -> tuple[Path, str]:
    """From `file.py` or `file.py:Class`."""
    if not is_bot_file(typed):
        raise InputError(f"{quoted(typed)} is not a .py file: name one, such as my_pile.py")
    file, name = file_and_class(typed)
    return user_path(file), name


def load_pile(path: Path, name: str = "") -> type[Pile]:
    """Run a file, and give its `Pile` of that name or, with no name, its only one."""
    module = run_file(path, "the pile")
    names = sorted(classes_in(module, lambda it: issubclass(it, Pile)))
    if not name and len(names) > 1:
        choices = printable(listed([f"{path.name}:{it}" for it in names], "or"))
        raise InputError(f"{shown(path)} has several subclasses of Pile, so name one: {choices}")
    pile = getattr(module, name or "".join(names), None)
    if not (isinstance(pile, type) and issubclass(pile, Pile)):
        wanted = f"subclass of cardtui.Pile{f' called {quoted(name)}' if name else ''}"
        raise InputError(f"{shown(path)} has no {wanted}: begin it with class MyPile(Pile):")
    try:
        pile()
    except BaseException as error:
        raise_if_not_theirs(error)
        line = getattr(getattr(pile.__init__, "__code__", None), "co_firstlineno", 1)
        failure = f"{pile.__name__}() failed at {where(error, str(path), line)}: {what(error)}"
        raise InputError(f"{failure}; a pile needs no __init__ of its own") from None
    return pile
