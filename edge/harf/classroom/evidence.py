"""What the camera showed over a stretch of time, before any favour to the sign that was asked for."""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from harf.classroom.fingers import difference
from harf.core.arrays import Floats
from harf.core.hand import Hand, Look
from harf.recognition.reader.letters import contenders
from harf.recognition.recogniser import Reading

_MEMORY_SECONDS = 4.0


class _Look(NamedTuple):
    time: float
    probabilities: Floats
    hand: Hand | None
    rank: Look
    is_excused: bool


class Evidence:
    def __init__(self, looks: Sequence[_Look], signs: Sequence[str]) -> None:
        self.is_excused = any(look.is_excused for look in looks)
        best = max(look.rank for look in looks)
        looks = [look for look in looks if look.rank == best]
        self._hands = [look.hand for look in looks if look.hand]
        mean = np.mean([look.probabilities for look in looks], axis=0)
        self.shares: dict[str, float] = dict(zip(signs, mean.tolist(), strict=False))
        self.contenders = [sign for sign, is_one in zip(signs, contenders(mean), strict=False) if is_one]
        """The signs that nothing explains clearly better. Empty for a hand that makes no sign."""

    @cached_property
    def pose(self) -> Floats | None:
        """None for classifiers that track no hand."""
        return np.median([hand.pose for hand in self._hands], axis=0) if self._hands else None

    def best(self, poses: Mapping[str, Floats]) -> str | None:
        """The one sign that this is. Where the classifier hesitates, the nearest of their poses decides."""
        signs = self.contenders
        if len(signs) > 1 and all(sign in poses for sign in signs) and (pose := self.pose) is not None:
            return min(signs, key=lambda sign: difference(pose, poses[sign]).distance)
        return max(signs, key=self.shares.__getitem__, default=None)

    def is_like(self, earlier: "Evidence") -> bool:
        """Whether the hand is as it was: by the sign that it made or, if it made none, by its fingers."""
        if earlier.contenders:
            return not set(earlier.contenders).isdisjoint(self.contenders)
        if self.pose is None or earlier.pose is None:
            return not self.contenders
        return bool(difference(self.pose, earlier.pose).fingers.max() < 1)


class RecentLooks:
    def __init__(self, signs: Sequence[str]) -> None:
        self._signs = signs
        self._looks: deque[_Look] = deque()

    def add(self, reading: Reading, *, is_excused: bool) -> None:
        """Nothing is held against a pupil for a stretch with a look that `is_excused`."""
        looks = self._looks
        if reading.probabilities is not None:
            looks.append(_Look(reading.time, reading.probabilities, reading.hand, reading.look, is_excused))
        while looks and reading.time - looks[0].time > _MEMORY_SECONDS:
            looks.popleft()

    def between(self, start: float, end: float) -> Evidence | None:
        looks = [look for look in self._looks if start <= look.time <= end]
        return Evidence(looks, self._signs) if looks else None
