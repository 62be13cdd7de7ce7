"""Typed, pasted or exported text as rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from harf.classroom.list_reading.cues import HEADER_LINES, role_of
from harf.classroom.list_reading.sheets import Budget, Row, too_much_text

_DELIMITERS = "\t;,|"
_TYPED_GAP = re.compile(r"\s*[،؛]\s*| {2,}")
_LONGEST_HEADER = 400
_PAIR = re.compile(r"(\w\w[^:=،؛]*?)(?:\s+[-–—]\s+|\s*[:=]\s*)([^:=،؛]*\w[^:=،؛]*)")
# What WhatsApp puts before each message that is copied or exported: its time and its sender.
_SENDER = re.compile(r"^[^\n:]{0,24}\d:\d\d[^\n\]-]{0,16}[\]-] [^\n:]{1,60}: ", re.MULTILINE)


def text_rows(text: str, budget: Budget) -> list[Row]:
    rows: list[Row] = []
    try:
        for cells in _cut(_SENDER.sub("", text)):
            budget.add(rows, cells)
    except csv.Error as error:  # its one complaint, when lenient, is of a huge cell
        raise too_much_text() from error
    return _with_pairs_cut(rows)


def _cut(text: str) -> Iterator[Row]:
    """At the delimiter that reveals a header, or else at the one in most lines."""
    lines = text.splitlines()
    top = [line[:_LONGEST_HEADER] for line in islice(filter(str.strip, lines), HEADER_LINES)]

    def headings(gap: re.Pattern[str]) -> int:
        most = max((sum(role_of(cell) is not None for cell in gap.split(line)) for line in top), default=0)
        return most if most > 1 else 0

    found, _, delimiter = max(
        (headings(re.compile(f"[{mark}]")), sum(mark in line for line in lines), mark) for mark in _DELIMITERS
    )
    if len(top) > 1 and headings(_TYPED_GAP) > found:
        return map(_TYPED_GAP.split, lines)
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _with_pairs_cut(rows: list[Row]) -> list[Row]:
    """A list of “word - meaning” or “name: word” is two columns."""
    pairs = [len(row) == 1 and len(row[0]) < _LONGEST_HEADER and _PAIR.fullmatch(row[0]) for row in rows]
    cuts = [list(pair.groups()) if pair and " - " not in pair[2] else None for pair in pairs]
    count = sum(cut is not None and role_of(cut[0]) is None for cut in cuts)
    if count < 2 or 2 * count <= sum(map(bool, rows)):
        return rows
    return [
        cut if cut and role_of(cut[0]) in (None, "word") else row for row, cut in zip(rows, cuts, strict=True)
    ]
