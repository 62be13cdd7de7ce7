"""The class's results. They are counts for each sign, with no names and no dates."""

import csv
import io
from collections.abc import Mapping
from typing import NamedTuple

from harf.alphabets.vocabulary import Vocabulary
from harf.core.wording import locale

_COLUMNS = ("sign", "name", "tries", "missed", "share")


class Tally(NamedTuple):
    tries: int = 0
    misses: int = 0


class SignResult(NamedTuple):
    sign: str
    tries: int
    misses: int
    retired: bool
    """It was practised, and then deleted or left behind with its model."""


def class_results(tallies: Mapping[str, Tally], vocabulary: Vocabulary) -> list[SignResult]:
    """The rows of both the page and the spreadsheet."""
    return [
        SignResult(sign, *tallies.get(sign, Tally()), retired=sign not in vocabulary.signs)
        for sign in dict.fromkeys((*vocabulary.signs, *tallies))
    ]


def results_csv(tallies: Mapping[str, Tally], vocabulary: Vocabulary, language: str) -> bytes:
    """With a byte-order mark, without which Excel garbles Arabic."""
    text, words = io.StringIO(), locale(language)["results"]
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(words[column] for column in _COLUMNS)
    for sign, tries, misses, retired in class_results(tallies, vocabulary):
        name = words["retired"] if retired else vocabulary.names.get(sign, "")
        share = round(100 * misses / tries) if tries else ""
        writer.writerow((_inert(sign), _inert(name), tries, misses, share))
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, even a quoted one."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
