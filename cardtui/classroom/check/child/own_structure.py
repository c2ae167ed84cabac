"""Telling a plain singly linked list from a list with more parts, such as `prev` links."""

import ast
import re
import sys
from pathlib import Path

from cardtui.classroom.source_files import parse_code, read_code
from cardtui.classroom.student_pile.compare import PILE_FIELDS
from cardtui.core.pile import Pile
from cardtui.session.bot_loading.module_folder import is_user_code

# The attributes that an ordinary singly linked pile, its nodes and its cards have.
PLAIN_FIELDS = frozenset({*PILE_FIELDS, "next", "card", "suit", "face"})
BACK_LINK_NAME = re.compile(r"_?(prev|previous|prv|prior)(_node)?")


def has_own_structure(student_class: type[Pile]) -> bool:
    """Return whether a student's pile has parts that cardtui's own methods would not keep right.

    Such a part is a class of nodes, a property in place of a field, or an extra field that is used.
    """
    if any(isinstance(getattr(student_class, field, None), property) for field in PILE_FIELDS):
        return True

    trees = _syntax_trees(student_class)
    return any(_defines_node_class(tree) or _uses_extra_field(tree) for tree in trees)


def back_link_name(student_class: type[Pile]) -> str:
    """Return the name of the link to the node above that a student's code follows, or ""."""
    for tree in _syntax_trees(student_class):
        for name in sorted(_attribute_names(tree, ast.Load)):
            if BACK_LINK_NAME.fullmatch(name):
                return name
    return ""


def _syntax_trees(student_class: type[Pile]) -> list[ast.Module]:
    """Return the code of the student's files that define a class and its bases, without tests."""
    modules = [sys.modules.get(base.__module__) for base in student_class.__mro__]
    files = dict.fromkeys(getattr(module, "__file__", None) for module in modules)
    return [
        parse_code(read_code(Path(file)), keeps_test_code=False)
        for file in files
        if file and is_user_code(file)
    ]


def _defines_node_class(tree: ast.Module) -> bool:
    """Return whether some code defines a class that has "Node" in its name or in a base's name."""
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    names = [name for node in classes for name in (node.name, *map(ast.unparse, node.bases))]
    return any("Node" in name for name in names)


def _uses_extra_field(tree: ast.Module) -> bool:
    """Return whether the code sets and also reads an attribute that is not in `PLAIN_FIELDS`."""
    used_names = _attribute_names(tree, ast.Store) & _attribute_names(tree, ast.Load)
    return bool(used_names - PLAIN_FIELDS)


def _attribute_names(tree: ast.Module, use: type[ast.expr_context]) -> set[str]:
    """Return the attributes that some code reads (`ast.Load`) or sets (`ast.Store`)."""
    attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    return {node.attr for node in attributes if isinstance(node.ctx, use)}
