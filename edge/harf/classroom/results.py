"""The class's results as a spreadsheet. They are counts for each sign, with no names and no dates."""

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


def results_csv(tallies: Mapping[str, Tally], vocabulary: Vocabulary, language: str) -> bytes:
    """With a byte-order mark, without which Excel garbles Arabic."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(locale(language)["results"][column] for column in _COLUMNS)
    for sign in dict.fromkeys((*vocabulary.signs, *tallies)):
        tries, misses = tallies.get(sign, Tally())
        share = round(100 * misses / tries) if tries else ""
        writer.writerow((_inert(sign), _inert(vocabulary.names.get(sign, "")), tries, misses, share))
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, even a quoted one."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
