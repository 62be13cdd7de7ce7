"""The numbers, letters and bullets that begin a list's items."""

import re
from collections.abc import Sequence

_WORD_AHEAD = r"(?=\W{0,9}[^\W\d_])"
_KEYCAP = re.compile("[0-9#*]\N{VARIATION SELECTOR-16}?\N{COMBINING ENCLOSING KEYCAP}|[①-⒛❶-➓]")
_NUMBER = re.compile(
    rf"(?<!\S)[(\[]?\d{{1,4}} ?[-–.:/)\]\N{{ARABIC TATWEEL}}]{_WORD_AHEAD}|^\d{{1,4}}[ \t،]{_WORD_AHEAD}",
    re.M,
)
_ONE_LETTER = r"(?:[^\W\d_]\N{ARABIC TATWEEL}?|[ivx]{2,4})"
_LETTER = re.compile(
    rf"(?:^{_ONE_LETTER} ?[-–.:/)]|\({_ONE_LETTER}\))(?= *\w\w)|^{_ONE_LETTER} \N{{ARABIC TATWEEL}} ", re.M
)
_NUMBER_BEFORE_NUMBER = re.compile(r"\(?(\d{1,4}) ?[-.)] +(?=\d)")
_BULLET = re.compile(r"[-–*•·▪◦●○■□✓✔➢➤\ue000-\uf8ff]")


def is_item(cell: str) -> bool:
    return any(marker.match(cell) for marker in (_KEYCAP, _NUMBER, _LETTER, _BULLET))


def without_markers(cells: Sequence[str]) -> list[str]:
    """Each marker becomes a line break, since several items may share a line."""
    numbers = [int(found[1]) for cell in cells if (found := _NUMBER_BEFORE_NUMBER.match(cell))]
    if counts_up(numbers):  # only then, where the kiosk has signs for digits
        cells = [_NUMBER_BEFORE_NUMBER.sub("", cell, count=1) for cell in cells]
    return [_LETTER.sub("\n", _NUMBER.sub("\n", _KEYCAP.sub("\n", cell))) for cell in cells]


def counts_up(numbers: Sequence[int]) -> bool:
    return len(numbers) > 1 and list(numbers) == list(range(numbers[0], numbers[0] + len(numbers)))
