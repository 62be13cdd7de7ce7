"""Text files as Excel and Notepad save them."""

import json
import re

_BINARY = re.compile(r"[\x00-\x08]")
_EXCEL_SEPARATOR_LINE = re.compile(r"\Asep=.[ \t]*(?=[\r\n])")


def decode_text(content: bytes) -> str | None:
    """None unless it is Unicode: the Arabic code pages differ in half their letters, and none is marked."""
    try:
        text = content.decode(json.detect_encoding(content))  # by its byte-order mark, or else UTF-8
    except UnicodeDecodeError:
        return None
    return None if _BINARY.search(text) else _EXCEL_SEPARATOR_LINE.sub("", text)
