"""Text files as Excel and Notepad save them."""

import re

_UNICODE = ("utf-8", "utf-16le", "utf-16be")
_BINARY = re.compile(r"[\x00-\x08]")
_EXCEL_SEPARATOR_LINE = re.compile(r"\Asep=.[ \t]*(?=[\r\n])")


def decode_text(content: bytes, *code_pages: str) -> str | None:
    """None for a file in neither Unicode nor one of `code_pages`. Lines keep their numbers."""
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=["utf-8", *code_pages])
    text = decoded.unicode_markup or ""
    if content and (decoded.original_encoding not in (*_UNICODE, *code_pages) or _BINARY.search(text)):
        return None
    return _EXCEL_SEPARATOR_LINE.sub("", text)
