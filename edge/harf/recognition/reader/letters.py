"""Reads signs over time: a segmenter, the guard for moving signs, and the favour shown to an asked sign."""

from collections.abc import Callable

import numpy as np

from harf.alphabets.vocabulary import Vocabulary
from harf.core.arrays import Floats
from harf.core.events import Event, Letter, WordEnd
from harf.recognition.reader.correlation import CorrelationSegmenter
from harf.recognition.reader.hold import HOLD_SECONDS, HoldSegmenter
from harf.recognition.reader.moving import MovingSignGuard
from harf.recognition.reader.observation import Observation, Segmenter, Step

SEGMENTERS: dict[str, Callable[[float], Segmenter]] = {
    "hold": lambda seconds: HoldSegmenter(hold_seconds=seconds),
    "correlation": lambda _: CorrelationSegmenter(),
}

_CLEARLY = 2
"""One sign explains a hand clearly better than another if it is this many times likelier.

Within that, the likelier is right in only half of the frames of `karsl`, `closeup` and `morocco`.
"""
_LEAST_LEAD = 0.4  # under it, the likeliest sign of `eshara` and `medis` hands is mostly wrong
_FAVOUR = 8  # lifts the weakest contender to a confidence that is read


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


def contenders(probabilities: Floats) -> Floats:
    """For each sign, whether no other explains the hand clearly better. None is, if none explains it."""
    best = probabilities.max()
    return (probabilities * _CLEARLY >= best) & (best >= _LEAST_LEAD)


def is_answer(probabilities: Floats | None, signs: tuple[str, ...], expected: tuple[str, ...]) -> bool:
    """Whether a hand plainly makes a sign that was asked for."""
    if probabilities is None or contenders(probabilities).sum() != 1:
        return False
    return signs[int(probabilities.argmax())] in expected


def _favour(seen: Observation, expected: tuple[str, ...]) -> Observation:
    """So that a close call is reported as a hold, for the drill to judge, and not passed over in silence."""
    if seen.probabilities is None:
        return seen
    is_favoured = contenders(seen.probabilities) & [sign in expected for sign in seen.signs]
    weighted = seen.probabilities * np.where(is_favoured, _FAVOUR, 1)
    no_sign = max(1 - float(seen.probabilities.sum()), 0)
    return seen._replace(probabilities=(weighted / (weighted.sum() + no_sign)).astype(np.float32))
