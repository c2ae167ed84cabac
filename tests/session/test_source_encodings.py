"""Running a user's Python file in each of the encodings that editors save."""

import pytest

from cardtui.classroom.source_files import MAX_SEARCHED_BYTES, normalised_code
from cardtui.session.bot_loading.user_code import LoadError, run_file

# In Shift JIS, the full stop has a byte that Windows-1252 lacks.
JAPANESE_COMMENT = "# さくら。\n".encode("shift_jis")
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16"]


@pytest.fixture
def file(tmp_path):
    """Return the path at which a test saves its Python source."""
    return tmp_path / "saved.py"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_file_runs_in_every_usual_encoding(file, encoding):
    file.write_text('# -*- coding: utf-8 -*-\nname = "Zoë’s"\n', encoding, newline="\r\n")
    assert run_file(file, "the bot").name == "Zoë’s"


def test_a_coding_line_is_obeyed(file):
    file.write_text('# coding: koi8-r\nname = "Оля"\n', "koi8-r")
    assert run_file(file, "the bot").name == "Оля"


def test_windows_1252_without_a_coding_line_is_refused_as_python_refuses_it(file):
    file.write_text('name = "Zoë"\n', "cp1252")
    with pytest.raises(LoadError, match=r"line 1: .*(utf|UTF)-8"):
        run_file(file, "the bot")


def test_a_misspelt_coding_line_is_named(file):
    file.write_text('# coding: cp1215\nname = "Оля"\n', "cp1251")
    with pytest.raises(LoadError, match="unknown encoding: cp1215"):
        run_file(file, "the bot")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_traceback_quotes_the_right_line(file, encoding):
    file.write_text('\f\ndef fail():\n    raise ValueError("Zoë")\nfail()\n', encoding)
    with pytest.raises(LoadError, match="line 3: ValueError: Zoë") as raised:
        run_file(file, "the bot")
    assert '    raise ValueError("Zoë")' in raised.value.__notes__


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_syntax_error_is_not_blamed_on_the_encoding(file, encoding):
    file.write_text('name = "Zoë"\nif name\n', encoding)
    with pytest.raises(LoadError, match="line 2: SyntaxError: expected ':'"):
        run_file(file, "the bot")


def test_a_file_that_is_not_text_is_refused_with_how_to_save_it(file):
    file.write_bytes(bytes(range(256)))
    with pytest.raises(LoadError, match="not plain text: save it as UTF-8"):
        run_file(file, "the bot")


def test_a_submission_is_searched_whatever_its_comments_are_in(file):
    file.write_bytes(JAPANESE_COMMENT + b"class Bot: pass\n")
    assert normalised_code(file) == "class Bot: pass"


def test_the_start_of_a_huge_utf_16_submission_is_searched(file):
    file.write_text("class Bot: pass\n" + "#" * MAX_SEARCHED_BYTES, "utf-16")
    assert normalised_code(file) == "class Bot: pass"
