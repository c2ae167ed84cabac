"""Reading deal files: every layout, spelling and encoding, and the message for each mistake."""

import codecs
from contextlib import suppress
from itertools import zip_longest
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtui.core.cards import DECK
from cardtui.core.engine import Deal
from cardtui.core.errors import DealError
from cardtui.core.sentences import card_name, card_symbol
from cardtui.games.deal_file import MAX_FILE_BYTES, parse_deal, read_deal
from tests.games.helpers import StartedGame, cards

PLAIN = "10H AS\n2C KD\n"
DEAL = Deal((cards("10H AS"), cards("2C KD")))
TITLES = ["Ace of spades", "Jack and Queen", "Lesson 1", "Game 14", "Hands:", "seed = 7", "12"]
TITLES += ["Two wars", "You vs Computer", "Easy, short", "Deck: standard", "Example: ace high"]
TITLES += ["Hand 1", "Player,Hand", "Computer: expert", "Seat order: you, computer"]


@pytest.fixture
def read(tmp_path):
    """Return a function that saves text or bytes as a deal file, and reads the deal from it."""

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
        *(f"{title}\n{PLAIN}" for title in TITLES),
        *(f"{title}\nYou: 10H AS\nComputer: 2C KD" for title in TITLES),
        "Computer: 2C KD\nYou: 10H AS",
        "Computer's hand: 2C KD\nAna: 10H AS",
        "Player 2: 2C KD\nPlayer 1: 10H AS",
        "Seat 1: 2C KD\nSeat 0: 10H AS",
        "You: 10H AS\nPlayer 1: 2C KD",
        "You: 10H AS (2)\nComputer: [2] 2C KD",
        "You (2 cards): 10H AS\nComputer: 2C KD, 2 cards",
        "you = ['10H', 'AS']\ncomputer = ['2C', 'KD']",
        "b = [\n  '10H',\n  'AS',\n]\na = [\n  '2C',\n  'KD',\n]",
        "You,10H,AS\nComputer,2C,KD",
        "Player,Card 1,Card 2\nAna,10H,AS\nBen,2C,KD",
        "Card 1,Card 2\n10H,AS\n2C,KD",
        "Player 1 10H AS\nPlayer 2 2C KD",
        "Player 1\n10H\nAS\nPlayer 2\n2C\nKD",
        "seat,card\nYou,10H\nComputer,2C\nYou,AS\nComputer,KD",
        "Computer;You\n2C;10H\nKD;AS",
        "Card,You,Computer\n1,10H,2C\n2,AS,KD",
        "| You | Computer |\n|---|---|\n| 10H | 2C |\n| AS | KD |",
        "You  Computer\n10H  2C\nAS   KD",
        "1. 10H AS\n2. 2C KD",
        "You: 10H\n     AS\nComputer: 2C\nKD",
        "10H,\nAS\n2C,\nKD",
        "10H\nAS\n\n2C\nKD",
        "Ten of Hearts and the ACE of SPADES\n2 ♣, a king of diamonds.",
        "Computer has: 2C KD\nYou have: 10H AS",
        "Computer gets 2C KD\nYou get 10H AS",
        "Player 2 (computer): 2C KD\nPlayer 1 (you): 10H AS",
        "Your opponent (2): 2C KD\nStudent: 10H AS",
        "**You:** 10H AS\n**Computer:** 2C KD",
        "You:  Computer:\n10H  2C\nAS  KD",
        "#,You,Computer\n1,10H,2C\n2,AS,KD",
        "|You|Computer|\n|10H|2C|\n||KD|\n|AS||",
        "Double War, Easy\n10H,AS\n2C,KD",
        "a 10 of hearts and the ace of spades\na 2C, a KD",
        "10H 14S\n2C 13D",
        "10 H 1 S\n2 clubs 13D",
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


def test_utf_8_is_never_taken_for_another_encoding(read):
    assert read("René: 8H\nBen: 9♠\n").hands == (cards("8H"), cards("9S"))


def test_a_label_may_be_the_name_of_whoever_has_the_seat():
    deal = parse_deal("Heron: 2C\nana: 3C\nBen's hand: 4C", 3, True, ["Ben", "Ana", "Heron"])
    assert deal.hands == (cards("4C"), cards("3C"), cards("2C"))


def test_a_column_for_each_player_is_read_by_columns_even_when_it_is_square(read):
    sheet = "North,East,South,West\n7C,2C,KC,9C\n7D,3D,KD,8D\nAH,4H,QH,6H\nAS,5S,JS,TS\n"
    assert read(sheet, seats=4, pond=True).hands[0] == cards("7C 7D AH AS")


def test_a_card_without_a_suit_gets_one_that_is_not_named_anywhere(read):
    assert read("7 7\n7C 7H").hands == (cards("7D 7S"), cards("7C 7H"))


@pytest.mark.parametrize(
    "label", ["pond:", "STOCK :", "The pond:", "pond:\n", "Deck:", "Center pile:", "Ocean:"]
)
def test_a_pond_line_stacks_the_pond(read, label):
    assert read(f"{PLAIN}{label} 3C 4C", pond=True) == Deal(DEAL.hands, cards("3C 4C"))


def test_unlisted_cards_are_shuffled_in_below_the_stacked_pond():
    first = StartedGame("books", "2C / 3C / pond: 4C 5C", seed=1).deal
    second = StartedGame("books", "2C / 3C / pond: 4C 5C", seed=2).deal
    assert first.pond[:2] == second.pond[:2] == cards("4C 5C")
    assert first.pond != second.pond
    assert len(set(first.cards)) == 52


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("AH\n\nKS 15H", "line 3: '15H' is no card"),
        ("AH XX\nKS", "line 1: 'XX' is no card"),
        ("Jak Queen\nKS", "line 1: 'Jak' is no card"),
        ("8X 3Y\n9X 2Y", "line 1: '8X' is no card"),
        ("8X,3S\n9S,2H", "line 1: '8X' is no card"),
        ("Ana,3S\n9S,2H", "line 1: 'Ana' is no card"),
        ("♥ 10 ♠ A\n♠ K ♠ 3", "line 1: '♥' is no card"),
        ("seven of harts\nking", "line 1: 'seven of harts' has no suit"),
        ("two kings\nqueen", "line 1: 'kings' is no card"),
        ("AH AH\nKS XX", "line 1: 'AH' is listed twice"),
        ("pond: 2C\nAH\nKS XX", "line 1: this game has no pond"),
        ("You: 8H 3S (5)\nComputer: 9S", r"line 1: '\(5\)' could be a card or a count"),
        ("A King\n2C 3C\n", "line 1: 'A king' could be one card, or an ace and king"),
        ("Ana,Ben\n8H,3S\n9S,2H", "line 1: .*by columns or, under a title, by rows"),
        ("ana,ben\n8H,3S\n9S,2H", "line 1: .*by columns or, under a title, by rows"),
        ("8H - 3S\n8S - 5H", "line 1: '-' is no card"),
        ("You: two 7s\nComputer: 9S", "line 1: 'two 7s' could be two cards or a count"),
        ("Round,You,Computer\nRound 1,8H,8S\nRound 2,3S,5H", "line 2: 'Round' is no card"),
        ("8H 3S You: KH\nComputer: 9S", "line 1: it has cards before its label"),
        ("1,8H,3S\n2,9S,2H", "line 1: '1' could be an ace or number the hand"),
        ("Deck: 8H 3S 9S 2H", "line 1: .*a card each in turn, or a hand at a time"),
        ("You: 8H\nComputer: 9S\n\n2H 3H", "line 4: it could go on from line 2 or be a pile"),
        ("You: 8H\nMe: 9S", "line 2: 'me' and 'you' are the same seat"),
        ("You,Otter,Computer\n8H,3S,4S\n9S,2H,5S", "line 1: it has 3 hands for 2 seats"),
        ("North,East,South\n8H,3S,4S\n9S,2H,5S", "line 1: it has 3 hands for 2 seats"),
        ("North,South\n8H,3S,4S", "line 2: its cards do not line up"),
        ("jack queen\nking two\nace three", "line 3: it has 3 hands"),
        ("14 13\n12 11\n9 8", "line 3: it has 3 hands"),
        ("8H,9S\n3S,2H\nKH,4S", "line 3: .*names over columns"),
        ("AH\nKS\nthe end", "line 3: 'end' is no card"),
        ("AH 2C\nKS ah", "line 2: 'ah' is listed twice"),
        ("7 7 7\n7 7", "line 2: '7' makes a fifth seven"),
        ("7\n7C 7D 7H 7S", "fifth seven"),
        ("AH", "1 hand for 2 seats"),
        ("", "0 hands for 2 seats"),
        ("AH\nKS\nQS", "line 3: it has 3 hands for 2 seats"),
        ("You: AH Computer: KS", "line 1: it has two labels"),
        ("AH\nKS\npond: 2C", "line 3: this game has no pond"),
        ("You:\nComputer: KS", "line 1: that hand is empty"),
        (PLAIN.encode("utf-16-le"), "save it as UTF-8"),
        pytest.param(PLAIN.ljust(MAX_FILE_BYTES + 1), "over 64 KiB", id="too large"),
    ],
)
def test_a_bad_deal_is_refused_with_its_file_line_and_word(read, data, message):
    with pytest.raises(DealError, match=f"deal.txt: .*{message}"):
        read(data)


def test_a_file_of_exactly_64_kib_is_read(read):
    assert read(PLAIN.ljust(MAX_FILE_BYTES)) == DEAL


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_a_path_that_is_no_file_is_refused(tmp_path, name):
    with pytest.raises(DealError, match="check the path"):
        read_deal(tmp_path / name, 2, has_pond=False)


# Fragments of text from which to build random deal files, most of them invalid.
PIECES = [
    *"AaTt1027HhS♠\ufe0f ,:#[\n\n\n\r\x1bß",
    "pond:",
    "You:",
    " AH ",
    " 7 ",
    " K\n",
    *["Computer", " of ", "hearts", "king ", "(2)", "=", "14", "Player 2", ";", "\t", '"', "|"],
    "Ann #1:",
]
piece_lists = st.lists(st.sampled_from(PIECES), max_size=25)
random_files = piece_lists.map(lambda pieces: "".join(pieces).encode())


@settings(max_examples=250)
@given(random_files | st.binary(), st.integers(2, 3), st.booleans())
def test_any_bytes_give_a_valid_deal_or_a_deal_error(read, data, seats, pond):
    with suppress(DealError):
        deal = read(data, seats, pond)
        assert len(deal.hands) == seats
        assert len(set(deal.cards)) == len(deal.cards)


# Functions that each write a card in one of the ways that a deal file accepts.
SPELLINGS = [
    str,
    card_symbol,
    card_name,
    lambda card: card_name(card).title(),
    lambda card: f"{card.suit}{card.rank.label}".lower(),
    lambda card: f"{card.rank.label} {card.suit.symbol}",
    lambda card: f"{card.rank.value}{card.suit}",
    lambda card: f"{1 if card.rank == 14 else card.rank.value} of {card.suit.name}",
]
# Functions that each turn a list of (label, card texts) pairs into the lines of a deal file.
LAYOUTS = {
    "lines": lambda piles: (
        [", ".join(card_texts) for label, card_texts in piles if label != "Deck"]
        + [f"pond: {' '.join(card_texts)}" for label, card_texts in piles if label == "Deck"]
    ),
    "labels": lambda piles: [
        f"{label}: {' '.join(card_texts)}" for label, card_texts in piles[::-1]
    ],
    "assigned": lambda piles: [f"{label} = {card_texts}" for label, card_texts in piles],
    "blocks": lambda piles: [
        line for label, card_texts in piles for line in (f"{label}:", *card_texts, "")
    ],
    "wrapped": lambda piles: [
        f"{label}: {card_texts[0]}\n  {'; '.join(card_texts[1:])}" for label, card_texts in piles
    ],
    "rows": lambda piles: [",".join([label, *card_texts]) for label, card_texts in piles],
    "columns": lambda piles: [
        "\t".join(row)
        for row in zip_longest(*([label, *card_texts] for label, card_texts in piles), fillvalue="")
    ],
}


@settings(max_examples=250)
@given(st.integers(0, 2**32).map(Random), st.sampled_from(SPELLINGS), st.sampled_from([*LAYOUTS]))
def test_any_deal_reads_back_from_any_spelling_in_any_layout(read, rng, spell, layout):
    deck = iter(rng.sample(DECK, len(DECK)))
    seats = rng.randint(2, 6)
    *hands, pond = (tuple(next(deck) for _ in range(rng.randint(1, 7))) for _ in range(seats + 1))
    deal = Deal(tuple(hands), rng.choice([pond, ()]))

    piles = [(f"Player {seat}", hand) for seat, hand in enumerate(deal.hands, start=1)]
    if deal.pond:
        piles.append(("Deck", deal.pond))
    lines = LAYOUTS[layout]([(label, [*map(spell, pile)]) for label, pile in piles])
    newline = rng.choice(["\n", "\r\n"])
    title_lines = rng.choice([[], ["A lesson for Monday"]])
    text = newline.join([*title_lines, *lines])

    encoding = rng.choice(["utf-8", "utf-16"])
    assert read(text.encode(encoding), seats, pond=True) == deal, text
