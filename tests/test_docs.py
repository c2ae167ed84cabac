"""Tests that the manual's links, names and examples match the files and the code."""

import importlib
import re
from operator import attrgetter
from pathlib import Path

import pytest

import cardtui
from cardtui import Record
from cardtui.app.state import AppState
from cardtui.games.registry import VARIANT_PATHS, VARIANTS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# Matches a Markdown link that is not a web address, and captures its file and its anchor.
LOCAL_LINK = re.compile(r"\]\((?!http)([^)#]*)#?([^)]*)\)")


def first_code_block(page, language):
    """Return the text of the first code block in a given language on a page of the manual."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    text = page.read_text(encoding="utf-8")
    for file, anchor in LOCAL_LINK.findall(text):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            assert anchor in heading_anchors(target)


def heading_anchors(page):
    """Return the link anchor of each heading in a Markdown file."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]


def test_every_step_of_one_ask_names_real_code():
    text = (ROOT / "docs" / "one-ask.md").read_text(encoding="utf-8")
    steps = re.findall(r"\*\*`([\w/]+)\.py`: `([\w.]+)`", text)
    assert len(steps) == 10
    for file, dotted_name in steps:
        module = importlib.import_module(f"cardtui.{file.replace('/', '.')}")
        assert callable(attrgetter(dotted_name)(module))


def test_the_example_game_plays_and_can_be_drawn(tmp_path, monkeypatch):
    text = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
    (tmp_path / "climb").mkdir()
    for file_name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", text, re.DOTALL):
        (tmp_path / "climb" / file_name).write_text(code, encoding="utf-8")
    monkeypatch.setattr("cardtui.games.__path__", [*cardtui.games.__path__, str(tmp_path)])
    monkeypatch.setitem(VARIANT_PATHS, "climb", "cardtui.games.climb.game:CLIMB")
    monkeypatch.setattr(VARIANTS, "_loaded", {})
    variant = VARIANTS["climb"]

    record = cardtui.play("climb", seats=3, seed=1)
    assert Record.from_json(record.to_json()) == record
    for event, view in cardtui.replay(record):
        assert variant.game_type.is_valid_frame(event, view, record.rules, 3, 0)


def test_the_example_record_opens():
    assert Record.from_json(first_code_block("records.md", "json")).result.scores == (6, 0)


def test_the_example_settings_open(home):
    home.mkdir()
    (home / "settings.toml").write_text(first_code_block("playing.md", "toml"))
    app_state = AppState()
    assert app_state.data_dir.take_messages() == []
    assert list(app_state.settings.values.saved) == ["Grandma's rules"]


def test_the_linked_list_example_prints_what_it_says(capsys):
    exec(first_code_block("architecture.md", "python"), {})
    assert capsys.readouterr().out == "2 C\n1 H\n"
