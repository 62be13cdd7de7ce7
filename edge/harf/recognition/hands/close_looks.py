"""When a followed hand is worth the landmark network's time: as it comes to rest, and then seldom."""

import math
from dataclasses import replace

import cv2
import numpy as np

from harf.core.arrays import Floats
from harf.core.frame import Frame
from harf.core.hand import Hand
from harf.recognition.hands.networks import HandNetworks

_MOVED = 0.08  # crop widths, by the palm or by any joint against it
_RESTING_SECONDS = 0.05
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.13, 0.5


class CloseLooks:
    """Follows one stream. A look stands for the hand wherever it goes, until its shape changes."""

    def __init__(self, networks: HandNetworks) -> None:
        self._networks = networks
        self._shape: Hand | None = None
        self._rest: Hand | None = None
        self._shaped_at = self._rested_at = self._due_at = -math.inf
        self.latest: Hand | None = None
        """As it was measured. The same object for as long as it stands."""
        self.misses = 0
        """Looks in a row that found no hand."""

    def measure(self, frame: Frame, tracked: Hand | None) -> Hand | None:
        """The tracked hand, as well as it is known."""
        if tracked is None or not self._networks.has_tracker:
            self._shape = self._rest = self.latest = None
            self.misses = 0
            return tracked
        time = frame.time
        if self._shape is None or _reshaping(tracked, self._shape) > _MOVED:
            self._shape = self._rest = tracked
            self._shaped_at = self._rested_at = self._due_at = time
            self.latest = None
        elif self._rest is None or abs(_travel(tracked, self._rest)) > _MOVED * tracked.region.size:
            self._rest, self._rested_at = tracked, time
        if time >= self._due_at and time - self._rested_at >= _RESTING_SECONDS:
            self._shape, seen = tracked, self._networks.look_closely(frame.pixels, tracked)
            self.latest, self.misses = (None if seen is tracked else seen), (0 if seen else self.misses + 1)
            pause = min(max(time - self._shaped_at, _SHORTEST_PAUSE), _LONGEST_PAUSE)
            self._due_at = time + (pause if seen else _RESTING_SECONDS)
        return _moved(self.latest, _travel(tracked, self._shape)) if self.latest else tracked


def _travel(hand: Hand, earlier: Hand) -> complex:
    return hand.region.centre - earlier.region.centre


def _reshaping(hand: Hand, earlier: Hand) -> float:
    return (
        cv2.norm(hand.points, _shifted(earlier.points, _travel(hand, earlier)), cv2.NORM_INF)
        / earlier.region.size
    )


def _moved(hand: Hand, by: complex) -> Hand:
    return replace(hand, points=_shifted(hand.points, by), region=hand.region.moved(by))


def _shifted(points: Floats, by: complex) -> Floats:
    return points + np.array((by.real, by.imag), np.float32)
