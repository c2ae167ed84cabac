"""Finding the pile in a student's file."""

from pathlib import Path

from cardtui.core.errors import InputError
from cardtui.core.pile import Pile
from cardtui.core.text import join_words, printable, quoted
from cardtui.core.text_files import expand_user_path
from cardtui.session.bot_loading.loader import is_bot_file, split_file_and_class
from cardtui.session.bot_loading.user_code import (
    display_path,
    error_location,
    error_summary,
    find_classes,
    reraise_unless_user_fault,
    run_file,
)


def parse_pile_argument(typed: str) -> tuple[Path, str]:
    """From `file.py` or `file.py:Class`."""
    if not is_bot_file(typed):
        raise InputError(f"{quoted(typed)} is not a .py file: name one, such as my_pile.py")
    file, name = split_file_and_class(typed)
    return expand_user_path(file), name


def load_pile(path: Path, name: str = "") -> type[Pile]:
    """Run a file, and give its `Pile` of that name or, with no name, its only one."""
    module = run_file(path, "the pile")
    names = sorted(find_classes(module, lambda it: issubclass(it, Pile)))
    if not name and len(names) > 1:
        choices = printable(join_words([f"{path.name}:{it}" for it in names], "or"))
        raise InputError(
            f"{display_path(path)} has several subclasses of Pile, so name one: {choices}"
        )
    pile = getattr(module, name or "".join(names), None)
    if not (isinstance(pile, type) and issubclass(pile, Pile)):
        wanted = f"subclass of cardtui.Pile{f' called {quoted(name)}' if name else ''}"
        raise InputError(f"{display_path(path)} has no {wanted}: begin it with class MyPile(Pile):")
    try:
        pile()
    except BaseException as error:
        reraise_unless_user_fault(error)
        line = getattr(getattr(pile.__init__, "__code__", None), "co_firstlineno", 1)
        location = error_location(error, str(path), line)
        failure = f"{pile.__name__}() failed at {location}: {error_summary(error)}"
        raise InputError(f"{failure}; a pile needs no __init__ of its own") from None
    return pile
