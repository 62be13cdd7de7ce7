"""The numbers 1 to 9 as an alphabet of their own, since several have a letter's shape."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from harf.alphabets.numerals import NUMERALS, numeral_of, numeral_poses
from harf.alphabets.vocabulary import Vocabulary
from harf.classroom.alphabet import Alphabet, Signs
from harf.classroom.setup import Setup, TaughtSign
from harf.core.arrays import Floats
from harf.drawing.sides import Side
from harf.recognition.signs.taught import too_near

TWO_SIDES = ("٢", "٧")
"""One shape, with its back or its palm to the camera."""
_VOCABULARY = Vocabulary(name="numerals", signs=NUMERALS, language="ar", look_alikes=(TWO_SIDES,))


class _Numbers(NamedTuple):
    vocabulary: Vocabulary
    poses: Mapping[str, Floats]


class _NumberAlphabet(Alphabet):
    @property
    def learnable(self) -> tuple[str, ...]:
        """None, at a school that has hidden them all."""
        return tuple(self.poses)

    def clear_side(self, sign: str | None) -> Side:
        """Seen from its signer's side, ٢ would be copied as ٧. A small second drawing shows the thumb."""
        return "mirror"


def numbers_beside(letters: Signs, setup: Setup) -> Alphabet | None:
    """They are Arabic Sign Language's, so a model of another language has none."""
    if letters.vocabulary.language != _VOCABULARY.language:
        return None
    taught = tuple(replace(sign, label=label) for sign in setup.taught if (label := numeral_of(sign.label)))
    return _NumberAlphabet(_Numbers(_VOCABULARY, numeral_poses()), Setup(taught=taught, hidden=setup.hidden))


def is_only_a_number(sign: TaughtSign, letters: Signs) -> bool:
    """A school's form of a number is kept out of spelling where it would be read in a letter's place."""
    vocabulary = letters.vocabulary
    is_number = sign.label in NUMERALS and vocabulary.language == _VOCABULARY.language
    return is_number and sign.label not in vocabulary.signs and too_near(sign, (), letters.poses) is not None


def for_letters(setup: Setup, letters: Signs) -> Setup:
    return replace(setup, taught=tuple(sign for sign in setup.taught if not is_only_a_number(sign, letters)))
