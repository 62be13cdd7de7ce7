"""Typed text to signs. What is dropped, folded or refused comes from the vocabulary's data."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from harf.alphabets.vocabulary import Vocabulary

Reason = Literal["digit", "latin", "letter", "symbol", "no_still_sign"]

_DIGITS = ("0123456789", "٠١٢٣٤٥٦٧٨٩", "۰۱۲۳۴۵۶۷۸۹")
_EXPLANATIONS: dict[Reason, str] = {
    "digit": "{} is a digit, which this vocabulary has no sign for",
    "latin": "{} is a Latin letter, which this vocabulary has no sign for",
    "letter": "this vocabulary has no sign for {}",
    "symbol": "{} is not a letter",
    "no_still_sign": "{} has no still sign",
}


class Piece(NamedTuple):
    """A letter as it is written, and the sign shown for it."""

    written: str
    sign: str
    """Empty where the letter has no still sign and is skipped."""
    folded: bool = False
    """The sign stands in for another letter, or there is none: one to ask the teacher about."""


class Word(NamedTuple):
    written: str
    """The true spelling, without vowel marks."""
    pieces: tuple[Piece, ...]

    @property
    def signs(self) -> tuple[str, ...]:
        return tuple(piece.sign for piece in self.pieces if piece.sign)

    @property
    def folded(self) -> tuple[Piece, ...]:
        return tuple(piece for piece in self.pieces if piece.folded)


class Unspellable(NamedTuple):
    """A word that cannot be signed, with the first character in the way."""

    word: str
    character: str
    reason: Reason

    def __str__(self) -> str:
        unseen = unicodedata.category(self.character[0])[0] in "CM"
        shown = f"U+{ord(self.character[0]):04X}" if unseen else f"“{self.character}”"
        return f"“{self.word}” cannot be spelled: {_EXPLANATIONS[self.reason].format(shown)}"


class Spelling(NamedTuple):
    words: tuple[Word, ...]
    refusals: tuple[Unspellable, ...]


def normalise(text: str, vocabulary: Vocabulary) -> str:
    """The true spelling: one way to type each letter, and nothing invisible."""
    same_as = str.maketrans(dict(vocabulary.same_as))
    # Before NFKC, which turns an isolated vowel form into a space, and again after it,
    # because an opened ligature can hold marks and variant letters.
    opened = unicodedata.normalize("NFKC", text.translate(same_as)).translate(same_as)
    invisible = {ord(character): None for character in set(opened) if unicodedata.category(character) == "Cf"}
    return unicodedata.normalize("NFC", opened.translate(invisible))


def fold(text: str, vocabulary: Vocabulary) -> str:
    """What to compare when matching signed letters against typed ones. Never show it as a spelling."""
    return normalise(text, vocabulary).translate(str.maketrans(dict(vocabulary.folds))).casefold()


def spell(text: str, vocabulary: Vocabulary) -> Spelling:
    """Spaces and punctuation end a word. Each letter gets its own sign, where it has one."""
    pieces = {
        letter.casefold(): Piece(letter, sign, folded=True) for letter, sign in vocabulary.folds.items()
    }
    pieces |= {normalise(sign, vocabulary).casefold(): Piece(sign, sign) for sign in vocabulary.signs}
    pieces = _in_other_digits(pieces) | pieces
    tokens = _tokens(normalise(text, vocabulary), keep="".join(pieces))
    if vocabulary.separator:
        results = list(_whole_words(tokens, pieces))
    else:
        lengths = sorted({len(written) for written in pieces if written})
        spelled = {token: _letters(token, pieces, lengths) for token in set(tokens)}
        results = [spelled[token] for token in tokens]
    return Spelling(
        tuple(result for result in results if isinstance(result, Word)),
        tuple(result for result in results if isinstance(result, Unspellable)),
    )


def _in_other_digits(pieces: Mapping[str, Piece]) -> dict[str, Piece]:
    """A number has one sign, whichever keyboard typed it."""
    return {
        "".join(digits[int(digit)] for digit in written): piece
        for written, piece in pieces.items()
        if written.isdecimal()
        for digits in _DIGITS
    }


def _tokens(text: str, *, keep: str) -> list[str]:
    punctuation = (character for character in set(text) if unicodedata.category(character)[0] == "P")
    return text.translate({ord(mark): " " for mark in punctuation if mark not in keep}).split()


def _letters(word: str, known: Mapping[str, Piece], lengths: Sequence[int]) -> Word | Unspellable:
    pieces: list[Piece] = []
    start = 0
    while start < len(word):
        candidates = (word[start : start + length] for length in lengths)
        written = next((letters for letters in candidates if letters.casefold() in known), None)
        if written is None:
            return Unspellable(word, word[start], _reason(word[start]))
        pieces.append(known[written.casefold()]._replace(written=written))
        start += len(written)
    spelled = Word(word, tuple(pieces))
    return spelled if spelled.signs else Unspellable(word, word[0], "no_still_sign")


def _whole_words(tokens: Sequence[str], known: Mapping[str, Piece]) -> Iterator[Word | Unspellable]:
    """For word signs, of which some, like "thank you", are typed as several words."""
    longest = max((len(written.split()) for written in known), default=1)
    start = 0
    while start < len(tokens):
        phrases = (" ".join(tokens[start : start + count]) for count in range(longest, 0, -1))
        written = next((phrase for phrase in phrases if phrase.casefold() in known), None)
        if written is None:
            yield Unspellable(tokens[start], tokens[start], "letter")
        else:
            yield Word(written, (known[written.casefold()]._replace(written=written),))
        start += len(written.split()) if written else 1


def _reason(character: str) -> Reason:
    if character.isnumeric():
        return "digit"
    if not character.isalpha():
        return "symbol"
    return "latin" if unicodedata.name(character, "").startswith("LATIN") else "letter"
