"""A few minutes of one lesson: its signs, those that are due again, and some words."""

from dataclasses import replace
from typing import Any

from harf.alphabets.spelling import Piece, Word
from harf.classroom.activities.activity import CHEER_SECONDS, HOME, Activity, Context
from harf.classroom.activities.reward import Leave, Reward
from harf.classroom.activities.speller import Speller
from harf.classroom.alphabet import Alphabet
from harf.classroom.lessons.course import Lesson
from harf.classroom.lessons.pupil import Place
from harf.classroom.lessons.questions import remaining
from harf.classroom.lessons.turn import Turn
from harf.classroom.results import Miss
from harf.classroom.targets import Target

MOST_ATTEMPTS = 3
_LAST_HINT_SECONDS = 3.0


class Sitting(Speller):
    """A single sign is asked for as a word of one letter."""

    screen = "sitting"

    def __init__(self, context: Context, turn: Turn, lesson: Lesson, *, leave: Leave) -> None:
        self._turn, self._lesson, self._leave = turn, lesson, leave
        super().__init__(context)
        self._spelled: set[str] = set()
        self._single: str | None = None
        self._picture: str | None = None
        self._progress = 0.0
        if turn.pupil.place.lesson != lesson.id:
            turn.change(lambda pupil: pupil.at(lesson.id))
        self._next_question()

    @property
    def alphabet(self) -> Alphabet:
        return self.context.course.alphabet_of(self._lesson)

    @property
    def shown_sign(self) -> str | None:
        return self._single or self.sign

    def afresh(self, context: Context) -> Activity:
        lesson = None if self._is_called_off else context.course.find(self._lesson.id)
        return Sitting(context, self._turn, lesson, leave=self._leave) if lesson else self._leave(context)

    def targets(self) -> tuple[Target, ...]:
        return (
            HOME,
            Target("hint", 1),
            Target("turn", 2),
            Target("skip", 3, repeats=True),
            Target("hand", 5),
        )

    def act(self, action: str) -> None:
        if action == "hint":
            self.hint = True
        else:
            self.skip()

    def count(self, sign: str, miss: Miss | None) -> None:
        super().count(sign, miss)
        was_shown = self.shows_drawing
        self._turn.change(lambda pupil: pupil.answered(sign, miss, was_shown=was_shown))

    def on_end(self, *, was_spelled: bool) -> None:
        """At once, so that a pupil who leaves during the cheer is not asked again."""
        if single := self._single:
            self._turn.change(lambda pupil: pupil.past_sign(single))
        else:
            super().on_end(was_spelled=was_spelled)
            self._turn.change(lambda pupil: pupil.past_word())

    def advance(self) -> Activity | None:
        now = self.context.now
        if self._is_called_off:
            return self._leave(self.context)
        if self.sign is None:
            if self.word and now >= self.asked_at + self._pause_seconds():
                self._next_question()
        elif self._single and self._turn.pupil.card(self._single).mark:
            self._next_question()
        elif self.attempts >= MOST_ATTEMPTS and now >= self.attempted_at + _LAST_HINT_SECONDS:
            self.skip()  # no sign holds a pupil up, since the kiosk may be unable to read theirs
        return None if self.word else self._finish()

    def view(self) -> dict[str, Any]:
        return {
            **super().view(),
            "pupil": self._turn.picture,
            "lesson": self._lesson.id,
            "single": self._single,
            "number": int(self._single) if self._single and self._lesson.kind == "numbers" else None,
            "picture": self._picture,
            "progress": round(self._progress, 2),
        }

    @property
    def _is_called_off(self) -> bool:
        """A pupil whom the teacher has reset is in no lesson any more."""
        return self._turn.is_over or self._turn.pupil.place.lesson != self._lesson.id

    def _pause_seconds(self) -> float:
        if self._single:
            return 0 if self.has_skipped else CHEER_SECONDS
        return 2 * CHEER_SECONDS

    def _next_question(self) -> None:
        lesson, context = self._lesson, self.context
        pupil = self._turn.pupil
        signs, words = remaining(context.course, lesson, pupil, spelled=self._spelled, random=context.random)
        done = len(pupil.place.signs) + pupil.place.words
        self._progress = max(self._progress, done / max(done + len(signs) + len(words), 1))
        self._single, self._picture = signs[0] if signs else None, None
        if self._single:
            self.begin(Word(self._single, (Piece(self._single, self._single),)))
            self.hint = pupil.card(self._single).needs_showing
        elif words:
            self._picture = words[0].picture
            self._spelled.add(words[0].word.written)
            self.begin(words[0].word)
        else:
            self.begin(None)

    def _finish(self) -> Activity:
        """Trying earns the star, whatever was read. Skipping everything does not, except in the demo."""
        turn, lesson = self._turn, self._lesson
        if not turn.pupil.place.was_tried and not turn.is_demo:
            turn.change(lambda pupil: replace(pupil, place=Place()))
            return self._leave(self.context)
        turn.change(lambda pupil: pupil.with_star(lesson.id))
        return Reward(self.context, turn, lesson, leave=self._leave)
