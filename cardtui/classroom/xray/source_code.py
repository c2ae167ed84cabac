"""Choosing which functions the x-ray traces, and reading their source code for display."""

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

# The methods of cardtui's own that the x-ray follows, with the running time that it shows for each.
COST_BY_METHOD = {
    "take_top": "O(1)",
    "add_bottom": "O(1)",
    "add_after": "O(1), once a walk has found the place",
    "take_after": "O(k) for k cards, once the place is known",
    # `add` and `take` are methods of a Go Fish hand. The entries above are methods of `Pile`.
    "add": "O(n), a walk to the place",
    "take": "O(n), a walk to the place",
}
PILE_FILE = Pile.peek.__code__.co_filename
DOCSTRING = re.compile(r"""^[ \t]*(\"{3}|'{3}).*?\1""", re.MULTILINE | re.DOTALL)


class FunctionSource(Struct, frozen=True):
    """The source code of one function, as the x-ray displays it."""

    file: str  # The name of the function's file, without the folder.
    name: str
    # The function's lines by number, without decorators, docstrings, comment lines or blank lines.
    lines: dict[int, str]
    cost: str  # The function's running time, such as "O(1)"; empty for a student's code.


@cache
def is_student_file(file: str) -> bool:
    """Return whether a file is user code. The answer is cached, as tracing asks at every line."""
    return is_user_code(file)


def is_counted(code: CodeType) -> bool:
    """Return whether a function's lines are counted: a pile's, a hand's and a student's are.

    A library's lines are not counted, because they differ between versions of Python.
    """
    file = code.co_filename
    return file == PILE_FILE or is_student_file(file) or code.co_name in COST_BY_METHOD


def is_shown(code: CodeType) -> bool:
    """Return whether the x-ray steps into a function. It skips comprehensions and `Node` methods.

    A comprehension is shown as part of its line, although Python 3.11 calls it as a function.
    """
    is_comprehension = code.co_name.endswith(("comp>", "genexpr>"))
    return not (is_comprehension or code.co_qualname.startswith("Node."))


@cache
def jumps_to_itself(code: CodeType) -> bool:
    """Return whether a function has an instruction that jumps to itself, like `while True: pass`.

    Python 3.11 reports only the first pass of such a loop to a trace hook.
    """
    return any(
        instruction.opcode in dis.hasjrel and instruction.argval == instruction.offset
        for instruction in dis.Bytecode(code)
    )


@cache
def function_source(code: CodeType, file: str) -> FunctionSource:
    """Return the source code of a function, read from `file`, which is `code.co_filename`.

    The file is a parameter for the cache's sake: code objects from two files can compare equal.
    """
    last_line_number = max(line_number or 0 for _, _, line_number in code.co_lines())
    file_lines = linecache.getlines(file)
    text = "".join(file_lines[code.co_firstlineno - 1 : last_line_number]).expandtabs(4)
    raw_lines = DOCSTRING.sub(_keep_only_newlines, text).split("\n")
    indent = len(raw_lines[0]) - len(raw_lines[0].lstrip())

    lines = {}
    for line_number, line in enumerate(raw_lines, start=code.co_firstlineno):
        if line.strip() and not line.lstrip().startswith(("#", "@")):
            unindented = line.removeprefix(" " * indent).rstrip()
            lines[line_number] = "".join(filter(str.isprintable, unindented))

    cost = "" if is_student_file(file) else COST_BY_METHOD.get(code.co_name, "")
    return FunctionSource(printable(Path(file).name), code.co_name, lines, cost)


def _keep_only_newlines(docstring: re.Match[str]) -> str:
    """Return only the newlines of a matched docstring, so that later lines keep their numbers."""
    return "\n" * docstring[0].count("\n")
