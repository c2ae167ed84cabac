"""Turning the bytes of a file that a person saved into text."""

import codecs
import random
import subprocess
import sys

import pytest

from cardtui.core.text_files import LENIENT_ENCODINGS, decode_text

UNICODE_FORMS = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
]
WESTERN_TEXTS = [
    "",
    "é",
    "Zoë",
    "It’s",
    "“10H” – €5",
    "Åsa: AS\r\nMüller: 2C\x1a",
    '<meta charset="koi8-r"> Zoë',
    '<meta charset="windows-1252"> Zoë',
    "# coding: cp1252\nZoë",
    "# coding: utf-8\nZoë",
    "+/v8 +AGE- ~{ab~}",  # Text that looks like the escape sequences of UTF-7 and HZ.
]
OTHER_TEXTS = ["René: 9♠", "♠♥♦♣", "李明", "さくら: AS", "🐟", "Оля", "Łukasz"]


@pytest.mark.parametrize(("mark", "encoding"), UNICODE_FORMS)
def test_utf_8_and_utf_16_are_read_without_their_mark(mark, encoding):
    for text in WESTERN_TEXTS + OTHER_TEXTS:
        assert decode_text(mark + text.encode(encoding)) == text


@pytest.mark.parametrize("text", WESTERN_TEXTS)
def test_windows_1252_is_read(text):
    assert decode_text(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_is_read(encoding):
    text = "You: AS KD\n" * 100_000 + "é"
    assert decode_text(text.encode(encoding)) == text


def test_any_mixture_of_names_and_cards_is_read_in_every_encoding():
    rng = random.Random(1)
    for _ in range(500):
        count = rng.choice([1, 2, 3, 10, 300])
        separator = rng.choice([" ", "\n", "\r\n", ", "])
        western = separator.join(rng.choices(WESTERN_TEXTS, k=count))
        assert decode_text(western.encode("cp1252")) == western
        assert decode_text(western.encode("cp1252"), LENIENT_ENCODINGS) == western
        mixed = separator.join(rng.choices(WESTERN_TEXTS + OTHER_TEXTS, k=count))
        for mark, encoding in UNICODE_FORMS:
            assert decode_text(mark + mixed.encode(encoding)) == mixed
            assert decode_text(mark + mixed.encode(encoding), LENIENT_ENCODINGS) == mixed


def test_bytes_in_none_of_the_encodings_are_refused():
    with pytest.raises(UnicodeError, match="not plain text: save it as UTF-8"):
        decode_text(bytes(range(256)))


def test_the_lenient_encodings_take_any_bytes():
    assert decode_text(bytes(range(256)) + b"class Bot", LENIENT_ENCODINGS).endswith("class Bot")


def test_nothing_is_printed_or_logged():
    program = (
        "from cardtui.core.text_files import decode_text\n"
        "for data in (b'', b'A', b'Zo\\xeb', b'\\xff\\xfe', bytes(range(256))):\n"
        "    try: decode_text(data)\n"
        "    except UnicodeError: pass\n"
    )
    process = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert (process.stdout, process.stderr) == (b"", b"")
