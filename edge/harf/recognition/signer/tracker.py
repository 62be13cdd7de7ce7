"""Follows one signer's raised hand from frame to frame."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2

from harf.core.arrays import Image
from harf.core.frame import Frame
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.recognition.hands.networks import HandNetworks
from harf.recognition.signer.changes import HandPatch
from harf.recognition.signer.raised import RaisedHands
from harf.recognition.signer.search import SEARCH_SECONDS, SearchPlan

# By whether the followed hand is idle and whether it has moved: the seconds between searches for another,
# and how much of the picture must change to call for one, in areas of the followed hand's crop.
_RIVAL_SEARCHES = {
    (False, True): (0.9, 0.4),
    (False, False): (0.3, 0.1),
    (True, True): (0.3, 0.05),
    (True, False): (SEARCH_SECONDS, 0.0),
}
_ARRIVAL_SECONDS = 1.5
_IDLE_SECONDS = 0.6
_REFRESH_SECONDS = 0.13  # an unchanged hand is measured again this often, so that a hold has several looks
_PRESENT_TO_START, _PRESENT_TO_KEEP = 0.7, 0.5
_MUCH_NEARER = 1.4
_STEADY, _MOVED = 0.025, 0.25  # crop widths, by any joint
_HANDS_A_SEARCH = 2

SignTest = Callable[[Image, Hand], bool]


@dataclass
class _Track:
    hand: Hand
    first: Hand
    measured_at: float
    signed_at: float
    has_moved: bool = False
    patch: HandPatch | None = None


class Tracker:
    """`is_sign` lets a hand that signs take over from one that is only held up."""

    def __init__(
        self,
        networks: HandNetworks,
        *,
        is_sign: SignTest = lambda pixels, hand: True,
        skip_unchanged: bool = True,
    ) -> None:
        self._palms, self._landmarks = networks
        self._is_sign, self._skip_unchanged = is_sign, skip_unchanged
        self.reset()

    def reset(self) -> None:
        self._shape: tuple[int, ...] = ()
        self._track: _Track | None = None
        self._searched_at = -math.inf

    def follow(self, frame: Frame) -> Hand | None:
        """The same object as last time while the hand's picture is unchanged."""
        if frame.pixels.shape != self._shape:
            self.reset()
            height, width, _ = self._shape = frame.pixels.shape
            self._plan, self._raised = SearchPlan(width, height), RaisedHands(height)
        if self._track:
            self._update(self._track, frame)
        if window := self._next_window(frame):
            self._search(window, frame)
        return self._track.hand if self._track else None

    def _update(self, track: _Track, frame: Frame) -> None:
        pixels, time = frame
        if (
            track.patch
            and time - track.measured_at < _REFRESH_SECONDS
            and not track.patch.has_changed(pixels)
        ):
            return
        last = track.hand.region
        hand = self._landmarks.find(pixels, last)
        if hand.presence < _PRESENT_TO_KEEP:
            hand = self._find_again(frame, last) or hand
        if hand.presence < _PRESENT_TO_KEEP or not self._raised.is_raised(hand.region, time):
            self._track = None
            self._plan.look_again(last)
            self._searched_at = time
            return
        is_steady = _shift(hand, track.hand) < _STEADY
        track.hand, track.measured_at = hand, time
        track.has_moved = track.has_moved or _shift(hand, track.first) > _MOVED
        track.patch = HandPatch(pixels, hand.region) if self._skip_unchanged and is_steady else None
        if self._is_sign(pixels, hand):
            track.signed_at = time
            if is_steady:
                self._raised.note_signing(hand.region, time)

    def _find_again(self, frame: Frame, last: Region) -> Hand | None:
        """A hand that outran its crop is still close by, and still about the same size."""
        self._plan.note(frame)
        for palm in self._palms.find(frame.pixels, Region(last.x, last.y, 2.5 * last.size)):
            is_same = last.overlaps(palm.region) or self._may_sign(palm.region, frame.time)
            if is_same and 0.5 < palm.region.size / last.size < 2:
                return self._landmarks.find(frame.pixels, palm.region)
        return None

    def _next_window(self, frame: Frame) -> Region | None:
        track = self._track
        pause, least_change = self._plan.pause, 0.0
        if track:
            pause, least_change = _RIVAL_SEARCHES[self._is_idle(track, frame.time), track.has_moved]
        if frame.time - self._searched_at < pause:
            return None
        self._searched_at = frame.time
        self._plan.note(frame)
        if track:
            self._plan.excuse(track.hand.region)
            if self._plan.changed_area <= least_change * track.hand.region.size**2:
                return None
        return self._plan.next_window()

    def _may_sign(self, region: Region, time: float) -> bool:
        """A low hand that nobody saw arrive is lying there, however much it looks like a sign."""
        if self._raised.is_low(region) and not self._plan.has_changed(region, since=time - _ARRIVAL_SECONDS):
            return False
        return self._raised.is_raised(region, time)

    def _search(self, window: Region, frame: Frame) -> None:
        pixels, time = frame
        followed = self._track.hand.region if self._track else None
        regions = [
            palm.region
            for palm in self._palms.find(pixels, window)
            if self._may_sign(palm.region, time) and not (followed and followed.overlaps(palm.region))
        ]
        regions.sort(key=_prominence, reverse=True)
        for region in regions[:_HANDS_A_SEARCH]:
            hand = self._landmarks.find(pixels, region)
            if hand.presence < _PRESENT_TO_START or not self._raised.is_raised(hand.region, time):
                continue
            if self._track is None or self._takes_over(hand, self._track, frame):
                if self._track:
                    self._raised.forget()
                self._track = _Track(hand, hand, time, signed_at=time - _IDLE_SECONDS / 2)
                return

    def _takes_over(self, rival: Hand, track: _Track, frame: Frame) -> bool:
        followed = track.hand.region
        if followed.overlaps(rival.region):
            return False
        nearness = rival.region.size / followed.size
        is_higher = rival.region.y < followed.y - followed.size / 2
        if self._is_idle(track, frame.time):
            is_as_near = nearness > 1 / _MUCH_NEARER
            if is_higher and (is_as_near or not track.has_moved):
                return True
            return is_as_near and self._is_sign(frame.pixels, rival)
        # A hand that has lain still since it was found may only look like a sign.
        outranks = nearness > _MUCH_NEARER or (
            is_higher and not track.has_moved and nearness > 1 / _MUCH_NEARER
        )
        return outranks and self._is_sign(frame.pixels, rival)

    @staticmethod
    def _is_idle(track: _Track, time: float) -> bool:
        return time - track.signed_at > _IDLE_SECONDS


def _shift(hand: Hand, earlier: Hand) -> float:
    return cv2.norm(hand.points, earlier.points, cv2.NORM_INF) / earlier.region.size


def _prominence(region: Region) -> float:
    """Nearer first; between hands about as near, the higher."""
    return 3 * region.size - region.y
