import pytest

from cardtui.core.engine import Result
from cardtui.core.sentences import PlayerNames
from cardtui.core.text import MAX_NAME_LENGTH, clean_name, split_graphemes
from cardtui.tui.drawing.text import fit_text, wrap_text

LETTERS = ["é", "e\u0301", "q\u0307\u0323", "मी", "👨\u200d👩\u200d👧", "👍🏽", "🇫🇷", "花"]


@pytest.mark.parametrize("letter", LETTERS, ids=ascii)
def test_a_name_is_cut_between_letters_as_people_count_them(letter):
    one = clean_name(letter)
    assert len(split_graphemes(one)) == 1
    assert clean_name(letter * 16) == one * 16
    assert clean_name(letter * 500) == one * MAX_NAME_LENGTH
    for width in range(1, 9):
        assert not fit_text(one * 9, width).rstrip("…").replace(one, "")
        assert "".join(wrap_text(one * 9, width + 1)) == one * 9


def test_a_joined_emoji_stays_joined_but_a_name_of_nothing_but_joiners_is_empty():
    assert clean_name("👩\u200d🚀") == "👩\u200d🚀"
    assert clean_name("\u200d\u200c") == ""


def test_a_letter_heaped_with_marks_cannot_make_a_name_endless():
    assert clean_name("Al" + "\u0301" * 100_000) == "A"


def test_you_has_a_capital_only_at_the_start_of_a_shared_win():
    result = Result((0, 2), (3, 1, 3), 20, "complete")
    verdicts = [PlayerNames(("Al", "Bo", "Cy"), you).describe_winner(result) for you in (0, 2)]
    assert verdicts == ["You and Cy share the win!", "Al and you share the win!"]
