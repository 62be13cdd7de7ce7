"""Maraqa and others' segmenter (2012): cut where successive outputs correlate below zero."""

import math

import numpy as np

from harf.core.arrays import Floats
from harf.core.events import Event, Letter, WordEnd
from harf.recognition.reader.observation import WORD_GAP_SECONDS, Observation, Step


class CorrelationSegmenter:
    """Writes each stretch's likeliest sign when the stretch ends. It cannot see a double letter."""

    def __init__(self) -> None:
        self._last: Observation | None = None
        self._total: Floats = np.zeros(0)
        self._count, self._start = 0, math.nan

    def step(self, seen: Observation) -> Step:
        events: tuple[Event, ...] = ()
        if self._last and seen.time - self._last.time >= WORD_GAP_SECONDS:
            events = self.finish()
        if seen.probabilities is None:
            return Step(events=events)
        if self._last is None or _is_cut(self._last, seen):
            events += self._letter()
            self._total, self._count, self._start = np.zeros_like(seen.probabilities), 0, seen.time
        self._last, self._total, self._count = seen, self._total + seen.probabilities, self._count + 1
        (letter,) = self._letter()
        return Step(letter.letter, letter.confidence, 0.0, events)

    def finish(self) -> tuple[Event, ...]:
        events: tuple[Event, ...] = (*self._letter(), WordEnd(self._last.time)) if self._last else ()
        self._last = None
        return events

    def _letter(self) -> tuple[Letter, ...]:
        if self._last is None:
            return ()
        best = int(self._total.argmax())
        confidence = float(self._total[best]) / self._count
        return (Letter(self._last.signs[best], self._start, self._last.time, confidence),)


def _is_cut(before: Observation, now: Observation) -> bool:
    assert before.probabilities is not None and now.probabilities is not None
    # A correlation has its covariance's sign.
    return float((before.probabilities - before.probabilities.mean()) @ now.probabilities) < 0
