"""Tests of the rules for the source code's layout that import-linter cannot check."""

import re
from pathlib import Path

import textual.app
import textual.screen
import textual.widgets

SOURCE = Path(__file__).parents[1] / "cardtui"
TEXTUAL_CLASSES = [
    textual.app.App,
    textual.screen.Screen,
    textual.widgets.DataTable,
    textual.widgets.OptionList,
    textual.widgets.Input,
]


def textual_private_names():
    """Return the private attribute names of the main Textual classes that cardtui extends."""
    names = set()
    for textual_class in TEXTUAL_CLASSES:
        names.update(name for name in dir(textual_class()) if re.match("_[a-z]", name))
    return names


def test_textuals_private_names_are_used_in_one_file_only():
    """Also catch a screen or widget that overrides a private name of Textual's by accident."""
    private_names = textual_private_names()
    uses = set()
    for path in (SOURCE / "tui").rglob("*.py"):
        for name in re.findall(r"(?:\.|def )(_\w+)", path.read_text(encoding="utf-8")):
            if name in private_names:
                uses.add((path.name, name))

    assert {file for file, _ in uses} == {"terminal.py"}, uses
