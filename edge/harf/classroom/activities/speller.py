"""Asks for one word, letter by letter."""

from typing import Any

from harf.alphabets.spelling import Piece, Word
from harf.classroom.activities.activity import Context
from harf.classroom.activities.drill import Drill

_LONGEST_JOINED_SIGN = 3


class Speller(Drill):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.begin(None)

    def begin(self, word: Word | None) -> None:
        self.word, self.hint = word, False
        self._steps: list[dict[int, str]] = []
        self._ask_next()

    def take_over(self, other: "Speller") -> None:
        self.word, self._steps, self.hint = other.word, other._steps, other.hint
        self._ask_next()

    def undo(self) -> None:
        if self._steps:
            self._steps.pop()
            self._ask_next()

    def skip(self) -> None:
        if self.sign:
            self.give_up()
            self._step({self._pending()[0]: "skipped"})

    def on_right(self, sign: str) -> None:
        self._step(dict.fromkeys(self._choices()[sign], "right"))

    def on_end(self, *, was_spelled: bool) -> None:
        """`was_spelled` unless the last letter was skipped."""
        if self.word and was_spelled:
            self.context.say(self.word.written)

    @property
    def has_skipped(self) -> bool:
        return "skipped" in self._marks().values()

    @property
    def shows_drawing(self) -> bool:
        return self.hint or self.needs_drawing

    def view(self) -> dict[str, Any]:
        if self.word is None:
            return {"word": None}
        pending = self._pending()
        finished = {} if pending else {"verdict": "skipped" if self.has_skipped else "right"}
        marks = self._marks() | dict.fromkeys(pending[:1], "now")
        return {
            **super().view(),
            **finished,
            "word": self.word.written,
            "letters": [
                {"written": piece.written, "mark": marks.get(place), "ask_teacher": piece.folded}
                for place, piece in enumerate(self._pieces)
            ],
            "hint": self.shows_drawing,
        }

    @property
    def _pieces(self) -> tuple[Piece, ...]:
        return self.word.pieces if self.word else ()

    def _step(self, marks: dict[int, str]) -> None:
        self._steps.append(marks)
        self._ask_next()
        if self.sign is None:
            self.on_end(was_spelled="right" in marks.values())

    def _marks(self) -> dict[int, str]:
        return {place: mark for step in self._steps for place, mark in step.items()}

    def _pending(self) -> list[int]:
        done = self._marks()
        return [place for place, piece in enumerate(self._pieces) if piece.sign and place not in done]

    def _choices(self) -> dict[str, list[int]]:
        """Each sign that is right now, with the places that it fills: one sign may write several letters."""
        pending = self._pending()[:_LONGEST_JOINED_SIGN]
        runs = (pending[:length] for length in range(1, len(pending) + 1))
        joined = {"".join(self._pieces[place].sign for place in run): run for run in runs}
        vocabulary = self.alphabet.vocabulary
        # A school's own sign for a folded letter is added to the usual stand-in, not put in its place.
        joined |= {vocabulary.folds[sign]: run for sign, run in joined.items() if sign in vocabulary.folds}
        return {sign: run for sign, run in joined.items() if sign in vocabulary.signs}

    def _ask_next(self) -> None:
        self.ask(tuple(self._choices()))
