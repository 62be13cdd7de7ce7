"""The lessons on offer: the ready course, and the teacher's choice for this week."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import Literal, NamedTuple

from harf.alphabets.letter_order import letter_groups
from harf.alphabets.picture_words import match_pictures, picture_words
from harf.alphabets.spelling import Word
from harf.classroom.alphabet import Alphabet
from harf.classroom.lessons.cards import Status
from harf.classroom.lessons.pupil import STARS_IN_A_LESSON, Pupil
from harf.classroom.numbers import for_letters, numbers_beside
from harf.classroom.setup import Setup
from harf.classroom.spellable import spell_entries
from harf.models.bundle import Bundle

_PRIZES = (
    *("balloon", "lollipop", "party-popper", "soft-ice-cream", "wrapped-gift", "birthday-cake"),
    *("bouquet", "sports-medal", "abacus", "gem-stone", "crown", "trophy"),
)
_OWN_PRIZE = "circus-tent"


class Lesson(NamedTuple):
    id: str
    kind: Literal["letters", "numbers", "words"]
    signs: tuple[str, ...] = ()
    level: int = 0
    """Of the shipped words, for a lesson of words."""
    word_list: str = ""
    """The teacher's, in place of the shipped words."""
    prize: str = _OWN_PRIZE
    """The picture that finishing it wins."""


@dataclass(frozen=True)
class PicturedWord:
    word: Word
    picture: str | None
    level: int = 0

    @cached_property
    def signs(self) -> frozenset[str]:
        return frozenset(self.word.signs)


class Course:
    def __init__(self, bundle: Bundle, setup: Setup) -> None:
        self.letters = Alphabet(bundle, for_letters(setup, bundle))
        self.numbers, self.plan = numbers_beside(bundle, setup), setup.plan
        self._list = next((each for each in setup.lists if each.name == self.plan.word_list), None)
        self.ready = tuple(
            lesson._replace(prize=prize) for lesson, prize in zip(self._ready_lessons(), cycle(_PRIZES))
        )
        self.own = self._own_lesson()
        self.lessons = (self.own, *self.ready) if self.own else self.ready
        self.this_week = self.own or self.find(self.plan.lesson)

    @property
    def material(self) -> object:
        return self.plan, self._list, self.numbers and self.numbers.revision

    @property
    def signs(self) -> tuple[str, ...]:
        """All that can be in a lesson, in the course's order, and then the taught ones."""
        taught = self.letters.vocabulary.signs
        return tuple(dict.fromkeys((*(sign for each in self.ready for sign in each.signs), *taught)))

    def find(self, identity: str) -> Lesson | None:
        return next((lesson for lesson in self.lessons if lesson.id == identity), None)

    def alphabet_of(self, lesson: Lesson) -> Alphabet:
        return self.numbers if self.numbers and lesson.kind == "numbers" else self.letters

    def alphabet_drawing(self, sign: str, revision: str | None = None) -> Alphabet:
        """A taught number may be in both, and `revision` then says which is meant."""
        numbers = self.numbers
        is_number = numbers and (revision == numbers.revision or sign not in self.letters.vocabulary.signs)
        return numbers if numbers and is_number else self.letters

    def status(self, pupil: Pupil, sign: str) -> Status:
        card = pupil.card(sign)
        return "exempt" if sign in self.plan.exempt and not card.mark else card.status

    def askable(self, pupil: Pupil, lesson: Lesson, among: Iterable[str] | None = None) -> list[str]:
        """By default, among all the signs that are read during this lesson."""
        learnable = self.alphabet_of(lesson).learnable
        signs = learnable if among is None else (sign for sign in among if sign in learnable)
        return [sign for sign in signs if not pupil.card(sign).mark and sign not in self.plan.exempt]

    def is_finished(self, pupil: Pupil, lesson: Lesson) -> bool:
        """So is one with nothing to ask, as when the teacher has passed, exempted or hidden its signs."""
        signs = self.askable(pupil, lesson, lesson.signs)
        if pupil.stars.get(lesson.id, 0) >= STARS_IN_A_LESSON:
            # The stars may have been won while a sign was left out, or with another model's signs.
            return all(pupil.card(sign).is_met for sign in signs)
        if lesson.signs:
            return not signs
        usable = {*self.askable(pupil, lesson)} | pupil.passed
        return not any(entry.signs <= usable for entry in self.words(lesson))

    def next_for(self, pupil: Pupil) -> Lesson:
        """This week's, the one in hand, or the first that is left. After the last, whichever is most due."""
        in_hand = self.find(pupil.place.lesson or next(reversed([*pupil.stars]), ""))
        half_done = pupil.place.lesson if pupil.place.was_tried else None
        for lesson in (self.this_week, in_hand, *self.ready):
            if lesson and (lesson.id == half_done or not self.is_finished(pupil, lesson)):
                return lesson

        def overdue(lesson: Lesson) -> int:
            signs = self.askable(pupil, lesson, lesson.signs)
            return sum(pupil.card(sign).due <= pupil.sittings for sign in signs)

        return max(reversed(self.ready), key=overdue)

    def words(self, lesson: Lesson) -> Iterable[PicturedWord]:
        """Whichever letters they need. None has a letter whose sign moves, since no lesson teaches those."""
        if lesson.kind == "numbers":
            return ()
        if lesson.word_list:
            return self._listed_words
        return (entry for entry in self._shipped_words if lesson.level in (0, entry.level))

    @cached_property
    def _shipped_words(self) -> list[PicturedWord]:
        entries = self.letters.spare_words.items()
        return [PicturedWord(word, entry.picture, entry.level) for word, entry in entries if not word.folded]

    @cached_property
    def _listed_words(self) -> list[PicturedWord]:
        vocabulary = self.letters.vocabulary
        words = spell_entries(self._list.words if self._list else (), vocabulary).words
        entries = match_pictures((word.written for word in words), vocabulary)
        pictures = {written: entry.picture for written, entry in entries.items()}
        return [PicturedWord(word, pictures.get(word.written)) for word in words if not word.folded]

    def _ready_lessons(self) -> Iterator[Lesson]:
        vocabulary = self.letters.untaught.vocabulary
        for number, signs in enumerate(letter_groups(vocabulary), 1):
            yield Lesson(f"letters-{number}", "letters", signs)
        if self.numbers:
            yield Lesson("numbers", "numbers", self.numbers.vocabulary.signs)
        for level in sorted({entry.level for entry in picture_words(vocabulary)}):
            yield Lesson(f"words-{level}", "words", level=level)

    def _own_lesson(self) -> Lesson | None:
        """Named by what it holds, so that the same lesson keeps its stars and another starts with none."""
        signs = tuple(sign for sign in self.plan.signs if sign in self.letters.vocabulary.signs)
        words = self._list.words if self._list else ()
        if not signs and not words:
            return None
        name = self._list.name if self._list else ""
        identity = hashlib.sha256(repr(sorted(signs) or words).encode()).hexdigest()[:8]
        return Lesson(f"own-{identity}", "letters" if signs else "words", signs, word_list=name)
