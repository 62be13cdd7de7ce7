"""How the room looked a little while ago, which tells a hand that has arrived from one that was there."""

import math
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.hand import WRIST, Hand
from harf.core.poses import KNUCKLES
from harf.core.regions import Region
from harf.recognition.hands.crops import crop, grey_crop

_PERIODS = (0.25, 1, 4, 16)  # seconds; the last two glimpses at each pace are kept
_SIDE, _SPAN = 16, 0.6  # of the hand's patch: in pixels, and in landmark crops
_REACH = 12  # pixels of that patch by which a sway or a bump may have moved a picture
_SAME, _SIMILAR, _UNLIKE = 0.88, 0.7, 0.45  # correlations
_NEW_SHADE = 0.25  # standard deviations of the patch
_PALM = [WRIST, 1, *KNUCKLES]
_BUMP = 0.08  # of the frame's width
_OPENING_SECONDS, _RISING_SECONDS = 0.5, 0.8
_CHANGE = 14  # grey levels

_RING_SIDE, _RING_SPAN = 24, 2.0
_ROWS, _COLUMNS = (np.mgrid[:_RING_SIDE, :_RING_SIDE] + 0.5) * _RING_SPAN / _RING_SIDE - _RING_SPAN / 2
_HAND = np.hypot(_ROWS, _COLUMNS) < 0.25
_RING = (np.hypot(_ROWS, _COLUMNS) > 0.62) & (0.7 * np.abs(_COLUMNS) > _ROWS)  # but for the forearm


class Glimpse(NamedTuple):
    grey: Image
    scale: float
    """Its pixels to one of the frame's."""
    time: float
    living: list[Region]
    """The hands in it that are known to be no pictures."""

    def shows(self, pixels: Image, hand: Hand, likeness: float = _SAME, reach: int = _REACH) -> bool:
        """Whether `hand` was there then, or close by, and may have been a picture."""
        if any(region.overlaps(hand.region) for region in self.living):
            return False
        region = hand.region._replace(size=_SPAN * hand.region.size, angle=0)
        patch = cv2.resize(grey_crop(pixels, region, 2 * _SIDE), (_SIDE,) * 2, interpolation=cv2.INTER_AREA)
        side = _SIDE + 2 * reach
        around = self.part(region._replace(size=region.size * side / _SIDE), side)
        _, best, _, (column, row) = cv2.minMaxLoc(cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED))
        if best <= likeness:
            return False
        # A bold background, such as a head beside the hand, is much the same with or without it.
        joints = np.rint((hand.points - region[:2]) * _SIDE / region.size + _SIDE / 2 - 0.5).astype(np.int32)
        then = around[row : row + _SIDE, column : column + _SIDE]
        return _likeness(then, patch, _inside(joints)) > likeness - 0.2 and not _has_new_palm(
            then, patch, joints
        )

    def part(self, region: Region, side: int) -> Image:
        x, y, size = (self.scale * length for length in region[:3])
        sharp = crop(self.grey, Region(x, y, size, region.angle), 2 * side)
        return cv2.resize(sharp, (side, side), interpolation=cv2.INTER_AREA)


def _inside(joints: Floats) -> Floats:
    return cv2.fillConvexPoly(np.zeros((_SIDE, _SIDE), np.uint8), cv2.convexHull(joints), 1) > 0


def _likeness(then: Image, now: Image, where: Floats) -> float:
    return float(cv2.matchTemplate(then[where, None], now[where, None], cv2.TM_CCOEFF_NORMED).item())


def _has_new_palm(then: Image, now: Image, joints: Floats) -> bool:
    """The background shows between fingers, but not through a palm. A plain one correlates with nothing."""
    palm = _inside(joints[_PALM])
    old, new = ((patch - patch.mean()) / (patch.std() + 1) for patch in (then, now))
    return _likeness(then, now, palm) < _UNLIKE and bool(np.abs(new - old)[palm].mean() > _NEW_SHADE)


class Backdrop(NamedTuple):
    """What was there before a hand was followed."""

    glimpses: tuple[Glimpse, ...]
    time: float

    def shows(self, pixels: Image, hand: Hand) -> bool:
        """In the latest glimpses the hand itself may have been close by, on its way up."""
        return any(
            glimpse.shows(pixels, hand, reach=1 if self.time - glimpse.time < _RISING_SECONDS else _REACH)
            for glimpse in self.glimpses
        )

    @property
    def older(self) -> "Backdrop":
        """Without the glimpses in which a second hand may have been rising too."""
        glimpses = (glimpse for glimpse in self.glimpses if self.time - glimpse.time >= _RISING_SECONDS)
        return Backdrop(tuple(glimpses), self.time)


class Past:
    """A few small grey glimpses, held in memory for about half a minute."""

    def __init__(self) -> None:
        self._kept: list[deque[Glimpse]] = [deque(maxlen=2) for _ in _PERIODS]
        self._began_at = math.inf
        self._newest: Glimpse
        self._has_changed = False
        self.is_photograph = False
        """One picture over and over, to the pixel, which no live camera gives."""

    def note(self, glimpse: Glimpse) -> None:
        if self._began_at < math.inf and not self._has_changed:
            self.is_photograph = np.array_equal(glimpse.grey, self._newest.grey)
            self._has_changed = not self.is_photograph
        self._newest = glimpse
        self._began_at = min(self._began_at, glimpse.time)
        for period, kept in zip(_PERIODS, self._kept, strict=True):
            if not kept or glimpse.time - kept[-1].time >= period:
                kept.append(glimpse)

    def is_opening(self, time: float) -> bool:
        """The stream has only just begun, so that nothing can have been seen to arrive."""
        return 0 <= time - self._began_at < _OPENING_SECONDS or self.is_photograph

    @property
    def moment_ago(self) -> Glimpse:
        return self._kept[0][0]

    @property
    def backdrop(self) -> Backdrop:
        return Backdrop(tuple(self._glimpses()), self._newest.time)

    def saw_arrive(self, pixels: Image, hand: Hand) -> bool:
        """Its place has changed, its surroundings have not, and it was nowhere near before."""
        region = hand.region._replace(size=_RING_SPAN * hand.region.size)
        now, before = (glimpse.part(region, _RING_SIDE) for glimpse in (self._newest, self.moment_ago))
        changed = cv2.absdiff(now, before) > _CHANGE
        if changed[_HAND].mean() < 0.3 or changed[_RING].mean() > 0.06:
            return False
        earlier = (each for each in self._glimpses() if each.time <= self.moment_ago.time)
        return not any(glimpse.shows(pixels, hand, _SIMILAR) for glimpse in earlier)

    def newly_beside(self, face: Region) -> Region | None:
        """A hand's crop at the top of whatever has come up beside a face in the last second or two."""
        now, then = self._newest, self._kept[1][0]
        x, y, size = (now.scale * length for length in face[:3])
        changed = cv2.threshold(cv2.absdiff(now.grey, then.grey), _CHANGE, 1, cv2.THRESH_BINARY)[1]
        cv2.circle(changed, (round(x), round(y)), round(0.7 * size), 0, -1)
        filled = cv2.blur(changed.astype(np.float32), (round(size / 2) | 1,) * 2)
        rows, columns = np.nonzero(filled[: round(y + 1.5 * size)] > 0.5)
        is_close = np.abs(columns - x) < 2.5 * size
        if not is_close.any():
            return None
        top = rows[is_close][0]
        middle = columns[is_close & (rows < top + size / 2)].mean()
        return Region(middle / now.scale, (top + 0.3 * size) / now.scale, 1.6 * face.size)

    def has_long_shown(self, pixels: Image, hand: Hand, *, before: float) -> bool:
        """There or, since the camera may have been bumped, anywhere near."""
        reach = max(round(_BUMP * pixels.shape[1] * _SIDE / (_SPAN * hand.region.size)), _REACH)
        earlier = (glimpse for glimpse in self._glimpses() if glimpse.time < before)
        return any(glimpse.shows(pixels, hand, (_SAME + _SIMILAR) / 2, reach) for glimpse in earlier)

    def note_living(self, pixels: Image, hand: Hand, *, since: float) -> None:
        """Wherever it was up already, it was no picture then either."""
        for glimpse in self._glimpses():
            if glimpse.time > since - _RISING_SECONDS and glimpse.shows(pixels, hand, _SIMILAR):
                glimpse.living.append(hand.region)

    def _glimpses(self) -> Iterable[Glimpse]:
        return {glimpse.time: glimpse for kept in self._kept for glimpse in kept}.values()
