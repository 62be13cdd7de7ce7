"""Text that is copied from a PDF often comes in the order of the page, left to right, and so backwards."""

import re
import unicodedata

from harf.classroom.list_reading.sheets import Sheet
from harf.core.refusal import Refusal

_SHAPED_WORD = re.compile("[\ufe80-\ufefc][\ufe70-\ufefc\u064b-\u0652]*[\ufe80-\ufefc]")
_PLAIN_WORD = re.compile("[ء-ي][ء-\u0652]+")
_ONLY_LAST = "ةى"
_LEFT_TO_RIGHT = re.compile(r"[\dA-Za-z]+")
_MIRRORED = str.maketrans("()[]", ")(][")


def in_reading_order(sheets: list[Sheet]) -> list[Sheet]:
    """Shaped letters show the order, so they are turned back. Plain ones may have lost it in part."""
    text = "\n".join(cell for sheet in sheets for row in sheet.rows for cell in row)
    words = _PLAIN_WORD.findall(text)
    if sum(word[0] in _ONLY_LAST for word in words) > sum(word[-1] in _ONLY_LAST for word in words):
        raise Refusal("reversed_text")
    if _backwardness(text) <= 0:
        return sheets
    return [Sheet(name, [[_turned(cell) for cell in row] for row in rows]) for name, rows in sheets]


def _backwardness(text: str) -> int:
    """A word cannot begin with a letter's final shape, nor end with its initial one."""
    ends = [(_shape(word[0]), _shape(word[-1])) for word in _SHAPED_WORD.findall(text)]
    return sum(
        (first == "<final>" or last == "<initial>") - (first == "<initial>" or last == "<final>")
        for first, last in ends
    )


def _shape(letter: str) -> str:
    return unicodedata.decomposition(letter).partition(" ")[0]


def _turned(cell: str) -> str:
    """What the teacher has typed among the pasted lines stays as it is."""
    return "\n".join(
        _LEFT_TO_RIGHT.sub(lambda run: run[0][::-1], line[::-1]).translate(_MIRRORED)
        if _SHAPED_WORD.search(line) and _backwardness(line) >= 0
        else line
        for line in cell.splitlines()
    )
