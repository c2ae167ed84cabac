"""A CSV file of marks opens in a spreadsheet with its names and numbers unchanged."""

import codecs

import pytest

from cardtui.classroom.spreadsheet import write_sheet
from tests.classroom.helpers import read_sheet


def write_and_read(tmp_path, *cells):
    """Write cells to a CSV file of one column, and return the text read back from each cell."""
    write_sheet(str(tmp_path / "marks.csv"), ["cell"], [[cell] for cell in cells])
    return [row["cell"] for row in read_sheet(tmp_path / "marks.csv")]


@pytest.mark.parametrize("name", ["007", "3-4", "+x", "-x", "@x", "=x", "\t=x", "True", "Mar 5"])
def test_a_name_that_a_spreadsheet_would_change_is_marked_as_text(tmp_path, name):
    assert write_and_read(tmp_path, name, f"Zoë {name}") == [f"'{name}", f"Zoë {name}"]


def test_no_formula_follows_a_semicolon(tmp_path):
    assert write_and_read(tmp_path, "a;=1+1") == ["a; =1+1"]


def test_numbers_paths_and_commas_are_kept_and_excel_is_told_the_encoding(tmp_path):
    cells = [-0.5, "/a/b.py", "../b.py", 'Núñez, "Jo"']
    assert write_and_read(tmp_path, *cells) == list(map(str, cells))
    assert (tmp_path / "marks.csv").read_bytes().startswith(codecs.BOM_UTF8)
