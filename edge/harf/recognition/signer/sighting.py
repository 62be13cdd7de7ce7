"""What is known of one hand that is not followed."""

import math

from harf.core.frame import Frame
from harf.core.hand import Hand
from harf.recognition.signer.liveness import Watch
from harf.recognition.signer.track import MOVED, shift

_IN_PLACE, _RISE = 0.07, 0.1  # crop widths
_WALKING, _JITTER = 1.2, 0.04  # crop widths: a second, and between two measurements
_TRAVEL = 0.1  # of the frame's width, which is more than a bump moves a picture


class Sighting:
    def __init__(self, hand: Hand, frame: Frame) -> None:
        self.hand, self.watch = hand, Watch(frame.pixels, hand)
        self.found_at = self.still_since = self.examined_at = self._measured_at = frame.time
        self.alive_at = self.travelled_at = self.reshaped_at = -math.inf
        self.moved_at: list[float] = []
        """When it lately seemed to move by itself."""
        self.passed_at = frame.time
        """When it last may have been going sideways at a walking pace."""
        self.already_read: Hand | None = None
        """How it was when it was let go. It must sign anew to be followed again."""
        self._origin, self._first_y = hand.region, hand.region.y

    @property
    def has_risen(self) -> bool:
        return self._first_y - self.hand.region.y > _RISE * self.hand.region.size

    def move_to(self, hand: Hand, frame: Frame) -> bool:
        """Whether it is still the same hand."""
        last, now = self.hand.region, hand.region
        across, down = abs(now.x - last.x) / last.size, abs(now.y - last.y) / last.size
        if across > max(2 * down, _WALKING * (frame.time - self._measured_at), _JITTER):
            self.passed_at = frame.time
        if shift(hand, self.hand) > _IN_PLACE:
            self.still_since = frame.time
        if not hand.has_shape_of(self.hand, MOVED):  # it may be a picture that a passing hand left behind
            self.alive_at, self.travelled_at, self.reshaped_at = -math.inf, -math.inf, frame.time
        self.hand, self.watch, self._measured_at = hand, Watch(frame.pixels, hand), frame.time
        if not now.is_same(last):
            self._origin = now
            return False
        if math.dist(now[:2], self._origin[:2]) > _TRAVEL * frame.pixels.shape[1]:
            self._origin, self.travelled_at = now, frame.time
        return True
