"""Word lists as teachers paste and save them."""

import csv
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from edge.classroom.refusal import Refusal
from edge.classroom.setup import MAX_WORDS, Setup, WordList, too_many_words
from edge.saved_text import decode_text, possible_headers, table_lines
from edge.vocabulary import Vocabulary
from edge.vocabulary.spelling import Word, spell

MAX_LIST_BYTES = 256 * 2**10
MAX_LETTERS = 16
_HEADINGS = ("الكلمة", "الكلمات", "المفردات", "word", "words")
_LIST_MARKER = re.compile(
    r"^[ \t]*(?:\d+[ \t]*[-.),;\t\N{ARABIC TATWEEL}]|\w[ \t]*[-.)] )(?=.*\w)", re.MULTILINE
)
_STARTERS = Path(__file__).parent / "starter"


class Refused(NamedTuple):
    word: str
    reason: str
    """One of `edge.vocabulary.spelling.Reason`, or `too_long`."""
    character: str = ""


class ParsedList(NamedTuple):
    words: tuple[Word, ...]
    refused: tuple[Refused, ...]
    column: str | None
    """The heading of the one column that was taken from a table."""


def decode_list(content: bytes) -> str:
    text = decode_text(content)
    if text is None:
        raise _save_as_utf8("This file is not UTF-8 text", "هذا الملف ليس نصًا بترميز UTF-8")
    return text


def parse_list(text: str, vocabulary: Vocabulary) -> ParsedList:
    """Spaces and punctuation of any kind part the words. Repeats are dropped."""
    if len(text.encode(errors="replace")) > MAX_LIST_BYTES:
        raise too_many_words()
    column, text = _word_column(text)
    if len(_LIST_MARKER.findall(text)) > 1 and not any(sign.isdigit() for sign in vocabulary.signs):
        text = _LIST_MARKER.sub("", text)
    spelling = spell(text.replace("|", " "), vocabulary)
    unique = {word.written: word for word in spelling.words}.values()
    refused = [Refused(refusal.word, refusal.reason, refusal.character) for refusal in spelling.refusals]
    refused += [Refused(word.written, "too_long") for word in unique if len(word.pieces) > MAX_LETTERS]
    words = tuple(word for word in unique if len(word.pieces) <= MAX_LETTERS)
    if len(words) > MAX_WORDS:
        raise too_many_words()
    if not words and "??" in text:  # as a plain "CSV" from an English Windows has it
        raise _save_as_utf8(
            "This file has question marks for letters", "في هذا الملف علامات استفهام مكان الحروف"
        )
    return ParsedList(words, tuple(dict.fromkeys(refused)), column)


def starter_setup(vocabulary: Vocabulary) -> Setup:
    """What a new kiosk starts with: the lists that ship for this vocabulary, if any do."""
    shipped = next((path for path in _STARTERS.glob("*.json") if path.stem == vocabulary.name), None)
    lists = json.loads(shipped.read_bytes()) if shipped else {}
    return Setup(lists=tuple(WordList(name, tuple(words)) for name, words in lists.items()))


def _word_column(text: str) -> tuple[str | None, str]:
    """A sheet's title, row numbers and notes are no words to practise. Any other text is taken whole."""
    with suppress(csv.Error):
        # The widest reading first, or a title "Words" above the real header would win.
        for header, cells, delimiter in sorted(
            possible_headers(text), key=lambda found: -sum(map(bool, found[1]))
        ):
            place = next((place for place, cell in enumerate(cells) if cell in _HEADINGS), None)
            if place is None:
                continue
            below = [row for line, row in table_lines(text, delimiter) if line > header]
            if below and sum(map(bool, cells)) == 1:  # a title over words that may stand in any column
                return cells[place], "\n".join(map(" ".join, below))
            if below:
                return cells[place], "\n".join(cell for row in below for cell in row[place : place + 1])
    return None, text


def _save_as_utf8(english: str, arabic: str) -> Refusal:
    return Refusal(
        f"{english}; in Excel choose Save As, then “CSV UTF-8”, or paste the words instead.",
        f"{arabic}؛ في Excel اختر «حفظ باسم» ثم «CSV UTF-8»، أو الصق الكلمات مباشرة.",
    )
