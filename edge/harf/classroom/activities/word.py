"""Spell a word from the teacher's list."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from harf.alphabets.spelling import Word
from harf.classroom.activities.activity import CHEER_SECONDS, HOME, Context
from harf.classroom.activities.speller import Speller
from harf.classroom.targets import Target


def shuffled_rounds(words: Sequence[Word], random: Random) -> Iterator[Word]:
    """Every word once before any comes again."""
    while words:
        yield from random.sample(words, len(words))


class SpellWord(Speller):
    screen = "word"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._words = shuffled_rounds(context.alphabet.words, context.random)
        self._next_word()

    def afresh(self, context: Context) -> "SpellWord":
        drill = SpellWord(context)
        if self.word in context.alphabet.words:
            drill.take_over(self)
        return drill

    def targets(self) -> tuple[Target, ...]:
        if self.word is None:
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
            self.hint = not self.hint
        elif action == "undo":
            self.undo()
        elif action == "skip":
            self.skip()
        elif action == "next_word":
            self._next_word()

    def advance(self) -> None:
        if self.word and self.sign is None and self.context.now >= self.asked_at + 2 * CHEER_SECONDS:
            self._next_word()

    def view(self) -> dict[str, Any]:
        if self.word is None:
            return super().view()
        pictured = self.context.alphabet.pictures.get(self.word.written)
        return {**super().view(), "picture": pictured and pictured.picture}

    def _next_word(self) -> None:
        self.begin(next(self._words, None))
