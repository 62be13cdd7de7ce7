"""What stands around the words in a teacher's file: titles, other columns and list numbers."""

import csv
import re
from contextlib import suppress
from typing import NamedTuple

from harf.alphabets.spelling import normalise
from harf.alphabets.vocabulary import Vocabulary
from harf.core.saved_text import possible_headers, table_lines

_HEADINGS = ("الكلمة", "الكلمات", "المفردات", "word", "words")
_NUMBER = re.compile(r"^[ \t]*(\d{1,4})[ \t]*[-.),;\t\N{ARABIC TATWEEL}](?=.*\w)", re.MULTILINE)
_LETTER = re.compile(r"^[ \t]*[^\W\d]\N{ARABIC TATWEEL}?[ \t]*[-.)] (?=.*\w\w)", re.MULTILINE)


class Layout(NamedTuple):
    words: str
    others: list[str]
    """The titles and cells that were passed over, so that the teacher can be told."""


def find_words(text: str, vocabulary: Vocabulary) -> Layout:
    with suppress(csv.Error):
        if table := _headed_columns(text, vocabulary):
            return table
    title, _, rest = text.strip().partition("\n")
    if rest and _is_heading(title, vocabulary):
        return Layout(_without_markers(rest), [title.strip(" \r,;")])
    return Layout(_without_markers(text), [])


def _headed_columns(text: str, vocabulary: Vocabulary) -> Layout | None:
    """Only in what a spreadsheet wrote: titles, a header, and then rows that are all as wide as it is."""
    for header, headings, delimiter in possible_headers(text):
        places = {place for place, cell in enumerate(headings) if _is_heading(cell, vocabulary)}
        if not places or sum(map(bool, headings)) < 2:
            continue
        rows = dict(table_lines(text, delimiter))
        titles = [[*filter(None, row)] for line, row in rows.items() if line < header]
        below = [row for line, row in rows.items() if line > header]
        if {len(row) for row in below} == {len(headings)} and all(len(title) == 1 for title in titles):
            cells = [(place in places, cell) for row in below for place, cell in enumerate(row)]
            others = [title for (title,) in titles] + [cell for is_word, cell in cells if not is_word]
            words = "\n".join(cell for is_word, cell in cells if is_word)
            return Layout(words, [cell for cell in others if cell and not cell.isdecimal()])
    return None


def _is_heading(cell: str, vocabulary: Vocabulary) -> bool:
    return normalise(cell, vocabulary).strip(" \r\t:,;").lower() in _HEADINGS


def _without_markers(text: str) -> str:
    """Numbers that count up are a list's own, even where the kiosk has signs for digits."""
    numbers = [int(number) for number in _NUMBER.findall(text)]
    if len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers))):
        return _NUMBER.sub("", text)
    return _LETTER.sub("", text) if len(_LETTER.findall(text)) > 1 else text
