"""The entries in a column's cells: words, or phrases such as “sea horse”, without what surrounds them."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from harf.alphabets.spelling import normalise
from harf.alphabets.vocabulary import Vocabulary
from harf.classroom.list_reading import cues
from harf.classroom.list_reading.cues import words_in
from harf.classroom.list_reading.markers import is_item, without_markers

MOST_WORDS_IN_ENTRY = 3

_BRACKETED = re.compile(r"[(\[]([^()\[\]\n]*)[)\]]")
_LIST_MARK = re.compile(r"[,;،؛]")
_UNBROKEN = re.compile(r"\S+")
_ZERO_WIDTH_SPACE = "\N{ZERO WIDTH SPACE}"
_SHORTEST_TWO_WORDS = 6
_ALSO_PARTING = re.compile("[|=\t\u2190-\u21ff\u25a0-\u2bff\ufe00-\ufe0f]")


class Entries(NamedTuple):
    texts: list[str]
    asides: list[str]
    """Labels and remarks that shared a cell with them."""
    look_whole: bool
    """Whether words with only a space between them seem to belong together."""


def find_entries(cells: Sequence[str], vocabulary: Vocabulary) -> Entries:
    asides: list[str] = []
    lines = [
        _without_asides(_UNBROKEN.sub(_with_hidden_spaces_shown, line), asides)
        for cell in without_markers(cells)
        for line in cell.splitlines()
    ]
    text = normalise("\n".join(lines), vocabulary)
    written = written_characters(vocabulary)
    breaks = {ord(character): "\n" for character in set(text) - written if _parts_entries(character)}
    texts = [
        " ".join(words)
        for line in text.translate(breaks).splitlines()
        # A translation or a number beside a word is no part of it.
        for is_foreign, run in groupby(line.split(), key=lambda word: written.isdisjoint(word.casefold()))
        for words in (zip(run) if is_foreign else [run])
    ]
    phrases = [words_in(entry) for entry in texts if " " in entry]
    native = sum(not written.isdisjoint(entry.casefold()) for entry in texts)
    is_listed = 2 * sum(is_item(cell) or bool(_LIST_MARK.search(cell)) for cell in cells) > len(cells)
    look_whole = is_listed or 2 * len(phrases) < native or 2 * sum(map(is_compound, phrases)) > len(phrases)
    return Entries(texts, asides, look_whole)


def is_compound(words: Sequence[str]) -> bool:
    """As فرس النهر, where only the second word has the article."""
    return len(words) == 2 and cues.is_definite(words[1]) and not cues.is_definite(words[0])


def written_characters(vocabulary: Vocabulary) -> set[str]:
    return set(normalise("".join((*vocabulary.signs, *vocabulary.folds)), vocabulary).casefold()) - {" "}


def _with_hidden_spaces_shown(found: re.Match[str]) -> str:
    """Web pages put a zero-width space between words, and also within one."""
    pieces = [piece for piece in found[0].split(_ZERO_WIDTH_SPACE) if piece]
    if len(pieces) < 2:
        return found[0]
    lengths = [len("".join(words_in(piece))) for piece in pieces]
    return ("\n" if min(lengths) > 1 and sum(lengths) >= _SHORTEST_TWO_WORDS else "").join(pieces)


def _without_asides(line: str, asides: list[str]) -> str:
    """Moves to `asides` the remark in “sun (easy)” or “sun: a star”, and the label in “Animals: cat, dog”."""
    if words_in(outside := _BRACKETED.sub("\n", line)):
        asides += (remark.strip() for remark in _BRACKETED.findall(line) if remark.strip())
        line = outside
    label, _, rest = (piece.strip() for piece in line.partition(":"))
    if not (words_in(label) and rest) or _LIST_MARK.search(label):
        return line
    if cues.is_field(line):
        asides.append(line.strip())
        return ""
    name = words_in(label)
    is_label = len(name) > 1 or cues.is_definite(name[0]) or cues.is_given_name(name) or cues.role_of(label)
    aside, kept = (label, rest) if is_label or _LIST_MARK.search(rest) else (rest, label)
    asides.append(aside)
    return kept


def _parts_entries(character: str) -> bool:
    """Punctuation and pictures do. An emoji that is newer than this Python is unassigned, `Cn`."""
    category = unicodedata.category(character)
    is_picture = category in ("So", "Sk", "Co", "Cn", "Me") and character != "\N{REPLACEMENT CHARACTER}"
    return is_picture or category[0] == "P" or bool(_ALSO_PARTING.match(character))
