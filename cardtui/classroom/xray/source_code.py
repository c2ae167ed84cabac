"""Which code is followed line by line, and its text."""

import dis
import linecache
import re
from functools import cache
from pathlib import Path
from types import CodeType

from msgspec import Struct

from cardtui.core.pile import Pile
from cardtui.core.text import printable
from cardtui.session.bot_loading.module_folder import is_user_code

COSTS = {
    "take_top": "O(1)",
    "add_bottom": "O(1)",
    "add_after": "O(1), once a walk has found the place",
    "take_after": "O(k) for k cards, once the place is known",
    # These two are a Go Fish hand's.
    "add": "O(n), a walk to the place",
    "take": "O(n), a walk to the place",
}
PILE_FILE = Pile.peek.__code__.co_filename
DOCSTRING = re.compile(r"""^[ \t]*(\"{3}|'{3}).*?\1""", re.MULTILINE | re.DOTALL)


class FunctionSource(Struct, frozen=True):
    """A function's lines by number, from its `def` on, without its docstring and comments."""

    file: str
    name: str
    lines: dict[int, str]
    cost: str  # none is claimed for a student's code


@cache
def is_student_file(file: str) -> bool:
    return is_user_code(file)


def is_counted(code: CodeType) -> bool:
    """A library's lines are not: they differ from one Python to the next."""
    return (
        code.co_filename == PILE_FILE or is_student_file(code.co_filename) or code.co_name in COSTS
    )


def is_shown(code: CodeType) -> bool:
    """A comprehension is part of its line, though Python 3.11 calls it as a function."""
    is_part_of_a_line = code.co_name.endswith(("comp>", "genexpr>"))
    return not (is_part_of_a_line or code.co_qualname.startswith("Node."))


@cache
def jumps_to_itself(code: CodeType) -> bool:
    """As `while True: pass` does, of which Python 3.11 reports only the first line."""
    return any(it.opcode in dis.hasjrel and it.argval == it.offset for it in dis.Bytecode(code))


@cache
def function_source(code: CodeType, file: str) -> FunctionSource:
    """`file` is for the cache: code from two files can be equal."""
    last = max(line or 0 for _, _, line in code.co_lines())
    text = "".join(linecache.getlines(file)[code.co_firstlineno - 1 : last]).expandtabs(4)
    rows = DOCSTRING.sub(lambda found: "\n" * found[0].count("\n"), text).split("\n")
    indent = len(rows[0]) - len(rows[0].lstrip())
    lines = {
        number: "".join(filter(str.isprintable, row.removeprefix(" " * indent).rstrip()))
        for number, row in enumerate(rows, start=code.co_firstlineno)
        if row.strip() and not row.lstrip().startswith(("#", "@"))
    }
    cost = "" if is_student_file(file) else COSTS.get(code.co_name, "")
    return FunctionSource(printable(Path(file).name), code.co_name, lines, cost)
