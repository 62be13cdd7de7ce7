"""What each column of a file holds, and which of them to take the words from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from harf.alphabets.spelling import normalise
from harf.alphabets.vocabulary import Vocabulary
from harf.classroom.list_reading import cues
from harf.classroom.list_reading.cues import role_of, words_in
from harf.classroom.list_reading.entries import is_compound, written_characters
from harf.classroom.list_reading.markers import counts_up, without_markers
from harf.classroom.list_reading.sheets import Sheet, too_much_text
from harf.classroom.list_reading.tables import find_tables

MAX_COLUMNS = 200
_WIDEST_TABLE = 30  # a wider one with no header is a list that was written across
_SAMPLED_CELLS = 200

Kind = Literal["words", "notes", "other", "likely_names", "names"]
"""`other` is numbering or another script. `names` says so in its heading, and can never be chosen."""


class Cell(NamedTuple):
    order: int
    text: str


@dataclass
class Column:
    sheet: str
    heading: str
    kind: Kind = "words"
    cells: list[Cell] = field(default_factory=list)

    @property
    def is_headed(self) -> bool:
        """Whether its heading calls it the words."""
        return role_of(self.heading) in ("word", "words", "about_words")


class Layout(NamedTuple):
    columns: list[Column]
    titles: list[str]


def find_columns(sheets: Sequence[Sheet], vocabulary: Vocabulary) -> Layout:
    columns: dict[tuple[int, int, str], Column] = {}
    titles: list[str] = []
    order = 0
    for number, sheet in enumerate(sheets):
        tables, sheet_titles = find_tables(sheet.rows)
        titles += sheet_titles
        for header, rows in tables:
            headings = [cell.removeprefix("# ") for cell in header]
            if [role_of(cell) for cell in headings if cell] == ["words"] and any(
                len(row) > len(header) for row in rows
            ):
                titles += filter(None, headings)  # “Words” stands over all the columns
                headings = []
            is_across = not headings and any(len(row) > _WIDEST_TABLE for row in rows)
            cells = (
                (0 if is_across else place, text) for row in rows for place, text in enumerate(row) if text
            )
            for place, text in cells:
                heading = "".join(headings[place : place + 1])
                order += 1
                key = (number, place, heading)
                columns.setdefault(key, Column(sheet.name, heading)).cells.append(Cell(order, text))
    if len(columns) > MAX_COLUMNS:
        raise too_much_text()
    for column in columns.values():
        column.kind = _kind(column, vocabulary, is_alone=len(columns) == 1)
    return Layout([columns[key] for key in sorted(columns, key=lambda key: key[:2])], titles)


def likeliest(columns: Sequence[Column]) -> list[int]:
    """Those that are headed as words, or else those that look most like them."""
    headed = [place for place, column in enumerate(columns) if column.is_headed]
    unnamed = {
        place: column
        for place, column in enumerate(columns)
        if not column.heading or not (headed or role_of(column.heading))
    }
    has_names = any(column.kind in ("names", "likely_names") for column in columns)
    ranks = (
        [place for place in headed if columns[place].kind == "words"],
        *(
            [place for place, column in unnamed.items() if column.kind == kind]
            for kind in (("words",) if has_names or headed else ("words", "notes", "other"))
        ),
        headed,
    )
    return next(filter(None, ranks), [])


def _kind(column: Column, vocabulary: Vocabulary, *, is_alone: bool) -> Kind:
    role = role_of(column.heading)
    if role in ("names", "person") or (not column.is_headed and role_of(column.sheet) == "names"):
        return "names"
    texts = without_markers([cell.text for cell in column.cells[:_SAMPLED_CELLS]])
    cells = [words_in(text) for text in texts]
    names = sum(cues.is_given_name(words) or cues.is_full_name(words) for words in cells)
    are_names = (names > 1 and 2 * names >= len(cells)) if is_alone else 3 * names >= len(cells)
    if are_names and not column.is_headed:
        return "likely_names"
    written = written_characters(vocabulary)
    foreign = sum(written.isdisjoint(normalise(text, vocabulary).casefold()) for text in texts)
    if 2 * foreign > len(texts):
        return "other"
    if column.is_headed:  # a heading may have slipped, when a column was moved without it
        return "words" if is_alone or not all(map(cues.is_remark, cells)) else "notes"
    is_numbering = counts_up([int(text) for text in texts if text.isdecimal() and len(text) < 5])
    if is_numbering or (len(cells) > 1 and not is_alone and all(map(cues.is_row_label, cells))):
        return "other"
    return "notes" if role == "other" or (not is_alone and _are_notes(texts, cells)) else "words"


def _are_notes(texts: Sequence[str], cells: Sequence[tuple[str, ...]]) -> bool:
    """Notes are phrases, stock remarks, or the same thing again and again."""
    counts = Counter(cells)
    notes = sum(
        cues.is_remark(words)
        or (counts[words] > 1 and 2 * len(counts) <= len(cells) and bool(words))
        or (len(words) > 1 and not is_compound(words) and not any(mark in text.strip() for mark in "،,\n"))
        for text, words in zip(texts, cells, strict=True)
    )
    return 2 * notes > len(cells) and (len(cells) > 1 or len(cells[0]) != 2 or cues.is_remark(cells[0]))
