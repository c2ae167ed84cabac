"""Cleaning and shortening players' names, and using the names in sentences."""

import pytest

from cardtui.core.engine import Result
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import MAX_NAME_LENGTH, clean_name, split_graphemes
from cardtui.tui.drawing.text import fit_text, wrap_text

GRAPHEMES = ["é", "e\u0301", "q\u0307\u0323", "मी", "👨\u200d👩\u200d👧", "👍🏽", "🇫🇷", "花"]


@pytest.mark.parametrize("grapheme", GRAPHEMES, ids=ascii)
def test_a_name_is_cut_only_between_visible_characters(grapheme):
    cleaned = clean_name(grapheme)
    assert len(split_graphemes(cleaned)) == 1
    assert clean_name(grapheme * 16) == cleaned * 16
    assert clean_name(grapheme * 500) == cleaned * MAX_NAME_LENGTH
    for width in range(1, 9):
        assert not fit_text(cleaned * 9, width).rstrip("…").replace(cleaned, "")
        assert "".join(wrap_text(cleaned * 9, width + 1)) == cleaned * 9


def test_a_joined_emoji_stays_joined_but_a_name_of_nothing_but_joiners_is_empty():
    assert clean_name("👩\u200d🚀") == "👩\u200d🚀"
    assert clean_name("\u200d\u200c") == ""


def test_a_letter_with_a_huge_number_of_accents_is_cut_from_a_name():
    assert clean_name("Al" + "\u0301" * 100_000) == "A"


def test_you_has_a_capital_only_at_the_start_of_a_shared_win():
    result = Result((0, 2), (3, 1, 3), 20, "complete")
    names = ("Al", "Bo", "Cy")
    sentences = [PlayerNames(names, viewer_seat).describe_winner(result) for viewer_seat in (0, 2)]
    assert sentences == ["You and Cy share the win!", "Al and you share the win!"]
