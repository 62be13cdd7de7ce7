"""Word lists as teachers paste and save them."""

import json
from pathlib import Path
from typing import NamedTuple

from harf.alphabets.spelling import Word, spell
from harf.alphabets.vocabulary import Vocabulary
from harf.classroom.list_layouts import find_words
from harf.classroom.setup import MAX_WORD_LENGTH, MAX_WORDS, Setup, WordList, too_many_words
from harf.core.refusal import Refusal
from harf.core.saved_text import decode_text

MAX_LIST_BYTES = 256 * 2**10
MAX_LETTERS = 16
_STARTERS = Path(__file__).parents[1] / "alphabets/starter"


class Refused(NamedTuple):
    word: str
    reason: str
    """One of `harf.alphabets.spelling.Reason`, `too_long` or `not_a_word`."""
    character: str = ""


class ParsedList(NamedTuple):
    words: tuple[Word, ...]
    refused: tuple[Refused, ...]


def decode_list(content: bytes) -> str:
    text = decode_text(content)
    if text is None:
        raise Refusal("not_utf8")
    return text


def parse_list(text: str, vocabulary: Vocabulary) -> ParsedList:
    """Spaces and punctuation of any kind part the words. Repeats are dropped."""
    if len(text.encode(errors="replace")) > MAX_LIST_BYTES:
        raise too_many_words()
    layout = find_words(text, vocabulary)
    spelling = spell(layout.words.replace("|", " "), vocabulary)
    unique = {word.written: word for word in spelling.words}.values()
    refused = [Refused(refusal.word, refusal.reason, refusal.character) for refusal in spelling.refusals]
    refused += [Refused(word.written, "too_long") for word in unique if _is_too_long(word)]
    refused += [Refused(cell, "not_a_word") for cell in layout.others]
    words = tuple(word for word in unique if not _is_too_long(word))
    if len(words) > MAX_WORDS:
        raise too_many_words()
    if not words and "??" in text:  # as a plain "CSV" from an English Windows has it
        raise Refusal("question_marks")
    return ParsedList(words, tuple(dict.fromkeys(refused)))


def starter_setup(vocabulary: Vocabulary) -> Setup:
    """What a new kiosk starts with: the lists that ship for this vocabulary, if any do."""
    shipped = next((path for path in _STARTERS.glob("*.json") if path.stem == vocabulary.name), None)
    lists = json.loads(shipped.read_bytes()) if shipped else {}
    return Setup(lists=tuple(WordList(name, tuple(words)) for name, words in lists.items()))


def _is_too_long(word: Word) -> bool:
    return len(word.pieces) > MAX_LETTERS or len(word.written) > MAX_WORD_LENGTH
