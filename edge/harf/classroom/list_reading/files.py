"""Tells a file's format by its content, since a phone's file names cannot be trusted."""

import re

from harf.classroom.list_reading.office import read_office_file
from harf.classroom.list_reading.pdf_order import in_reading_order
from harf.classroom.list_reading.sheets import MAX_CHARACTERS, Budget, Sheet, too_much_text
from harf.classroom.list_reading.text import text_rows
from harf.core.refusal import Refusal
from harf.core.saved_text import decode_text

MAX_FILE_BYTES = 16 * 2**20
"""A worksheet's pictures take most of it."""

_OLD_OR_LOCKED_OFFICE = b"\xd0\xcf\x11\xe0"
_MARKUP = re.compile(rb"\s*(?:\{\\rtf|<\?xml|<!doctype|<html)", re.IGNORECASE)
_NOT_TEXT = re.compile(rb"[\x00-\x08]")
# What another code page, or broken UTF-8, looks like when it is read as Windows Arabic.
_GARBLED = re.compile("[ء-ي][¡-ª¯-¶¸-º¼-¾à-ö÷-ÿ†‡ˆ‚„]|[à-öø-ÿ][ء-ي]|[ØÙطظ][£-®…„]")


def read_sheets(content: bytes) -> list[Sheet]:
    if content.startswith(b"PK\x03\x04"):
        sheets = read_office_file(content)
    elif content.startswith(_OLD_OR_LOCKED_OFFICE):
        raise Refusal("old_office_file")
    elif content.startswith(b"%PDF") or _MARKUP.match(content):
        raise Refusal("unknown_list_format")
    else:
        sheets = [Sheet("", text_rows(decode_list(content), Budget()))]
    return in_reading_order(sheets)


def decode_list(content: bytes) -> str:
    """Unicode, or else the code page in which an Arabic Windows saves a plain “CSV”."""
    text = decode_text(content)
    if text is None and _NOT_TEXT.search(content):
        raise Refusal("unknown_list_format")
    is_windows_arabic = text is None
    text = content.decode("cp1256") if text is None else text
    if len(text) > MAX_CHARACTERS:
        raise too_much_text()
    if is_windows_arabic and _GARBLED.search(text):
        raise Refusal("not_utf8")
    if "???" in text and text.isascii():  # as an English Windows saves Arabic in a plain “CSV”
        raise Refusal("question_marks")
    return text
