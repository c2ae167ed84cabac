import codecs
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtui.core.contract import Deal
from cardtui.core.deal_file import LARGEST_FILE, decode_text, parse_deal, read_deal
from cardtui.core.errors import DealError
from tests.games.helpers import Table, cards

PLAIN = "10H AS\n2C KD\n"
DEAL = Deal((cards("10H AS"), cards("2C KD")))


@pytest.fixture
def read(tmp_path):
    def read(data, seats=2, pond=False):
        path = tmp_path / "deal.txt"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return read_deal(path, seats, pond)

    return read


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "You: 10H AS\nComputer: 2C KD",
        "Player 1:10H AS\nPlayer 2:2C KD",
        "Player #1: 10H AS\nPlayer #2: 2C KD",
        "Ana:\n10H AS\nBen:\n2C KD",
        "th as\n2c kd",
        "H10 SA\nC2 DK",
        "10♥ A♠\n♣2 ♦K",
        "10♡ A♤\n2♧ K♢",
        "10♥\ufe0f A♠\ufe0f\n♣\ufe0f2 ♦\ufe0fK",
        "10H,AS,,\n2C;KD\n,,,",
        "\t10H\tAS \n2C\u00a0KD",
        "['10H', 'AS']\n(\"2C\" “KD”)",
        "10H AS\r\n2C KD\r\n",
        "10H AS\r2C KD\r",
        "\n# note: 3C\n10H AS # mine\n\n2C KD#theirs",
        f"Two wars in a row\n=====\n{PLAIN}",
        f"Lesson 2: a war\n{PLAIN}",
        f"As seen in class\n{PLAIN}",
        f"sep=;\n{PLAIN}",
    ],
)
def test_every_spelling_gives_the_same_deal(read, text):
    assert read(text) == DEAL


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_every_encoding_gives_the_same_deal(read, mark, encoding):
    assert read(mark + "Zoë: “10H” AS\r\nRené: 2C KD\r\n".encode(encoding)) == DEAL


def test_a_card_without_a_suit_gets_one_that_is_not_named_anywhere(read):
    assert read("7 7\n7C 7H").hands == (cards("7D 7S"), cards("7C 7H"))


@pytest.mark.parametrize("label", ["pond:", "STOCK :", "The pond:", "pond:\n"])
def test_a_pond_line_stacks_the_pond(read, label):
    assert read(f"{PLAIN}{label} 3C 4C", pond=True) == Deal(DEAL.hands, cards("3C 4C"))


def test_unlisted_cards_are_shuffled_in_below_the_stacked_pond():
    first, second = (Table("books", "2C / 3C / pond: 4C 5C", seed=s).deal for s in (1, 2))
    assert first.pond[:2] == second.pond[:2] == cards("4C 5C")
    assert first.pond != second.pond
    assert len(set(first.cards)) == 52


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ("AH\n\nKS 1H", "line 3: '1H' is no card"),
        ("AH XX\nKS", "line 1: 'XX' is no card"),
        ("Jack Queen\nKS", "line 1: 'Jack' is no card.*1 hand for 2 seats"),
        ("10 ♥ A ♠\nK ♠ 3 ♠", "line 2: '♠' is no card"),
        ("AH\nKS\nthe end", "line 3: 'the' is no card"),
        ("AH 2C\nKS ah", "line 2: 'ah' is listed twice"),
        ("7 7 7\n7 7", "line 2: '7' makes a fifth seven"),
        ("7\n7C 7D 7H 7S", "fifth seven"),
        ("AH", "1 hand for 2 seats"),
        ("", "0 hands for 2 seats"),
        ("AH\nKS\nQS", "line 3: it has 3 hands for 2 seats"),
        ("You: AH Computer: KS", "line 1: it has two colons"),
        ("AH\nKS\npond: 2C", "line 3: War has no pond"),
        ("You:\nComputer: KS", "line 1: that hand is empty"),
        (PLAIN.encode("utf-16-le"), "save it as UTF-8"),
        pytest.param(PLAIN.ljust(LARGEST_FILE + 1), "over 64 KiB", id="too large"),
    ],
)
def test_a_bad_deal_is_refused_with_its_file_line_and_word(read, data, why):
    with pytest.raises(DealError, match=f"deal.txt: .*{why}"):
        read(data)


def test_a_file_of_exactly_64_kib_is_read(read):
    assert read(PLAIN.ljust(LARGEST_FILE)) == DEAL


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_a_path_that_is_no_file_is_refused(tmp_path, name):
    with pytest.raises(DealError, match="check the path"):
        read_deal(tmp_path / name, 2, pond=False)


PIECES = [
    *"AaTt1027HhS♠\ufe0f ,:#[\n\n\n\r\x1bß",
    "pond:",
    "You:",
    " AH ",
    " 7 ",
    " K\n",
    "Ann #1:",
]
typed = st.lists(st.sampled_from(PIECES), max_size=25).map(lambda parts: "".join(parts).encode())


@settings(max_examples=500)
@given(typed | st.binary(), st.integers(2, 3), st.booleans())
def test_any_bytes_give_a_sound_deal_or_a_deal_error(data, seats, pond):
    with suppress(DealError):
        deal = parse_deal(decode_text(data), seats, pond)
        assert len(deal.hands) == seats
        assert len(set(deal.cards)) == len(deal.cards)
