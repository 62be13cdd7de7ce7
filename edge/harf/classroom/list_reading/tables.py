"""Parts a sheet into its tables, each with its header, and the titles around them."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from harf.classroom.list_reading import cues
from harf.classroom.list_reading.cues import HEADER_LINES, role_of, words_in
from harf.classroom.list_reading.markers import is_item
from harf.classroom.list_reading.sheets import Row

_WORDS = ("word", "words", "about_words")
_MOST_BARE_TITLES = 3


class Table(NamedTuple):
    header: Row
    """Empty where there is none."""
    rows: list[Row]


def find_tables(sheet: list[Row]) -> tuple[list[Table], list[str]]:
    """The tables, with each title's cell left empty, and those titles."""
    rows = _upright([[cell if any(map(str.isalnum, cell)) else "" for cell in row] for row in sheet])
    tables, titles = [Table([], [])], []
    filled = 0
    for number, row in enumerate(rows):
        if _is_field_row(row):
            titles += _cells(row)
        elif _is_header(row, tables[-1].header, above=filled, below=rows[number + 1 : number + HEADER_LINES]):
            if len(tables) == 1 and filled <= HEADER_LINES and {*map(role_of, row)} & {"word", "words"}:
                titles += [cell for earlier in tables[0].rows for cell in _cells(earlier)]
                tables[0].rows.clear()
            tables.append(Table(row, []))
        else:
            is_title = [bool(cell) and cues.is_title(cell) for cell in row]
            titles += [cell for cell, title in zip(row, is_title, strict=True) if title]
            tables[-1].rows.append(["" if title else cell for cell, title in zip(row, is_title, strict=True)])
            filled += any(tables[-1].rows[-1])
    titles += _take_bare_titles(tables[0].rows)
    tables[0] = _with_unknown_header(tables[0].rows)
    return tables, [title.removeprefix("# ") for title in titles]


def _cells(row: Row) -> list[str]:
    return [cell for cell in row if cell]


def _upright(rows: list[Row]) -> list[Row]:
    """Some lists run across the sheet, with their headings down its side."""
    filled = [row for row in rows if any(row)]
    if len(filled) > HEADER_LINES or (len(filled) == 1 and all(map(role_of, _cells(filled[0])))):
        return rows
    starts = [role_of(_cells(row)[0]) for row in filled]
    word_rows = [_cells(row) for row, role in zip(filled, starts, strict=True) if role in ("word", "words")]
    is_sideways = sum(map(bool, starts)) > 1 and any(
        len(cells) > 2 and not any(map(role_of, cells[1:])) for cells in word_rows
    )
    if len(filled) == 1 and not starts[0] and not cues.is_title(_cells(filled[0])[0]):
        return [["، ".join(_cells(filled[0]))]]
    if is_sideways or len(filled) == 1:
        return [list(column) for column in zip_longest(*filled, fillvalue="")]
    return rows


def _is_field_row(row: Row) -> bool:
    """As “Name: Sara”, in one cell or two."""
    first, *rest = _cells(row) or [""]
    is_named = bool(rest) and cues.is_given_name(words_in(rest[0])) and role_of(first) in ("names", "person")
    return (is_named or cues.is_field(first)) and not any(role_of(cell) in _WORDS for cell in rest)


def _is_header(row: Row, present: Row, *, above: int, below: list[Row]) -> bool:
    """`above` counts the rows of words so far. A heading may also be just a word in the list."""
    roles = {place: role for place, cell in enumerate(row) if cell and (role := role_of(cell))}
    if not roles:
        return False
    width, kinds = len(_cells(row)), set(roles.values())
    if len(roles) > 1 and (len(roles) == width or kinds & {*_WORDS, "names"}):
        return True
    if "names" in kinds:
        return not above or width > 1 or len(words_in(_cells(row)[0])) > 1 or cues.is_title(_cells(row)[0])
    if not above and width == 1 and (cues.heads_notes(_cells(row)[0]) or (kinds == {"word"} and not below)):
        return True
    if not kinds & {"word", "words"}:
        return "about_words" in kinds and len(_cells(present)) == 1 and role_of(_cells(present)[0]) == "names"
    under = sum(any(later[place : place + 1] > [""] for place in roles) for later in below)
    is_near_top = above < under and (above <= _MOST_BARE_TITLES or width > 1)
    return is_near_top or bool(present and under)


def _take_bare_titles(rows: list[Row]) -> Iterator[str]:
    """Empties the lines that only their place or their shape shows to be titles."""
    filled = [number for number, row in enumerate(rows) if any(row)]
    if len(filled) < 3:
        return
    cells = [_cells(rows[number]) for number in filled]
    items = sum(is_item(row[0]) for row in cells)
    are_items = items > 1 and 2 * items >= len(filled)
    are_wide = 2 * sum(len(row) > 1 for row in cells) > len(filled)
    are_single = 2 * sum(" " not in row[0] for row in cells) > len(filled)
    are_spaced = filled[-1] - filled[0] >= 2 * (len(filled) - 1)
    is_top = True
    for number, (first, *others) in zip(filled, cells, strict=True):
        words = words_in(first)
        is_apart = not are_spaced and not any(map(any, rows[number + 1 : number + 2]))
        is_phrase = len(words) > 1 and not any(mark in first for mark in "،,:")
        stands_out = are_wide or (are_single and (is_apart or len(words) > 2))
        is_top = is_top and not others and not is_item(first)
        opens_group = is_top or (not others and not are_spaced and not any(rows[number - 1]))
        is_title = (
            (is_top and is_phrase and stands_out)
            or (opens_group and cues.is_topic(first))
            or (are_items and not is_item(first) and not others and (is_top or is_phrase))
        )
        is_top = is_top and is_title
        if is_title:
            rows[number] = []
            yield first


def _with_unknown_header(rows: list[Row]) -> Table:
    """Headings tend to have the article, and the words under them not."""
    filled = [row for row in rows if any(row)]
    if len(filled) < 3 or len(_cells(filled[0])) < 2:
        return Table([], rows)
    header, *under = (
        [any(map(cues.is_definite, words_in(cell))) for cell in _cells(row)] for row in filled[:HEADER_LINES]
    )
    if all(header) and 3 * sum(map(sum, under)) < sum(map(len, under)):
        return Table(filled[0], filled[1:])
    return Table([], rows)
