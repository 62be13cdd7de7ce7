"""CSV as spreadsheets save it: with or without a byte-order mark, and with commas, semicolons or tabs."""

import csv
import io
import math
from collections.abc import Sequence
from typing import NamedTuple

from edge.errors import InputError


class Sheet(NamedTuple):
    name: str
    columns: list[str]
    """In lower case."""
    rows: dict[int, dict[str, str]]
    """By line number, without the blank lines."""

    def require(self, columns: Sequence[str], layout: str) -> None:
        if missing := [column for column in columns if column not in self.columns]:
            raise InputError(f"{self.name} has no column {missing[0]}; its first line must be {layout}.")
        if not self.rows:
            raise InputError(f"{self.name} has no rows; add some below its first line.")

    def number(self, line: int, column: str) -> float:
        cell = self.rows[line].get(column, "")
        try:
            value = float(cell.replace(",", "."))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise InputError(
                f'Line {line} of {self.name} has "{cell}" where {column} needs a number; correct it.'
            )
        return value


def read_sheet(content: bytes, name: str) -> Sheet:
    try:
        text = content.decode("utf-8-sig").lstrip()
        delimiter = max(",;\t", key=text.partition("\n")[0].count)
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        columns = [cell.strip().lower() for cell in next(reader, [])]
        rows = {}
        for cells in reader:
            if "".join(cells).strip():
                rows[reader.line_num] = dict(zip(columns, map(str.strip, cells), strict=False))
    except (UnicodeDecodeError, csv.Error) as error:
        raise InputError(f'{name} is not UTF-8 text; save it as "CSV UTF-8".') from error
    return Sheet(name, columns, rows)
