"""When a followed hand is worth the landmark network's time: as it comes to rest, and then seldom."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from harf.core.arrays import Floats
from harf.core.frame import Frame
from harf.core.hand import Hand, Look
from harf.recognition.hands.networks import HandNetworks

_MOVED = 0.08  # crop widths, by the palm or by any joint against it
_RESTING_SECONDS, _RESTLESS_SECONDS = 0.05, 0.15
_DOUBT_SECONDS, _SHORTEST_PAUSE, _LONGEST_PAUSE = 0.1, 0.13, 0.5
_MOST_MISSES = 2
_TRUSTED_SECONDS = 0.35  # a hand that never rests may be a passer-by's forearm, so its first look cannot wait


class Measured(NamedTuple):
    hand: Hand
    """As well as it is known, and where it is now."""
    look: Look
    seen: Hand
    """What the classifier should read. The same object for as long as a look stands."""
    points: Floats
    """For judging movement: always the tracker's, since a change of network would pass for some."""


class _Standing(NamedTuple):
    seen: Hand
    tracked: Hand
    """The tracker's, in the same frame."""
    first: Hand
    """The tracker's, when this shape was first looked at."""


class CloseLooks:
    """Follows one stream. A look stands for the hand as it slides, until its shape changes.

    Before a busy background the tracker's fingers flicker, so on a palm at rest only another look ends one.
    """

    def __init__(self, networks: HandNetworks) -> None:
        self._networks = networks
        self._shape: Hand | None = None
        self._standing: _Standing | None = None
        self._place = 0j
        self._shaped_at = self._rested_at = self._looked_at = self._due_at = -math.inf
        self._first_due_at = math.inf
        self._misses = 0

    def measure(self, frame: Frame, tracked: Hand, *, is_held: bool = False) -> Measured | None:
        """None once it has turned out to be no hand. One that `is_held`, for the reader, need not rest."""
        if not self._networks.has_tracker:
            return Measured(tracked, Look.CLOSE, tracked, tracked.points)
        if self._is_due(frame.time, tracked, is_held=is_held):
            self._look(frame, tracked)
        if self._misses == _MOST_MISSES:
            self.forget()
            return None
        if self._standing is None or self._standing.seen.is_rough:
            return Measured(
                tracked, Look.ROUGH if self._standing else Look.UNCHECKED, tracked, tracked.points
            )
        seen, then, first = self._standing
        hand = _moved(seen, tracked.palm_centre - then.palm_centre)
        return Measured(
            hand, Look.CLOSE, seen, _shifted(first.points, tracked.palm_centre - first.palm_centre)
        )

    def forget(self) -> None:
        """Its times too, since the next stream's clock may be behind this one's."""
        self._shape, self._standing, self._misses, self._looked_at = None, None, 0, -math.inf

    def _is_due(self, time: float, tracked: Hand, *, is_held: bool) -> bool:
        if self._shape is None:
            self._first_due_at = time + _TRUSTED_SECONDS
        if self._shape is None or abs(tracked.palm_centre - self._place) > _MOVED * tracked.region.size:
            self._place, self._rested_at = tracked.palm_centre, time
        rested, waited = time - self._rested_at, time - self._looked_at
        if self._shape is None or not _is_like(tracked, self._shape):
            if self._standing and not self._standing.seen.is_rough and rested >= _RESTING_SECONDS:
                return is_held or waited >= _DOUBT_SECONDS
            self._begin_shape(time, tracked)
        if time >= self._first_due_at and waited >= _RESTING_SECONDS:
            return True
        if time < self._due_at:
            return False
        is_resting = min(rested, time - self._shaped_at) >= _RESTING_SECONDS
        return is_held or is_resting or min(rested, waited) >= _RESTLESS_SECONDS

    def _begin_shape(self, time: float, tracked: Hand) -> None:
        self._shape, self._standing, self._shaped_at, self._due_at = tracked, None, time, time

    def _look(self, frame: Frame, tracked: Hand) -> None:
        time, last = frame.time, self._standing
        # Each look starts from the last one's crop, as if the landmark network were tracking.
        at = last and last.seen.region.moved(tracked.palm_centre - last.tracked.palm_centre)
        seen = self._networks.look_closely(frame.pixels, tracked, at)
        self._shape, self._looked_at, self._misses = tracked, time, 0 if seen else self._misses + 1
        if seen is None:
            self._standing, self._due_at = None, time + _RESTING_SECONDS
            return
        self._first_due_at = math.inf
        is_same = last is not None and _is_like(seen, last.seen)
        if last and not (is_same or _is_like(tracked, last.tracked)):
            self._begin_shape(time, tracked)
            return
        is_kept = last and (is_same or _is_like(tracked, last.first))
        self._standing = _Standing(seen, tracked, last.first if last and is_kept else tracked)
        self._due_at = time + min(max(time - self._shaped_at, _SHORTEST_PAUSE), _LONGEST_PAUSE)


def _is_like(hand: Hand, earlier: Hand) -> bool:
    """One that is a whole crop away may be another pupil's."""
    is_near = abs(hand.palm_centre - earlier.palm_centre) < earlier.region.size
    return is_near and hand.has_shape_of(earlier, _MOVED)


def _moved(hand: Hand, by: complex) -> Hand:
    return replace(hand, points=_shifted(hand.points, by), region=hand.region.moved(by))


def _shifted(points: Floats, by: complex) -> Floats:
    return points + np.array((by.real, by.imag), np.float32)
