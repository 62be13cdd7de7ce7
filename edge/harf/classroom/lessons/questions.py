"""What a sitting asks next. It follows from the pupil's progress, so a sitting can be left and resumed."""

from collections.abc import Collection
from random import Random
from typing import NamedTuple

from harf.classroom.lessons.course import Course, Lesson, PicturedWord
from harf.classroom.lessons.pupil import Pupil

MOST_REVIEWS = 5
_WORDS = {"letters": 3, "numbers": 0, "words": 5}
_SHORTLIST = 12


class Remaining(NamedTuple):
    signs: list[str]
    words: list[PicturedWord]
    """They come after the signs, by when each of their letters has been met."""


def remaining(
    course: Course, lesson: Lesson, pupil: Pupil, *, spelled: Collection[str], random: Random
) -> Remaining:
    """The lesson's signs, those that are due, any that was just missed, and words other than `spelled`."""
    askable, asked = course.askable(pupil, lesson), pupil.place.signs
    own = [sign for sign in lesson.signs if sign in askable and sign not in asked]
    again = [
        sign for sign in asked if sign in askable and asked.count(sign) == 1 and _was_missed(pupil, sign)
    ]
    met = {sign for sign in askable if pupil.card(sign).is_met} | pupil.passed | {*own}
    usable = {*askable} | pupil.passed if lesson.kind == "words" else met
    offered = [
        entry for entry in course.words(lesson) if entry.signs <= usable and entry.word.written not in spelled
    ]
    words = _choose(offered, lesson, met, random)[: max(_WORDS[lesson.kind] - pupil.place.words, 0)]
    # A lesson of words teaches a pupil who has come early the letters of its next word.
    lacking = [sign for entry in words[:1] for sign in dict.fromkeys(entry.word.signs) if sign not in met]
    # A taught number may be read among letters too, but there its usual form is taken for a letter.
    numbers = course.numbers.vocabulary.signs if course.numbers else ()
    reviewable = [sign for sign in askable if sign not in numbers]
    return Remaining([*own, *_reviews(lesson, pupil, reviewable), *again, *lacking], words)


def _reviews(lesson: Lesson, pupil: Pupil, askable: list[str]) -> list[str]:
    """Those that were missed last time come first, and then the longest overdue."""
    asked = pupil.place.signs
    room = 0 if pupil.place.words else max(MOST_REVIEWS - len({*asked} - {*lesson.signs}), 0)
    cards = {sign: pupil.card(sign) for sign in askable if sign not in (*lesson.signs, *asked)}
    due = [sign for sign, card in cards.items() if card.is_met and card.due <= pupil.sittings]
    return sorted(due, key=lambda sign: (not _was_missed(pupil, sign), cards[sign].due))[:room]


def _was_missed(pupil: Pupil, sign: str) -> bool:
    return any(outcome != "right" for outcome in pupil.card(sign).recent[-1:])


def _choose(words: list[PicturedWord], lesson: Lesson, met: set[str], random: Random) -> list[PicturedWord]:
    ready = [entry for entry in words if entry.signs <= met]
    early = sorted(
        (entry for entry in words if not entry.signs <= met),
        key=lambda entry: len(entry.signs - met),
    )
    if lesson.signs:
        practising = [entry for entry in ready if not entry.signs.isdisjoint(lesson.signs)] or ready
        ready = sorted(practising, key=lambda entry: (entry.level, random.random()))[:_SHORTLIST]
    return [*random.sample(ready, len(ready)), *early]
