"""What every kind of file is read into, and how much of it there may be."""

from typing import NamedTuple

from harf.core.refusal import Refusal

MAX_CHARACTERS = 256 * 2**10
MAX_CELLS = 20_000

Row = list[str]
"""Empty for a blank line. Rows may differ in length."""


class Sheet(NamedTuple):
    name: str
    rows: list[Row]


class Budget:
    """Counts one file's text as it is read, so that reading stops at the limit."""

    def __init__(self) -> None:
        self._cells = self._characters = 0

    def add(self, rows: list[Row], cells: Row) -> None:
        """Appends the row without its padding. A run of blank rows becomes one."""
        filled = [place for place, cell in enumerate(cells) if cell and not cell.isspace()]
        row = [cell.strip() for cell in cells[: filled[-1] + 1]] if filled else []
        self._cells += len(filled)
        self._characters += len(row) + sum(map(len, row))
        if self._cells > MAX_CELLS or self._characters > MAX_CHARACTERS:
            raise too_much_text()
        if row or (rows and rows[-1]):
            rows.append(row)


def too_much_text() -> Refusal:
    return Refusal("too_much_text")
