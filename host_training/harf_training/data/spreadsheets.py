"""CSV as spreadsheets save it: with commas, semicolons or tabs, and with titles above the header."""

import csv
import itertools
import logging
import math
from collections.abc import Sequence
from typing import NamedTuple

from harf.core.errors import InputError
from harf.core.saved_text import decode_text, possible_headers, table_lines

_SUMMARIES = ("total", "sum", "mean", "average", "overall", "المجموع", "المتوسط")
_AS_PYTHON_WRITES = str.maketrans(",\N{ARABIC DECIMAL SEPARATOR}\N{MINUS SIGN}", "..-")

log = logging.getLogger(__name__)


class Sheet(NamedTuple):
    name: str
    columns: list[str]
    """In lower case."""
    rows: dict[int, dict[str, str]]
    """By line number, without the blank lines."""

    def number(self, line: int, column: str) -> float:
        cell = self.rows[line][column]
        try:
            value = float(cell.translate(_AS_PYTHON_WRITES).removesuffix("%")) / (100 if "%" in cell else 1)
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise InputError(
                f'Line {line} of {self.name} has "{cell}" where {column} needs a number; correct it.'
            )
        if "," in cell and any(_is_decimal(other) for other in self.rows[line].values()):
            raise InputError(
                f'Line {line} of {self.name} has "{cell}" beside numbers with a decimal point, so its comma '
                "is ambiguous; save the numbers without thousands separators."
            )
        return value


def read_sheet(content: bytes, name: str, layouts: Sequence[Sequence[str]], described: str) -> Sheet:
    """The header is the first line with all the columns of one of `layouts`; users are told `described`."""
    text = decode_text(content)
    if text is None:
        raise InputError(f'{name} is not UTF-8 text; save it as "CSV UTF-8".')
    try:
        header_line, columns, delimiter = _find_header(text, name, layouts, described)
        rows = {}
        for line, cells in table_lines(text, delimiter):
            if line <= header_line or [cell.lower() for cell in cells] == columns:  # joined files repeat it
                continue
            if any(cells[len(columns) :]):
                raise InputError(
                    f"Line {line} of {name} has more cells than the header; "
                    f'put quotes around any cell that holds "{delimiter}".'
                )
            rows[line] = dict(zip(columns, itertools.chain(cells, itertools.repeat("")), strict=False))
    except csv.Error as error:
        raise InputError(f"{name} is not a table ({error}); check its quotation marks.") from error
    _drop_summaries(rows, next(layout[0] for layout in layouts if layout[0] in columns), name)
    if not rows:
        raise InputError(f"{name} has no rows; add some below its header.")
    return Sheet(name, columns, rows)


def _find_header(
    text: str, name: str, layouts: Sequence[Sequence[str]], described: str
) -> tuple[int, list[str], str]:
    missing = list(layouts[0])
    for line, columns, delimiter in possible_headers(text):
        missing = min(missing, *([c for c in layout if c not in columns] for layout in layouts), key=len)
        if missing:
            continue
        if twice := [column for column in columns if column and columns.count(column) > 1]:
            raise InputError(f"{name} has two columns named {twice[0]}; rename or delete one.")
        return line, columns, delimiter
    raise InputError(f"{name} has no column {missing[0]}; its header must be {described}.")


def _drop_summaries(rows: dict[int, dict[str, str]], key_column: str, name: str) -> None:
    """A sign may be called "total" too, but it then has more rows than the last."""
    titles = [row[key_column].lower().rstrip(":") for row in rows.values()]
    while titles and (title := titles.pop()) in _SUMMARIES and title not in titles:
        log.warning('%s: left out line %d, "%s", as a summary.', name, rows.popitem()[0], title)


def _is_decimal(cell: str) -> bool:
    whole, _, fraction = cell.partition(".")
    return whole[-1:].isdigit() and fraction.isdigit()
