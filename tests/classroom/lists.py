"""Teachers' files, made for the tests, and what the kiosk reads in them."""

import io

import docx
import openpyxl

from harf.alphabets.vocabulary import load_vocabulary
from harf.classroom.wordlists import parse_list, read_layout

ARABIC = load_vocabulary("arabic")
THREE = ["قط", "نحلة", "حصان"]


def layout_of(content, vocabulary=ARABIC):
    return read_layout(content.encode() if isinstance(content, str) else content, vocabulary)


def parsed(content, vocabulary=ARABIC, **choices):
    return parse_list(layout_of(content, vocabulary), vocabulary, **choices)


def words_of(content, vocabulary=ARABIC, **choices):
    return [word.written for word in parsed(content, vocabulary, **choices).words]


def saved(book_or_document):
    file = io.BytesIO()
    book_or_document.save(file)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def document(*blocks):
    """Each block is a paragraph's text, its text and style, or a table's rows."""
    made = docx.Document()
    for block in blocks:
        if isinstance(block, list):
            table = made.add_table(0, len(block[0]))
            for row in block:
                for cell, text in zip(table.add_row().cells, row, strict=True):
                    cell.text = text
        else:
            made.add_paragraph(*((block,) if isinstance(block, str) else block))
    return made
