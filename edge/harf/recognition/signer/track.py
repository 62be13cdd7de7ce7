"""One hand, followed from frame to frame by the landmark network."""

import math

import cv2

from harf.core.frame import Frame
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.recognition.signer.changes import HandPatch
from harf.recognition.signer.past import Backdrop
from harf.recognition.signer.people import Person

_REFRESH_SECONDS = 0.13  # an unchanged hand is measured again this often, so that a hold has several looks
_STEADY, MOVED = 0.025, 0.25  # crop widths, by any joint
_FAST, _LEAD = 0.08, 0.7  # crop widths between two looks, and the share of that which is expected again
_IDLE_SECONDS = 0.6
_GROWN = 1.15
_SETTLING_SECONDS, _CHECK_SECONDS = 0.1, 1.5
_READ_SECONDS, _FROZEN_SECONDS = 1.0, 20.0


class Track:
    def __init__(self, hand: Hand, owner: Person, frame: Frame, backdrop: Backdrop) -> None:
        self.hand = self._first = self._settled = hand
        self.owner, self.backdrop = owner, backdrop
        self.measured_at = self.settled_at = frame.time
        self._stride, self._stride_seconds = 0j, 0.0
        self._checked_at = frame.time
        self.signed_at = frame.time - _IDLE_SECONDS / 2
        self.doubts, self._shifted = 0, hand.region
        self._doubted_until = frame.time + _IDLE_SECONDS
        self.is_steady = self.has_moved = False
        self._patch: HandPatch | None = None

    def is_unchanged(self, frame: Frame) -> bool:
        is_recent = frame.time - self.measured_at < _REFRESH_SECONDS
        return bool(self._patch and is_recent and not self._patch.has_changed(frame.pixels))

    def expected_at(self, time: float) -> Region:
        """A fast hand would outrun a crop that waited where it last was."""
        region = self.hand.region
        if abs(self._stride) < _FAST * region.size or self._stride_seconds <= 0:
            return region
        lead = _LEAD * self._stride * min((time - self.measured_at) / self._stride_seconds, 1.5)
        return region.moved(lead)

    def move_to(self, hand: Hand, frame: Frame) -> None:
        self._stride = hand.region.centre - self.hand.region.centre
        self._stride_seconds = frame.time - self.measured_at
        self.is_steady = shift(hand, self.hand) < _STEADY
        self.hand, self.measured_at = hand, frame.time
        self.has_moved = self.has_moved or shift(hand, self._first) > MOVED
        if shift(hand, self._settled) > MOVED:
            self._settled, self.settled_at = hand, frame.time
        self._patch = None

    def may_be_only_part(self, hand: Hand, time: float) -> bool:
        """A crop that began too small creeps outward for a second, and reads another letter meanwhile."""
        if time > self._doubted_until or hand.region.size < _GROWN * self._first.region.size:
            return False
        self._doubted_until = -math.inf
        return True

    def has_shifted(self) -> bool:
        """Since this was last true. Until then it does not matter where the body is."""
        if math.dist(self.hand.region[:2], self._shifted[:2]) < _STEADY / 2 * self._shifted.size:
            return False
        self._shifted = self.hand.region
        return True

    def remember_look(self, frame: Frame) -> None:
        self._patch = HandPatch(frame.pixels, self.hand.region) if self.is_steady else None

    def has_slipped_to_picture(self, hand: Hand, frame: Frame) -> bool:
        """Whether the network now sees something that was there before the hand came."""
        has_just_settled = self._checked_at <= self.settled_at < frame.time - _SETTLING_SECONDS
        if not has_just_settled and frame.time - self._checked_at < _CHECK_SECONDS:
            return False
        self._checked_at = frame.time
        return self.backdrop.shows(frame.pixels, hand)

    def is_frozen(self, time: float) -> bool:
        """Nobody holds a sign so long. A picture that was followed by mistake is let go in the end."""
        return time - self.settled_at > _FROZEN_SECONDS

    def is_idle(self, time: float) -> bool:
        return time - self.signed_at > _IDLE_SECONDS

    def has_been_read(self, time: float) -> bool:
        return time - self.settled_at > _READ_SECONDS


def shift(hand: Hand, earlier: Hand) -> float:
    return cv2.norm(hand.points, earlier.points, cv2.NORM_INF) / earlier.region.size
