"""The words by which teachers head columns, title lists and name children. cues.json lists them."""

import json
import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Literal

HEADER_LINES = 20

Role = Literal["word", "words", "about_words", "names", "person", "other"]
"""`about_words` and `person` may as well be a title or a word, so they head a column only beside another."""

_LONGEST_CUE = 200
_UNWRITTEN = re.compile("[\u0300-\u036f\u064b-\u065f\u0670\N{ARABIC TATWEEL}\u200b-\u200f]")
_CONFUSED = str.maketrans("ةىیک", "هييك")
_NOT_ALI = "على"  # a common word, which only its last letter tells from a common name
_LETTERS = re.compile(r"[^\W\d_]+")
_LIST_MARK = re.compile(r"[,;،؛]")
_FILLED_FIELD = re.compile(r":\W*\w")
_BLANK_TO_FILL = re.compile(r"[:/…]|\.\.|__")


def words_in(text: str) -> tuple[str, ...]:
    """For comparing: with no vowel marks, hamza, digits or capitals."""
    bare = _UNWRITTEN.sub("", unicodedata.normalize("NFKD", text[:_LONGEST_CUE]))
    words = _LETTERS.findall(bare.casefold())
    return tuple(word if word == _NOT_ALI else word.translate(_CONFUSED) for word in words)


def role_of(cell: str) -> Role | None:
    """What a column with this heading would hold."""
    words = words_in(cell)
    if not words or _FILLED_FIELD.search(cell) or _LIST_MARK.search(cell.strip(",;")):
        return None
    phrase, first = " ".join(words), words[0]
    if phrase in _cues("word_headings"):
        return "word"
    if phrase in _cues("words_headings"):
        return "words"
    if first in _cues("about_words") or phrase in _cues("bare_word_headings"):
        return "about_words"
    if phrase in _cues("names_headings") or (_has(words, "name_words") and _has(words, "people", "pupils")):
        return "names"
    if words[-1] in _cues("pupils") and (len(words) == 1 or first in _cues("lists")):
        return "names"
    if phrase in _cues("people"):
        return "person"
    return "other" if phrase in _cues("other_headings") or first in _cues("other_starts") else None


def is_title(cell: str) -> bool:
    if cell.startswith("# ") or (cell.endswith(":") and cell.count(":") == 1):
        return True
    words = words_in(cell)
    if not words or ":" in cell or _LIST_MARK.search(cell):
        return False
    first, rest = words[0], words[1:]
    is_counted = _has(rest, "ordinals") or cell[-1].isdecimal()
    return (
        " ".join(words) in _cues("titles")
        or (len(rest) > 1 and _has(rest, "words_headings"))  # an instruction
        or (bool(rest) and _has(words, "courtesies"))
        or (first in _cues("counted") and is_counted)
        or (first in _cues("about_words") and (bool(rest) or is_counted))
        or (first in _cues("title_starts") | _cues("lists") and bool(rest) and is_definite(rest[0]))
    )


def is_topic(cell: str) -> bool:
    """As “Animals” or “Farm animals”: a title above a list, and a word within one."""
    words = words_in(cell)
    if len(words) == 1 and not is_definite(words[0]):
        return False
    return 0 < len(words) < 3 and words[0].removeprefix("ال") in _cues("topics") and is_definite(words[-1])


def is_field(cell: str) -> bool:
    """A worksheet's “Name: …”, filled in or not. “Pupils:” heads a list instead."""
    label, *rest = _BLANK_TO_FILL.split(cell, maxsplit=1)
    heads_list = _has(words_in(label), "pupils", "plural_names") and not words_in("".join(rest))
    return (
        bool(rest)
        and len(label.strip()) > 1
        and not heads_list
        and role_of(label) in ("names", "person", "other")
    )


def is_given_name(words: tuple[str, ...]) -> bool:
    """Whether they begin as a person's name does."""
    if not words:
        return False
    is_compound = words[0].startswith("عبدال") or (words[0] == "عبد" and len(words) > 1)
    return is_compound or words[0] in _cues("given_names")


def is_full_name(words: tuple[str, ...]) -> bool:
    """As “Ahmad Ali”, “Noor bint Khalid” or “Teacher Fatima”."""
    if not 1 < len(words) < 6:
        return False
    follows = is_given_name(words[1:])
    return (
        (is_given_name(words) and (follows or is_definite(words[-1])))
        or (follows and words[0] in _cues("people") | _cues("honorifics"))
        or (words[1] in _cues("child_of") and is_given_name(words[2:]))
    )


def heads_notes(cell: str) -> bool:
    return role_of(cell) == "other" and _has(words_in(cell), "other_starts")


def is_remark(words: tuple[str, ...]) -> bool:
    return _has(words, "remarks")


def is_row_label(words: tuple[str, ...]) -> bool:
    """A letter, a weekday or an ordinal, which number rows as digits do."""
    return len(words) == 1 and (len(words[0]) == 1 or _has(words, "row_labels", "ordinals"))


def is_definite(word: str) -> bool:
    return word.startswith("ال") and len(word) > 3


def _has(words: tuple[str, ...], *kinds: str) -> bool:
    return any(not _cues(kind).isdisjoint(words) for kind in kinds)


@cache
def _cues(kind: str) -> frozenset[str]:
    listed = json.loads(Path(__file__).with_name("cues.json").read_bytes())[kind]
    return frozenset(" ".join(words_in(cue)) for cue in listed)
