"""Read a word: the drawn hand spells, and the pupil picks what it spelled."""

from typing import Any

from harf.alphabets.spelling import Word
from harf.classroom.activities.activity import CHEER_SECONDS, HOME, Activity, Lesson
from harf.classroom.activities.word import shuffled_rounds
from harf.classroom.targets import ROWS, Target

SPEEDS = (0.5, 0.8, 1.2, 1.8, 2.6)
"""Letters a second."""
MAX_SIGNS = 12


class ReadWord(Activity):
    screen = "read"
    _marks: dict[str, str]
    _cheer_until: float | None

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson)
        drawable = (word for word in lesson.alphabet.words if set(word.signs) <= set(lesson.alphabet.poses))
        # Two words with the same signs would both be right, so only one of them may be offered.
        self._pool = list({word.signs: word for word in drawable if len(word.signs) <= MAX_SIGNS}.values())
        self._words = shuffled_rounds(self._pool if len(self._pool) > 1 else (), lesson.random)
        self._speed = 1
        self._plays = 0
        self._next_word()

    def targets(self) -> tuple[Target, ...]:
        if self._word is None:
            return (HOME,)
        picks = (Target(f"pick-{n}", ROWS + n, word.written) for n, word in enumerate(self._options))
        return (HOME, Target("replay", 1), Target("speed", 2, repeats=True), *picks)

    def act(self, action: str) -> None:
        if self._cheer_until is not None or self._word is None:
            return
        if action == "speed":
            self._speed = (self._speed + 1) % len(SPEEDS)
        elif action.startswith("pick-"):
            right = self._options[int(action.removeprefix("pick-"))] is self._word
            self._marks = {**self._marks, action: "right" if right else "wrong"}
            if right:
                self._cheer_until = self.lesson.now + 2 * CHEER_SECONDS
                self.lesson.say(self._word.written)
                return
        self._plays += 1

    def advance(self) -> None:
        if self._cheer_until is not None and self.lesson.now >= self._cheer_until:
            self._next_word()

    def view(self) -> dict[str, Any]:
        if self._word is None:
            return {"signs": None}
        solved = self._cheer_until is not None
        return {
            "signs": self._word.signs,
            "letters_per_second": SPEEDS[self._speed],
            "speed": self._speed + 1,
            "speeds": len(SPEEDS),
            "plays": self._plays,
            "marks": self._marks,
            "verdict": "right" if solved else None,
            "letters": [
                {"written": piece.written, "sign": piece.sign, "ask_teacher": piece.folded}
                for piece in (self._word.pieces if solved else ())
            ],
        }

    def _next_word(self) -> None:
        self._word = next(self._words, None)
        self._options = self._options_for(self._word) if self._word else []
        self._marks = {}
        self._cheer_until = None
        self._plays += 1

    def _options_for(self, word: Word) -> list[Word]:
        """Words of about its length, so that counting the signs does not give the answer away."""
        random = self.lesson.random
        others = [other for other in self._pool if other is not word]
        others.sort(key=lambda other: abs(len(other.signs) - len(word.signs)) + 1.5 * random.random())
        options = [word, *others[: ROWS - 1]]
        random.shuffle(options)
        return options
