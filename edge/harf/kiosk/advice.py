"""When to show the pictures that say "more light" and "come closer"."""

import numpy as np

from harf.core.arrays import Image
from harf.core.hand import Hand

_LIT_LEVEL = 90
_LIT_SHARE = 0.02
"""Little more than a hand: a dark wall behind a lit pupil is not dim."""
_SMALL_HAND = 0.06
"""The hand's longer side, as a share of the picture's."""
_LOOK_SECONDS = 0.5
_PATIENCE_SECONDS = 1.5


class Adviser:
    """Advice appears and goes only once the cause has lasted, so that it does not flicker."""

    def __init__(self) -> None:
        self.advice: str | None = None
        self._looked = self._agreed = 0.0

    def watch(self, pixels: Image, hand: Hand | None, now: float) -> None:
        if now - self._looked < _LOOK_SECONDS:
            return
        self._looked = now
        advice = _advice(pixels, hand)
        if advice == self.advice or now - self._agreed >= _PATIENCE_SECONDS:
            self.advice, self._agreed = advice, now


def _advice(pixels: Image, hand: Hand | None) -> str | None:
    step = max(pixels.shape[1] // 32, 1)
    if (pixels[::step, ::step].max(axis=2) > _LIT_LEVEL).mean() < _LIT_SHARE:
        return "light"
    if hand and np.ptp(hand.points, axis=0).max() < _SMALL_HAND * max(pixels.shape[:2]):
        return "closer"
    return None
