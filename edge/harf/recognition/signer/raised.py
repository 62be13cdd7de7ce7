"""Whether a hand is raised to sign or is at rest."""

import math

from harf.core.regions import Region

_UPRIGHT = math.radians(50)
_LOW, _DESK = 0.65, 0.8  # of the frame's height
_LOWERED_BY = 1.0  # crop widths, each about one and a half hands
_MEMORY_SECONDS = 2.0


class RaisedHands:
    """Some letters lie sideways, as resting hands do, so a sideways hand is judged by its height."""

    def __init__(self, frame_height: int, *, may_point_down: bool = False) -> None:
        """Where signs `may_point_down`, as 6 and 8 do, such a hand is judged as a sideways one is."""
        self._height, self._may_point_down = frame_height, may_point_down
        self._lowered = math.inf
        self._until = -math.inf

    def is_raised(self, hand: Region, time: float) -> bool:
        if abs(hand.angle) < _UPRIGHT:
            return True
        if time < self._until and hand.y > self._lowered:
            self._until = time + _MEMORY_SECONDS
            return False
        if hand.points_down and not self._may_point_down:
            return False
        # A small hand is a small or far signer's, whose whole body is low in the picture.
        return hand.y < max(_DESK * self._height, self._height - hand.size)

    def is_low(self, hand: Region) -> bool:
        return hand.y > _LOW * self._height and hand.y - hand.size / 2 > (1 - _LOW) * self._height

    def note_signing(self, hand: Region, time: float) -> None:
        """A sideways hand well below where it has just signed has been lowered."""
        line = hand.y + _LOWERED_BY * hand.size
        self._lowered = min(line, self._lowered) if time < self._until else line
        self._until = time + _MEMORY_SECONDS

    def forget(self) -> None:
        self._until = -math.inf
