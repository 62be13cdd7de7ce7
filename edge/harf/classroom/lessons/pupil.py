"""One pupil's progress. It has a fixed greatest size, however long they practise."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, NamedTuple

from pydantic import Field, StrictBool

from harf.classroom.lessons.cards import Card, Mark, outcome_of
from harf.classroom.results import Count, Miss
from harf.classroom.setup import Line

STARS_IN_A_LESSON = 3
KEPT_SITTINGS = 40
_KEPT_LESSONS = 100
_MOST_SIGNS = 2000


class Score(NamedTuple):
    right: Count = 0
    unsure: Count = 0
    wrong: Count = 0


@dataclass(frozen=True, kw_only=True)
class Place:
    """How far the present sitting has got. Its words are only counted."""

    lesson: Line | None = None
    signs: Annotated[tuple[Line, ...], Field(max_length=_MOST_SIGNS)] = ()
    """Those that have been asked, with one that came back named twice."""
    words: Count = 0
    was_tried: StrictBool = False


@dataclass(frozen=True, kw_only=True)
class Pupil:
    sittings: Count = 0
    """How many are finished, which is also the number of the present one."""
    cards: Annotated[Mapping[Line, Card], Field(max_length=_MOST_SIGNS)] = field(default_factory=dict)
    stars: Mapping[Line, Annotated[Count, Field(le=STARS_IN_A_LESSON)]] = field(default_factory=dict)
    """By lesson, the latest last."""
    place: Place = field(default_factory=Place)
    score: Score = Score()  # noqa: RUF009 (it cannot be changed)
    """The present sitting's."""
    history: Annotated[tuple[Score, ...], Field(max_length=KEPT_SITTINGS)] = ()

    @property
    def passed(self) -> set[str]:
        return {sign for sign, card in self.cards.items() if card.mark == "passed"}

    def card(self, sign: str) -> Card:
        return self.cards.get(sign, _NEW_CARD)

    def at(self, lesson: str) -> "Pupil":
        return self if self.place.lesson == lesson else replace(self, place=Place(lesson=lesson))

    def answered(self, sign: str, miss: Miss | None, *, was_shown: bool) -> "Pupil":
        card = self.card(sign).answered(miss, sitting=self.sittings, was_shown=was_shown)
        outcome = outcome_of(miss)
        score = self.score._replace(**{outcome: getattr(self.score, outcome) + 1})
        return replace(self._with(sign, card), score=score, place=replace(self.place, was_tried=True))

    def past_sign(self, sign: str) -> "Pupil":
        place = replace(self.place, signs=(*self.place.signs, sign))
        return replace(self._with(sign, self.card(sign).asked(self.sittings)), place=place)

    def past_word(self) -> "Pupil":
        return replace(self, place=replace(self.place, words=self.place.words + 1))

    def with_star(self, lesson: str) -> "Pupil":
        """Ends the sitting."""
        others = [entry for entry in self.stars.items() if entry[0] != lesson][1 - _KEPT_LESSONS :]
        stars = dict(others) | {lesson: min(self.stars.get(lesson, 0) + 1, STARS_IN_A_LESSON)}
        history = (*self.history, self.score)[-KEPT_SITTINGS:]
        return Pupil(sittings=self.sittings + 1, cards=self.cards, stars=stars, history=history)

    def marked(self, sign: str, mark: Mark | None) -> "Pupil":
        return self._with(sign, replace(self.card(sign), mark=mark))

    def _with(self, sign: str, card: Card) -> "Pupil":
        return replace(self, cards={**self.cards, sign: card})


_NEW_CARD = Card()
