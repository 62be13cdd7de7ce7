"""The choices on a screen, and choosing one by holding a hand at the picture's edge."""

from collections.abc import Sequence
from typing import NamedTuple

from harf.core.hand import FINGERS, Hand

DWELL_SECONDS = 1.3
EDGE = 0.17
"""The share of the picture's width, on each side, that belongs to the targets."""
ROWS = 3
LOWEST = 0.85
"""Below this share of the picture's height, a hand is resting and not choosing."""
_STRAY_SECONDS = 0.25
_PALM = FINGERS["middle"][0]  # steadier than a fingertip, and not moved by forming a sign


class Target(NamedTuple):
    action: str
    slot: int | None = None
    """0 to 2 run down the screen's right edge and 3 to 5 down its left. None is off the edges."""
    text: str | None = None
    """Shown in place of the action's own icon and name."""
    repeats: bool = False
    """Dwelling on chooses it again."""


Point = tuple[float, float]


def pointer(hand: Hand, shape: Sequence[int]) -> Point:
    """Where the hand is on the mirrored screen, in 0..1."""
    x, y = hand.points[_PALM].tolist()
    return 1 - x / shape[1], y / shape[0]


def target_at(point: Point, targets: Sequence[Target]) -> Target | None:
    x, y = point
    if EDGE < x < 1 - EDGE or y >= LOWEST:
        return None
    slot = int(max(y, 0) / LOWEST * ROWS) + (ROWS if x < 0.5 else 0)
    return next((target for target in targets if target.slot == slot), None)


class Dwell:
    def __init__(self) -> None:
        self.slot: int | None = None
        self.progress = 0.0
        self._since = self._last_on = 0.0
        self._spent = False

    def step(self, target: Target | None, now: float) -> Target | None:
        """The target, at the moment that it is chosen."""
        slot = target.slot if target else None
        if slot != self.slot:
            if self.slot is not None and now - self._last_on < _STRAY_SECONDS:
                return None
            self.slot, self._since, self._spent, self.progress = slot, now, False, 0.0
        self._last_on = now
        # A hand that stays put must not choose whatever the next screen puts under it.
        if target is None or self._spent:
            return None
        self.progress = (now - self._since) / DWELL_SECONDS
        if self.progress < 1:
            return None
        self._since, self._spent, self.progress = now, not target.repeats, 0.0
        return target
