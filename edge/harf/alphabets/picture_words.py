"""The words that ship with a vocabulary, each with a picture. docs/words.md describes their table."""

import csv
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from harf.alphabets.spelling import normalise
from harf.alphabets.vocabulary import Vocabulary

PICTURES = Path(__file__).parent / "words/pictures.zip"
_ARTICLE = "ال"
_WORDS_OF_A_TOPIC = 3
"""A list with this many words of one topic shows which meaning a homograph among them has."""


class PictureWord(NamedTuple):
    word: str
    """The true spelling, without vowel marks."""
    picture: str
    level: int
    topic: str
    is_homograph: bool
    """Without vowel marks it has a second everyday meaning, as رجل is both a man and a leg."""
    synonyms: tuple[str, ...]


def picture_words(vocabulary: Vocabulary) -> tuple[PictureWord, ...]:
    """In the order of their topics. A vocabulary may have none."""
    return _read_table(vocabulary.name)


def words_using(letters: Iterable[str], vocabulary: Vocabulary) -> tuple[PictureWord, ...]:
    """Those written with only these letters, easiest first. أ is a letter of its own, and is not ا."""
    known = set(letters)
    words = (entry for entry in picture_words(vocabulary) if known.issuperset(entry.word))
    return tuple(sorted(words, key=lambda entry: (entry.level, len(entry.word))))


def match_pictures(words: Iterable[str], vocabulary: Vocabulary) -> dict[str, PictureWord]:
    """For each word of one list, the entry whose picture shows it. A word in doubt is left out."""
    entries = _by_spelling(vocabulary.name)
    found = {}
    for word in words:
        bare = normalise(word, vocabulary)
        spelling = bare if bare in entries else bare.removeprefix(_ARTICLE)
        if entry := entries.get(spelling):
            found[word] = entry, entry.is_homograph and spelling not in entry.synonyms
    topics = Counter(entry.topic for entry in {entry for entry, _ in found.values()})
    return {
        word: entry
        for word, (entry, is_in_doubt) in found.items()
        if not is_in_doubt or topics[entry.topic] >= _WORDS_OF_A_TOPIC
    }


def picture_svg(picture: str) -> bytes:
    """Raises KeyError if there is no such picture."""
    return _pictures().read(f"{picture}.svg")


@cache
def _pictures() -> zipfile.ZipFile:
    return zipfile.ZipFile(PICTURES)


@cache
def _read_table(vocabulary: str) -> tuple[PictureWord, ...]:
    # A bundle names its own vocabulary, so the name is never made into a path.
    tables = (path for path in PICTURES.parent.glob("*.csv") if path.stem == vocabulary)
    rows = (row for path in tables for row in list(csv.reader(path.read_text("utf-8").splitlines()))[1:])
    return tuple(
        PictureWord(word, picture, int(level), topic, bool(homograph), tuple(synonyms.split()))
        for word, picture, level, topic, homograph, synonyms in rows
    )


@cache
def _by_spelling(vocabulary: str) -> dict[str, PictureWord]:
    true = {word: entry for entry in _read_table(vocabulary) for word in (entry.word, *entry.synonyms)}
    return {typed: entry for word, entry in true.items() for typed in _as_often_typed(word)} | true


def _as_often_typed(word: str) -> Iterator[str]:
    """Folding more would join different words: إذن with أذن, and كره with كرة."""
    if word[0] in "أإآ":
        yield "ا" + word[1:]
    if word[-1] == "ي":
        yield word[:-1] + "ى"
