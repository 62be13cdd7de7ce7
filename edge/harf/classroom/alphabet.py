"""A bundle's signs, or the numbers, with the teacher's changes applied."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Protocol

from harf.alphabets.picture_words import PictureWord, match_pictures, picture_words
from harf.alphabets.spelling import Word, spell
from harf.alphabets.vocabulary import Vocabulary
from harf.classroom.setup import Setup, TaughtSign
from harf.classroom.spellable import spell_entries
from harf.core.arrays import Floats
from harf.drawing.sides import Side, clear_side
from harf.recognition.signs.taught import most_typical, too_near


class Signs(Protocol):
    @property
    def vocabulary(self) -> Vocabulary: ...

    @property
    def poses(self) -> Mapping[str, Floats]: ...


class Alphabet:
    def __init__(self, untaught: Signs, setup: Setup) -> None:
        self.word_list, self._taught, self.untaught = setup.list_in_use, setup.taught, untaught
        signs = tuple(dict.fromkeys((*untaught.vocabulary.signs, *(sign.label for sign in setup.taught))))
        self.vocabulary = replace(untaught.vocabulary, signs=signs)
        poses = dict(untaught.poses)
        for sign in setup.taught:
            if sign.drawn or sign.label not in poses:
                poses[sign.label] = most_typical(sign.samples)
        self.poses: dict[str, Floats] = {
            sign: poses[sign] for sign in signs if sign in poses and sign not in setup.hidden
        }
        """Only the signs that may be drawn, in the vocabulary's order."""
        drawn = b"".join(sign.encode() + pose.tobytes() for sign, pose in self.poses.items())
        self.revision = hashlib.sha256(drawn).hexdigest()[:10]
        """Part of every drawing's address, so that browsers may keep drawings."""

    @property
    def learnable(self) -> tuple[str, ...]:
        """Those with a drawing to copy, unless none has one."""
        return tuple(self.poses) or self.vocabulary.signs

    def clear_side(self, sign: str | None) -> Side:
        return clear_side(self.poses[sign]) if sign in self.poses else "mirror"

    def too_near(self, sign: TaughtSign) -> str | None:
        return too_near(sign, self._taught, self.untaught.poses)

    def look_alike(self, sign: str | None, other: str) -> bool:
        groups = self.vocabulary.look_alikes
        return sign != other and any(sign in group and other in group for group in groups)

    def can_draw(self, word: Word) -> bool:
        return all(sign in self.poses for sign in word.signs)

    @cached_property
    def words(self) -> tuple[Word, ...]:
        """The words of the list in use that these signs can spell."""
        return spell_entries(self.word_list.words, self.vocabulary).words if self.word_list else ()

    @cached_property
    def pictures(self) -> dict[str, PictureWord]:
        """For those of `words` that have one, by their spelling."""
        return match_pictures((word.written for word in self.words), self.vocabulary)

    @cached_property
    def spare_words(self) -> dict[Word, PictureWord]:
        """The shipped words that these signs can draw, whichever list is in use."""
        entries = {entry.word: entry for entry in picture_words(self.vocabulary)}
        words = spell("\n".join(entries), self.vocabulary).words
        return {word: entries[word.written] for word in words if self.can_draw(word)}
