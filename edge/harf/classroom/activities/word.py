"""Spell a word from the teacher's list, letter by letter."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from harf.alphabets.spelling import Piece, Word
from harf.classroom.activities.activity import CHEER_SECONDS, HOME, Context
from harf.classroom.activities.drill import Drill
from harf.classroom.targets import Target

_LONGEST_JOINED_SIGN = 3


def shuffled_rounds(words: Sequence[Word], random: Random) -> Iterator[Word]:
    """Every word once before any comes again."""
    while words:
        yield from random.sample(words, len(words))


class SpellWord(Drill):
    screen = "word"
    _hint: bool

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._words = shuffled_rounds(context.alphabet.words, context.random)
        self._next_word()

    def afresh(self, context: Context) -> "SpellWord":
        drill = SpellWord(context)
        if self._word in context.alphabet.words:
            drill._word, drill._steps, drill._hint = self._word, self._steps, self._hint
            drill._ask_next()
        return drill

    def targets(self) -> tuple[Target, ...]:
        if self._word is None:
            return (HOME,)
        can_hint = self.sign is None or self.sign in self.context.alphabet.poses
        return (
            HOME,
            *([Target("hint", 1)] if can_hint else []),
            Target("undo", 2, repeats=True),
            Target("skip", 3, repeats=True),
            Target("next_word", 5),
        )

    def act(self, action: str) -> None:
        if action == "hint":
            self._hint = not self._hint
        elif action == "undo" and self._steps:
            self._steps.pop()
            self._ask_next()
        elif action == "skip" and self.sign:
            self.give_up()
            self._steps.append({self._pending()[0]: "skipped"})
            self._ask_next()
        elif action == "next_word":
            self._next_word()

    def on_right(self, sign: str) -> None:
        self._steps.append(dict.fromkeys(self._choices()[sign], "right"))
        self._ask_next()
        if self.sign is None and self._word:
            self.context.say(self._word.written)

    def advance(self) -> None:
        if self._word and self.sign is None and self.context.now >= self.asked_at + 2 * CHEER_SECONDS:
            self._next_word()

    def view(self) -> dict[str, Any]:
        if self._word is None:
            return {"word": None}
        marks = self._marks()
        pending = self._pending()
        finished = {} if pending else {"verdict": "skipped" if "skipped" in marks.values() else "right"}
        marks |= dict.fromkeys(pending[:1], "now")
        pictured = self.context.alphabet.pictures.get(self._word.written)
        return {
            **super().view(),
            **finished,
            "word": self._word.written,
            "picture": pictured and pictured.picture,
            "letters": [
                {"written": piece.written, "mark": marks.get(place), "ask_teacher": piece.folded}
                for place, piece in enumerate(self._pieces)
            ],
            "hint": self._hint or self.needs_drawing,
        }

    @property
    def _pieces(self) -> tuple[Piece, ...]:
        return self._word.pieces if self._word else ()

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
        vocabulary = self.context.alphabet.vocabulary
        # A school's own sign for a folded letter is added to the usual stand-in, not put in its place.
        joined |= {vocabulary.folds[sign]: run for sign, run in joined.items() if sign in vocabulary.folds}
        return {sign: run for sign, run in joined.items() if sign in vocabulary.signs}

    def _ask_next(self) -> None:
        self.ask(tuple(self._choices()))

    def _next_word(self) -> None:
        self._word = next(self._words, None)
        self._steps: list[dict[int, str]] = []
        self._hint = False
        self._ask_next()
