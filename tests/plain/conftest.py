"""The fixture with which plain mode's tests pipe lines into a command."""

import io
import re

import pytest

from cardtui.cli import run

DEAL = "You: 7C 10H JD AS\nComputer: 7S 10C JS AD 2D 3D\npond: 9C 8C"


@pytest.fixture
def plain(monkeypatch, capsys, tmp_path):
    """Return a function that runs a command with some lines of input and returns its output."""
    (tmp_path / "deal.txt").write_text(DEAL)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("cardtui.session.lobby.game_config.new_short_seed", lambda: 100)

    def run_with_input(command, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert run(command.split()) == 0
        output = capsys.readouterr().out
        assert "\x1b" not in output
        assert not re.search("[♣♦♥♠]", output)
        assert not re.search("[{}]", output), "a placeholder was not filled in"
        return output

    return run_with_input
