"""Tests of the sentences that every front end shows for a game's events."""

import re

import pytest

import cardtui
from cardtui.core.sentences import PlayerNames
from cardtui.games.registry import VARIANTS


def narration_of(variant_name, seed):
    """Return every sentence of one game between "you" and Ana."""
    names = PlayerNames(("Ben", "Ana"), viewer_seat=0)
    narrate = VARIANTS[variant_name].game_type.narrate
    sentences = []
    for event, view in cardtui.replay(cardtui.play(variant_name, seed=seed)):
        sentences += [sentence.to_text(str) for sentence in narrate(event, view, names)]
    return sentences


def test_a_turn_is_called_a_turn_and_never_a_go():
    sentences = narration_of("books", seed=1)
    assert {"Your turn.", "Ana's turn."} <= set(sentences)
    assert not [sentence for sentence in sentences if re.search(r"\bgo\.", sentence)]


@pytest.mark.parametrize(
    "pattern",
    [
        r"Lucky! You draw the \w+ and go again\.",
        r"Lucky! Ana draws the \w+ and goes again\.",
        r"Your hand is empty\. You draw the .*",
        r"Ana's hand is empty\. Ana draws \d cards\.",
    ],
)
def test_a_special_draw_says_whose_it_is_and_why(pattern):
    sentences = [sentence for seed in range(10) for sentence in narration_of("pairs", seed)]
    assert any(re.fullmatch(pattern, sentence) for sentence in sentences)


def test_wars_score_says_that_it_counts_cards():
    assert narration_of("war", seed=1)[:2] == ["The cards are dealt.", "Cards: You 13, Ana 13."]
