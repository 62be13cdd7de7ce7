"""Whether a hand is raised to sign or is at rest."""

import math

from edge.tracking.regions import Region

_UPRIGHT = math.radians(50)
_DESK_LINE = 0.8  # of the frame's height
_LOWERED_BY = 1.0  # crop widths, each about one and a half hands
_MEMORY_SECONDS = 2.0


class RaisedHands:
    """Some letters lie sideways, as resting hands do, so a sideways hand is judged by its height."""

    def __init__(self, frame_height: int) -> None:
        self._desk = _DESK_LINE * frame_height
        self._lowered = math.inf
        self._until = -math.inf

    def is_raised(self, hand: Region, time: float) -> bool:
        if abs(hand.angle) < _UPRIGHT:
            return True
        if time < self._until and hand.y > self._lowered:
            self._until = time + _MEMORY_SECONDS
            return False
        return not hand.points_down and hand.y < self._desk

    def note_signing(self, hand: Region, time: float) -> None:
        """A sideways hand well below where it has just signed has been lowered."""
        line = hand.y + _LOWERED_BY * hand.size
        self._lowered = min(line, self._lowered) if time < self._until else line
        self._until = time + _MEMORY_SECONDS

    def forget(self) -> None:
        self._until = -math.inf
