"""Read a word: the drawn hand spells, and the pupil picks what it spelled."""

from typing import Any

from harf.alphabets.spelling import Word
from harf.classroom.activities.activity import CHEER_SECONDS, HOME, Activity, Context
from harf.classroom.activities.word import shuffled_rounds
from harf.classroom.choices import alike_choices, pictures_are_fair
from harf.classroom.targets import ROWS, Target

SPEEDS = (0.5, 0.8, 1.2, 1.8, 2.6)
"""Letters a second."""
_SPEED_STEPS = {"slower": -1, "faster": 1}
# The page repeats the word by itself, so a pupil with only the camera needs no edge for `replay`.
_CONTROLS = (HOME, Target("faster", 1, repeats=True), Target("slower", 2, repeats=True), Target("replay"))


class ReadWord(Activity):
    screen = "read"
    _marks: dict[str, str]
    _cheer_until: float | None

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        alphabet = context.alphabet
        self._listed = [word for word in alphabet.words if alphabet.can_draw(word)]
        self._pictures = {entry.word: entry for entry in alphabet.spare_words.values()} | alphabet.pictures
        self._topics = {entry.topic for entry in alphabet.pictures.values()}
        has_a_choice = len({word.signs for word in self._listed}) > 1
        self._words = shuffled_rounds(self._listed if has_a_choice else (), context.random)
        self._speed = 1
        self._plays = 0
        self._next_word()

    def afresh(self, context: Context) -> "ReadWord":
        read = ReadWord(context)
        read._speed = self._speed
        if read._word and self._word in read._listed:
            read._word, read._choices, read._marks = self._word, self._choices, self._marks
            read._cheer_until = self._cheer_until
        return read

    def targets(self) -> tuple[Target, ...]:
        if self._word is None:
            return (HOME,)
        picks = (Target(pick, ROWS + n, word.written) for n, (pick, word) in enumerate(self._choices.items()))
        return (*_CONTROLS, *picks)

    def act(self, action: str) -> None:
        if self._cheer_until is not None or self._word is None:
            return
        if action in _SPEED_STEPS:
            self._speed = min(max(self._speed + _SPEED_STEPS[action], 0), len(SPEEDS) - 1)
        elif action in self._choices:
            right = self._choices[action] is self._word
            self._marks = {**self._marks, action: "right" if right else "wrong"}
            if right:
                self._cheer_until = self.context.now + 2 * CHEER_SECONDS
                self.context.say(self._word.written)
                return
        self._plays += 1

    def advance(self) -> None:
        if self._cheer_until is not None and self.context.now >= self._cheer_until:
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
            "pictures": self._shown_pictures(),
            "verdict": "right" if solved else None,
            "letters": [
                {"written": piece.written, "sign": piece.sign, "ask_teacher": piece.folded}
                for piece in (self._word.pieces if solved else ())
            ],
        }

    def _shown_pictures(self) -> dict[str, str]:
        """Where they would give the answer away, each waits until its word is picked."""
        entries = {pick: self._pictures.get(word.written) for pick, word in self._choices.items()}
        shown = entries if pictures_are_fair([*entries.values()], self._topics) else self._marks
        return {pick: entry.picture for pick, entry in entries.items() if entry and pick in shown}

    def _next_word(self) -> None:
        self._word = next(self._words, None)
        choices = self._choices_for(self._word) if self._word else []
        self._choices = {f"pick-{n}": word for n, word in enumerate(choices)}
        self._marks = {}
        self._cheer_until = None
        self._plays += 1

    def _choices_for(self, word: Word) -> list[Word]:
        spares, random = [*self.context.alphabet.spare_words], self.context.random
        return alike_choices(word, listed=self._listed, spares=spares, pictures=self._pictures, random=random)
