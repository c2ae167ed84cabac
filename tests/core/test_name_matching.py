"""A name is matched in one way, however it was typed."""

import pytest

from cardtui.core.names import is_same_name, match_name, unique_name


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Leo 🦖", "leo"),
        ("🦖Leo", "LEO."),
        ("D\u2019Arcy", "d'arcy"),
        ("Zoe\u0308", "Zo\u00eb"),
        ("\uff2c\uff45\uff4f", "Leo"),
        ("Mary\u00a0Ann", "mary ann"),
        ("\u2764\ufe0f", "\u2764"),
    ],
)
def test_capitals_spaces_punctuation_and_emoji_make_no_difference(name, typed):
    assert is_same_name(name, typed)


@pytest.mark.parametrize(("name", "other"), [("Thúy", "Thủy"), ("🦖", "🦄"), ("Ann", "Ann 2")])
def test_accents_numbers_and_a_lone_emoji_tell_names_apart(name, other):
    assert not is_same_name(name, other)


@pytest.mark.parametrize(
    ("typed", "indexes"), [("leo", [1]), ("Leo 🦖", [0]), ("jose", [2]), ("Le", []), ("", [])]
)
def test_the_closest_spelling_is_the_one_that_is_meant(typed, indexes):
    assert match_name(typed, ["Leo 🦖", "Leo", "José"]) == indexes


def test_a_namesake_gets_the_first_free_number_within_the_length_limit():
    assert unique_name("Ann", ["ann!", "Ann 2"]) == "Ann 3"
    assert unique_name("A" * 20, ["A" * 20]) == "A" * 18 + " 2"
