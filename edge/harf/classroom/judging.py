"""Judges a hand against the sign that was asked for, which is far easier than open reading."""

from collections.abc import Collection
from typing import Literal, NamedTuple

import numpy as np

from harf.alphabets.vocabulary import Vocabulary
from harf.core.events import Event, Letter, Unsure
from harf.recognition.reader.hold import HoldSegmenter
from harf.recognition.reader.observation import Observation
from harf.recognition.recogniser import Reading

_LENIENCY = 8
"""How many times likelier the expected sign is taken to be than any other answer, before looking.

On sources left out of training, 12 begins to accept over 15% of look-alikes.
A held hand gets more chances than their single pictures do, hence the margin.
"""
_CERTAIN = 0.97
_SETTLING_SECONDS = 1.0


class Verdict(NamedTuple):
    kind: Literal["right", "unsure", "wrong"]
    sign: str | None = None
    """What was read, unless unsure."""


class Judge:
    def __init__(self, vocabulary: Vocabulary, hold_seconds: float) -> None:
        self._vocabulary = vocabulary
        self._segmenter = HoldSegmenter(hold_seconds=hold_seconds)
        self.hold = 0.0
        """0..1: how much of the hold that accepts the expected sign has passed."""
        self.expect((), now=0)

    def expect(self, signs: Collection[str], *, now: float) -> None:
        """Any one of `signs` will be right. A hand that is still held from before is not counted twice."""
        groups = [group for group in self._vocabulary.look_alikes if set(group) & set(signs)]
        self._expected, self._asked = signs, now
        self._similar = {sign for group in groups for sign in group}
        self._weights = np.array([_LENIENCY if sign in signs else 1 for sign in self._vocabulary.signs])

    def forget(self) -> None:
        self._segmenter.finish()
        self.hold = 0.0

    def step(self, reading: Reading) -> Verdict | None:
        probabilities = reading.probabilities
        if probabilities is not None:
            weighted = probabilities * self._weights
            no_sign = max(1 - float(probabilities.sum()), 0)
            probabilities = (weighted / (weighted.sum() + no_sign)).astype(np.float32)
        points = reading.hand.points if reading.hand else None
        step = self._segmenter.step(Observation(reading.time, self._vocabulary.signs, probabilities, points))
        self.hold = step.hold if step.guess in self._expected else 0.0
        return next(filter(None, map(self._verdict, step.events)), None)

    def _verdict(self, event: Event) -> Verdict | None:
        if isinstance(event, Letter) and event.letter in self._expected:
            return Verdict("right", event.letter)
        # A hold that began with the question is the hand left over from the last one, not an answer.
        if not isinstance(event, Letter | Unsure) or event.start < self._asked + _SETTLING_SECONDS:
            return None
        if isinstance(event, Letter) and event.confidence >= _CERTAIN and event.letter not in self._similar:
            return Verdict("wrong", event.letter)
        return Verdict("unsure")
