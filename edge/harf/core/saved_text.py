"""Text files and tables as Excel and Notepad save them."""

import csv
import io
import itertools
import json
import re
from collections.abc import Iterator

_DELIMITERS = ",;\t|"
_MOST_TITLE_LINES = 20
_BINARY = re.compile(r"[\x00-\x08]")
_EXCEL_SEPARATOR_LINE = re.compile(r"\Asep=.[ \t]*(?=[\r\n])")


def decode_text(content: bytes) -> str | None:
    """None unless it is Unicode: the Arabic code pages differ in half their letters, and none is marked."""
    try:
        text = content.decode(json.detect_encoding(content))  # by its byte-order mark, or else UTF-8
    except UnicodeDecodeError:
        return None
    return None if _BINARY.search(text) else _EXCEL_SEPARATOR_LINE.sub("", text)


def table_lines(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The lines that are not blank, by number. A line break within a cell becomes a space."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    for cells in reader:
        if any(tidy := [" ".join(cell.strip().splitlines()) for cell in cells]):
            yield reader.line_num, tidy


def possible_headers(text: str) -> Iterator[tuple[int, list[str], str]]:
    """Each of the first lines, cut at each delimiter: its number, its cells in lower case, the delimiter."""
    for delimiter in _DELIMITERS:
        for line, cells in itertools.islice(table_lines(text, delimiter), _MOST_TITLE_LINES + 1):
            yield line, [cell.lower() for cell in cells], delimiter
