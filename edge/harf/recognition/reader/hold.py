"""The default segmenter: a letter is a sign that is held still."""

import math
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from harf.core.arrays import Floats
from harf.core.events import Event, Letter, Unsure, WordEnd
from harf.core.hand import Look
from harf.recognition.reader.motion import Posture, posture_of
from harf.recognition.reader.observation import WORD_GAP_SECONDS, Observation, Step

HOLD_SECONDS = 0.27
LEAST_CONFIDENCE = 0.6
_FULL_CONFIDENCE = 0.9
_NEARLY = 0.99
_DOUBTFUL_HOLDS = 1.5  # a sign at the least confidence must be held this many times as long
_UNSURE_HOLDS = 3.5
_LONGEST_STEP = 0.125  # a longer gap between two looks at the hand is not counted as holding
_LONGEST_WAIT = 0.2  # under a hold, so that one look is never enough

# In palm lengths.
_STILL_TRAVEL, _STILL_BEND = 0.12, 0.25
_SLIDE, _RELEASE, _NEW_SHAPE = 0.4, 0.22, 0.2


class _Look(NamedTuple):
    time: float
    seconds: float
    """Of holding that this look vouches for."""
    probabilities: Floats
    posture: Posture | None
    rank: Look


@dataclass
class _Written:
    sign: str
    posture: Posture | None
    released: bool = False
    has_left: bool = False


class HoldSegmenter:
    def __init__(self, *, hold_seconds: float = HOLD_SECONDS) -> None:
        self._hold_seconds = hold_seconds
        self._hold: deque[_Look] = deque()
        self._written: _Written | None = None
        self._seen_at = self._stepped_at = -math.inf
        self._is_answered = False

    def step(self, seen: Observation) -> Step:
        seconds = min(seen.time - self._stepped_at, _LONGEST_STEP) if self._stepped_at > -math.inf else 0.0
        self._stepped_at = seen.time
        ended = self._end_word() if seen.time - self._seen_at >= WORD_GAP_SECONDS else ()
        if seen.probabilities is None:
            return Step(events=ended)
        waited = min(seen.waited, _LONGEST_WAIT, seen.time - self._seen_at)
        self._seen_at = seen.time
        posture = None if seen.points is None else posture_of(seen.points, seen.sway)
        self._extend_hold(_Look(seen.time, max(seconds, waited), seen.probabilities, posture, seen.look))
        step = self._judge(seen.signs)
        return step._replace(events=ended + step.events)

    def finish(self) -> tuple[Event, ...]:
        self._stepped_at = -math.inf
        return self._end_word()

    def _end_word(self) -> tuple[Event, ...]:
        events = (WordEnd(self._seen_at),) if self._written else ()
        self._hold.clear()
        self._written, self._seen_at, self._is_answered = None, -math.inf, False
        return events

    def _extend_hold(self, look: _Look) -> None:
        """Keeps the latest looks that show the hand as it is now."""
        hold = self._hold
        if hold and not _is_same(hold[-1], look):
            hold.clear()
        while hold and not _is_same(hold[0], look):
            hold.popleft()
        while hold and look.time - hold[0].time > (_UNSURE_HOLDS + 0.5) * self._hold_seconds:
            hold.popleft()
        hold.append(look)

    def _judge(self, signs: tuple[str, ...]) -> Step:
        first, last = self._hold[0], self._hold[-1]
        held = sum(look.seconds for look in self._hold)
        recent = [
            look for look in self._hold if last.time - look.time <= _DOUBTFUL_HOLDS * self._hold_seconds
        ]
        rank = max(look.rank for look in recent)
        recent = [look for look in recent if look.rank == rank]
        mean = np.add.reduce([look.probabilities for look in recent]) / len(recent)
        best = int(mean.argmax())
        sign, confidence = signs[best], float(mean[best])
        self._is_answered &= held >= self._hold_seconds
        if self._is_already_written(sign, last.posture, held):
            assert self._written
            return Step(self._written.sign, confidence, 1.0) if confidence >= LEAST_CONFIDENCE else Step()
        if confidence < LEAST_CONFIDENCE:
            if self._is_answered or rank is Look.UNCHECKED or held < _UNSURE_HOLDS * self._hold_seconds:
                return Step()
            self._is_answered = True
            return Step(events=(Unsure(first.time, last.time, mean),))
        doubt = max(_FULL_CONFIDENCE - confidence, 0) / (_FULL_CONFIDENCE - LEAST_CONFIDENCE)
        progress = held / (self._hold_seconds * (1 + doubt * (_DOUBTFUL_HOLDS - 1)))
        if progress < 1 or rank is Look.UNCHECKED:
            return Step(sign, confidence, min(progress, _NEARLY))
        self._written, self._is_answered = _Written(sign, last.posture), True
        return Step(sign, confidence, 1.0, (Letter(sign, first.time, last.time, confidence),))

    def _is_already_written(self, sign: str, posture: Posture | None, held: float) -> bool:
        """One letter a hold: the hand must move on first, by a slide, a release or a new shape."""
        written = self._written
        if written is None or written.released:
            return False
        if posture is None or written.posture is None:
            written.released = sign != written.sign and held >= self._hold_seconds / 2
            return sign == written.sign
        change = posture.change_from(written.posture)
        written.released = sign != written.sign and change.reshaping > _RELEASE
        shift = posture.slide_from(written.posture)
        written.has_left |= abs(shift) > _SLIDE
        if written.released or (sign != written.sign and (written.has_left or change.bend > _NEW_SHAPE)):
            return False
        # A double slides sideways or bounces back. A hand that stops higher or lower was rising or falling.
        if written.has_left and (abs(shift.real) > abs(shift.imag) or abs(shift) < _SLIDE / 2):
            return False
        if held >= self._hold_seconds and (settled := self._hold[0].posture):
            # A drift is no slide.
            written.posture, written.has_left = (
                written.posture._replace(centre=settled.centre, sway=settled.sway),
                False,
            )
        return True


def _is_same(earlier: _Look, now: _Look) -> bool:
    if earlier.posture is None or now.posture is None:
        return bool(earlier.probabilities.argmax() == now.probabilities.argmax())
    change = now.posture.change_from(earlier.posture)
    return change.travel < _STILL_TRAVEL and change.bend < _STILL_BEND
