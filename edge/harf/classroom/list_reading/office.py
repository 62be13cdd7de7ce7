"""Excel and Word files. Their libraries load on first use, since most days the kiosk needs neither."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from harf.classroom.list_reading.sheets import MAX_CELLS, Budget, Row, Sheet, too_much_text
from harf.classroom.list_reading.text import text_rows
from harf.core.refusal import Refusal

MAX_UNPACKED_BYTES = 8 * 2**20
"""Of XML. Pictures are never unpacked."""
MAX_PARTS = 2000
MAX_TAGS = 400_000
"""Parsing takes time by the tag. A sheet or a document can hold a million empty ones."""
_MOST_PLACES = 3 * 2**20  # cells that are looked at, blank ones too; a sheet has 2**20 rows
_WIDEST_WORD_TABLE = 63
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_GAPS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n"}


def read_office_file(content: bytes) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            folders = {name.partition("/")[0] for name in archive.namelist()}
            if not folders & {"xl", "word"}:
                raise Refusal("unknown_list_format")
            text_parts = _text_parts(archive)
        return (_workbook if "xl" in folders else _document)(text_parts, Budget())
    except Refusal:
        raise
    except Exception as error:  # on a damaged file, these libraries raise nearly anything
        raise Refusal("damaged_list") from error


def _text_parts(archive: zipfile.ZipFile) -> io.BytesIO:
    """A copy with only the XML in it, each part no longer than it claims to be."""
    parts = archive.infolist()
    sizes = [part.file_size if part.filename.endswith((".xml", ".rels")) else 0 for part in parts]
    if len(parts) > MAX_PARTS or sum(sizes) > MAX_UNPACKED_BYTES:
        raise Refusal("unpacks_too_large", megabytes=MAX_UNPACKED_BYTES >> 20)
    copy, tags = io.BytesIO(), 0
    with zipfile.ZipFile(copy, "w") as copied:
        for part, size in zip(parts, sizes, strict=True):
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("zipfile cannot bound the other methods, and Office uses none")
            with archive.open(part) as file:
                xml = file.read(size)
            tags += xml.count(b"<")
            if tags > MAX_TAGS:
                raise too_much_text()
            copied.writestr(part.filename, xml)
    return copy


def _workbook(file: io.BytesIO, budget: Budget) -> list[Sheet]:
    import openpyxl

    warnings.filterwarnings("ignore", module="openpyxl")  # of styles and charts that it would not save
    sheets, places = [], 0
    with closing(openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)) as workbook:
        for sheet in workbook.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # some programs state a wrong size
            rows: list[Row] = []
            for values in sheet.values:
                places += len(values) + 1
                if places > _MOST_PLACES:
                    raise too_much_text()
                if values or (rows and rows[-1]):
                    budget.add(rows, [_as_text(value) for value in values])
            sheets.append(Sheet(sheet.title, rows))
    return sheets


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).replace("_x000D_", "\n")


def _document(file: io.BytesIO, budget: Budget) -> list[Sheet]:
    """Each table is a sheet, named by the line above it, and so is all the text outside tables."""
    import docx

    document = docx.Document(file)
    body = document.element.body
    for repeat in list(body.iter(_FALLBACK)):  # each text box is stored twice
        repeat.clear()
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    tables: list[Sheet] = []
    lines: list[tuple[str, str]] = []
    above = ""
    blocks = list(body.iter(f"{_W}p", f"{_W}tbl"))
    if len(blocks) > MAX_CELLS:
        raise too_much_text()
    for block in blocks:
        if block.tag == f"{_W}tbl":
            tables.append(Sheet(above, _table_rows(block, budget)))
            above = ""
        elif next(block.iterancestors(f"{_W}tbl"), None) is None:
            is_item = block.find(f"{_W}pPr/{_W}numPr") is not None
            style = styles.get(block.style, "")
            lines.append((_paragraph_text(block), "list" if is_item and "heading" not in style else style))
            above = lines[-1][0] or above
    return [Sheet("", text_rows("\n".join(_as_typed(lines, has_tables=bool(tables))), budget)), *tables]


def _as_typed(lines: list[tuple[str, str]], *, has_tables: bool) -> Iterator[str]:
    """Headings and list items are marked as they would be in plain text."""
    is_heading = [style.startswith(("heading", "title", "subtitle", "caption")) for _, style in lines]
    # Some teachers make every word a heading, to have it large.
    are_titles = has_tables or 2 * sum(is_heading) <= sum(bool(text) for text, _ in lines)
    for (text, style), heading in zip(lines, is_heading, strict=True):
        mark = "# " if heading and are_titles else "• " if style.startswith("list") else ""
        yield text and mark + text


def _table_rows(table: Any, budget: Budget) -> list[Row]:
    rows: list[Row] = []
    for row in table.tr_lst:
        cells = [""] * min(row.grid_before, _WIDEST_WORD_TABLE)
        for cell in row.tc_lst:
            own = (each for each in cell.iter(f"{_W}p") if next(each.iterancestors(cell.tag)) is cell)
            cells.append("\n".join(map(_paragraph_text, own)))
            cells += [""] * min(cell.grid_span - 1, _WIDEST_WORD_TABLE)
        budget.add(rows, cells)
    return rows


def _paragraph_text(paragraph: Any) -> str:
    """With tracked insertions and form fields, which python-docx's own `text` leaves out."""
    pieces = (
        _GAPS.get(piece.tag) or piece.text or ""
        for piece in paragraph.iter(f"{_W}t", *_GAPS)
        if piece.getparent().tag == f"{_W}r" and next(piece.iterancestors(paragraph.tag)) is paragraph
    )
    return "".join(pieces).strip()
