"""Reads signs over time: a segmenter, the guard for moving signs, and the favour shown to an asked sign."""

from collections.abc import Callable

import numpy as np

from harf.alphabets.vocabulary import Vocabulary
from harf.core.events import Event, Letter, WordEnd
from harf.recognition.reader.correlation import CorrelationSegmenter
from harf.recognition.reader.hold import HOLD_SECONDS, HoldSegmenter
from harf.recognition.reader.moving import MovingSignGuard
from harf.recognition.reader.observation import Observation, Segmenter, Step

SEGMENTERS: dict[str, Callable[[float], Segmenter]] = {
    "hold": lambda seconds: HoldSegmenter(hold_seconds=seconds),
    "correlation": lambda _: CorrelationSegmenter(),
}

_LENIENCY = 8
"""How many times likelier an expected sign is taken to be than any other answer, before looking.

On sources left out of training, 12 begins to accept over 15% of look-alikes.
A held hand gets more chances than their single pictures do, hence the margin.
"""


class LetterReader:
    def __init__(
        self, vocabulary: Vocabulary, *, segmenter: str = "hold", hold_seconds: float = HOLD_SECONDS
    ) -> None:
        self._segmenter = SEGMENTERS[segmenter](hold_seconds)
        self._guard = MovingSignGuard(vocabulary.moving_shapes)
        self._expected: tuple[str, ...] = ()
        self._has_answered = False

    def step(self, seen: Observation, *, expected: tuple[str, ...] = (), is_choosing: bool = False) -> Step:
        """`expected` are the signs that a drill would call right. A hand that `is_choosing` signs nothing."""
        if expected != self._expected:
            self._expect(expected)
        if expected:
            seen = _favour(seen, expected)
        step = self._guard.step(seen, self._segmenter.step(seen))
        if is_choosing:
            return Step(events=tuple(event for event in step.events if isinstance(event, WordEnd)))
        for event in step.events:
            self._has_answered |= isinstance(event, Letter) and event.letter in expected
        return step

    def finish(self) -> tuple[Event, ...]:
        """Ends the stream and forgets it."""
        return self._guard.finish() + self._segmenter.finish()

    def _expect(self, signs: tuple[str, ...]) -> None:
        """A hand that was ready before the question is read afresh, but no hold answers two in a row."""
        if signs and not self._has_answered:
            self.finish()
        self._expected, self._has_answered = signs, False


def _favour(seen: Observation, expected: tuple[str, ...]) -> Observation:
    if seen.probabilities is None:
        return seen
    weighted = seen.probabilities * [_LENIENCY if sign in expected else 1 for sign in seen.signs]
    no_sign = max(1 - float(seen.probabilities.sum()), 0)
    return seen._replace(probabilities=(weighted / (weighted.sum() + no_sign)).astype(np.float32))
