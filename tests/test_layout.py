"""What import-linter cannot check of the layout."""

import re
from pathlib import Path

import textual.app
import textual.screen
import textual.widgets

SOURCE = Path(__file__).parents[1] / "cardtui"


def test_private_names_of_textuals_are_used_in_one_file_only():
    """A screen or widget of ours could also take one over by accident."""
    classes = [textual.app.App, textual.screen.Screen, textual.widgets.DataTable]
    classes += [textual.widgets.OptionList, textual.widgets.Input]
    theirs = {name for kind in classes for name in dir(kind()) if re.match("_[a-z]", name)}
    found = {
        (path.name, name)
        for path in (SOURCE / "tui").rglob("*.py")
        for name in re.findall(r"(?:\.|def )(_\w+)", path.read_text(encoding="utf-8"))
        if name in theirs
    }
    assert {file for file, _ in found} == {"terminal.py"}, found
