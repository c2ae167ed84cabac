"""Noting a student's bot that is built on one of cardtui's own levels."""

import ast
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from cardtui.classroom.source_files import imported_names, is_python, parse_code, read_code
from cardtui.classroom.user_program import UserProgram
from cardtui.core.text import join_words
from cardtui.games.base.levels import CHARACTERS
from cardtui.session.bot_loading.own_tests import names_needed_by_classes, without_try

# Matches the start of a dotted name in any game's `bots` module or package, or the shared bots.
BOT_CODE = re.compile(r"cardtui\.games\.(\w+\.bots|base\.levels)\b")
LEVEL_FUNCTION = ("cardtui.level", "cardtui.api.level")  # Both names of the one function.


def borrowed_level_notes(program: UserProgram) -> list[str]:
    """Return a note, in a list, if a bot's code uses a built-in level, other than in its tests."""
    levels: set[str] = set()
    for tree in _imported_trees(program):
        levels.update(_levels_used(tree))
    if not levels:
        return []
    return [f"it uses cardtui's own {join_words(sorted(levels))}"]


def _imported_trees(program: UserProgram) -> Iterator[ast.Module]:
    """Yield the syntax tree of a program's entry, and of each helper file that it imports."""
    remaining = [file for file in program.other_files if is_python(file.name)]
    to_read = [program.entry]
    for file in to_read:  # The loop also visits each file that it appends to `to_read`.
        tree = parse_code(read_code(file.source), keeps_test_code=False)
        yield _without_unused_functions(tree) if file == program.entry else tree

        names = imported_names(tree)
        for helper in list(remaining):
            if names.intersection(PurePosixPath(helper.name).with_suffix("").parts):
                remaining.remove(helper)
                to_read.append(helper)


def _without_unused_functions(tree: ast.Module) -> ast.Module:
    """Return a tree without the top-level functions that nothing mentions, such as a test."""
    mentioned_names = names_needed_by_classes(tree.body)
    statements = []
    for statement in tree.body:
        inner = without_try(statement)
        if not isinstance(inner, ast.FunctionDef) or inner.name in mentioned_names:
            statements.append(statement)
    return ast.Module(statements, type_ignores=[])


def _levels_used(tree: ast.Module) -> Iterator[str]:
    """Yield a phrase, such as "expert level", for each use of a built-in level in some code."""
    full_name_by_alias = dict(_imports(tree))
    for node in ast.walk(tree):
        if BOT_CODE.match(_full_name(node, full_name_by_alias)):
            yield "bot code"
        elif (
            isinstance(node, ast.Call)
            and _full_name(node.func, full_name_by_alias) in LEVEL_FUNCTION
        ):
            call_text = ast.unparse(node).lower()
            named_levels = [f"{name} level" for name in CHARACTERS if f"'{name}'" in call_text]
            yield from named_levels or ["bot code"]


def _imports(tree: ast.Module) -> Iterator[tuple[str, str]]:
    """Yield each name that some code's imports bind, with the full name for which it stands."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.asname, alias.name) for alias in node.names if alias.asname)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                name = "level" if alias.name == "*" else alias.name
                yield alias.asname or name, f"{node.module}.{name}"


def _full_name(expression: ast.AST, full_name_by_alias: dict[str, str]) -> str:
    """Return a dotted name with its first part expanded, so that `ct.level` is "cardtui.level"."""
    if isinstance(expression, ast.Attribute):
        return f"{_full_name(expression.value, full_name_by_alias)}.{expression.attr}"
    if isinstance(expression, ast.Name):
        return full_name_by_alias.get(expression.id, expression.id)
    return ""
