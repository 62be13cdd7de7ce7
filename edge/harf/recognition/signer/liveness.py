"""Whether a hand is alive. A picture of one lies still, or moves only together with what is around it."""

import enum
import math

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.hand import BONES, Hand
from harf.recognition.hands.crops import grey_crop

# The constants were set on the classroom benchmark's "tune" scenes. Lengths are in pixels of the patch.
_SIDE, _SPAN = 128, 2.2  # the patch, and its width in landmark crops; a hand is about 40 long
_CORE = (slice(36, 92),) * 2
_QUIET = 0.5  # mean change of the core, in levels, that is not worth following
_NOISE, _FAR = 0.06, 3.5  # each pixel is about 4 mm
_LEAST = (0.13, 1.0, 3.0)  # that counts: off the chest, on it, and squarely on it
_SKIN = 9  # how far flesh, and the blur of its edge, reach past a landmark
_UNLIKE = 16  # mean difference, in levels, past which a point was followed to the wrong place
_SECTORS = 12
_PLAIN, _GRAIN = 0.6, 6  # a movement that shows in single pixels, and the levels of their noise
_FOREARM = 50  # degrees to each side of the wrist's direction


class Movement(enum.Enum):
    NONE = enum.auto()
    SLIGHT = enum.auto()
    """Too little to tell whose it is, or shared with its surroundings."""
    OWN = enum.auto()
    """Against its surroundings, which only a living hand does."""
    LOST = enum.auto()
    """It was carried off, covered or changed past following, and must be found afresh."""


class Watch:
    """Compares a hand and its surroundings with how they looked when it was measured."""

    def __init__(self, pixels: Image, hand: Hand) -> None:
        x, y = (hand.points.min(axis=0) + hand.points.max(axis=0)).tolist()
        self._region = hand.region._replace(x=x / 2, y=y / 2, size=_SPAN * hand.region.size, angle=0)
        self._joints = (hand.points - (x / 2, y / 2)).astype(np.float32) * (_SIDE / self._region.size)
        self._joints += _SIDE / 2 - 0.5
        self._to_wrist = hand.region.angle + math.pi / 2
        self._first = self._patch(pixels)

    def movement(self, pixels: Image, chestness: int) -> Movement:
        """Cloth creases as its wearer moves, so more is asked of a hand that may be printed on it."""
        now = self._patch(pixels)
        if cv2.norm(now[_CORE], self._first[_CORE], cv2.NORM_L1) < _QUIET * now[_CORE].size:
            return Movement.NONE
        moved, is_followed = self._flow(self._joints, now)
        # A passer-by changes one side of a picture and leaves the rest exactly where it was.
        distance = np.sort(np.where(is_followed, np.linalg.norm(moved - self._joints, axis=1), np.inf))[6]
        if distance < _NOISE:
            return Movement.NONE
        if np.count_nonzero(is_followed) < 14:
            return Movement.LOST
        least = _LEAST[chestness]
        if distance >= least:
            joints = self._joints[is_followed]
            motion = cv2.estimateAffinePartial2D(joints, moved[is_followed], method=cv2.LMEDS)[0]
            if motion is not None and self._is_own(motion, now, distance, least):
                return Movement.OWN
        return Movement.LOST if distance > _FAR else Movement.SLIGHT

    def _patch(self, pixels: Image) -> Image:
        """Edges alone, at a fixed contrast, so that a change of light is no change."""
        grey = grey_crop(pixels, self._region, _SIDE).astype(np.float32)
        light = cv2.blur(grey, (13, 13))
        edges = cv2.divide(cv2.GaussianBlur(grey, (3, 3), 0) - light, light + 0.5 * cv2.mean(light)[0] + 8)
        return cv2.convertScaleAbs(cv2.max(edges, -0.5), alpha=256, beta=128)

    def _flow(self, points: Floats, now: Image) -> tuple[Floats, Floats]:
        """Where the points went, and which of them look the same there."""
        moved, found, errors = cv2.calcOpticalFlowPyrLK(
            self._first, now, points, None, winSize=(11, 11), maxLevel=2, criteria=(3, 12, 0.03)
        )
        return moved, (found.ravel() > 0) & (errors.ravel() < _UNLIKE)

    def _is_own(self, motion: Floats, now: Image, distance: float, least: float) -> bool:
        """Undoing the motion must restore the hand, as it would not if that were noise, and nothing else."""
        undone = cv2.warpAffine(now, motion, (_SIDE, _SIDE), flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP)
        bones = list(np.rint(self._joints).astype(np.int32)[np.array(BONES)])
        hand = cv2.polylines(np.zeros((_SIDE, _SIDE), np.uint8), bones, False, 255, 4)
        share = max(1 - 0.5 * distance, 0.65)
        if cv2.norm(undone, self._first, mask=hand) >= share * cv2.norm(now, self._first, mask=hand):
            return False
        around = self._surroundings()
        if distance > _PLAIN and self._is_restored(undone, now, motion, around):
            return False
        return not self._is_carried(motion, now, around, least)

    def _surroundings(self) -> Image:
        """All but the hand and its arm."""
        hull = cv2.convexHull(np.rint(self._joints).astype(np.int32))
        mask = cv2.fillConvexPoly(np.full((_SIDE, _SIDE), 255, np.uint8), hull, 0)
        cv2.polylines(mask, [hull], True, 0, 2 * _SKIN + 1)
        middle, arm = (_SIDE // 2,) * 2, math.degrees(self._to_wrist)
        return cv2.ellipse(mask, middle, (_SIDE, _SIDE), arm, -_FOREARM, _FOREARM, 0, -1)

    def _is_restored(self, undone: Image, now: Image, motion: Floats, around: Image) -> bool:
        """Whether the surroundings moved with the hand, by their edges: a border has few corners."""
        in_view = cv2.warpAffine(np.full_like(now, 255), motion, now.shape, flags=cv2.WARP_INVERSE_MAP)
        if_moved, if_still = (
            cv2.norm(
                np.maximum(cv2.absdiff(each, self._first), _GRAIN) - _GRAIN, mask=around & (in_view == 255)
            )
            for each in (undone, now)
        )
        return if_moved < 0.7 * if_still and if_still > 4 * _GRAIN

    def _is_carried(self, motion: Floats, now: Image, around: Image, least: float) -> bool:
        """Whether the nearest things around the hand moved as it did."""
        corners = cv2.goodFeaturesToTrack(self._first, 80, 0.02, 5, mask=around, blockSize=5)
        if corners is None:
            return False
        corners = corners.reshape(-1, 2)
        offsets = (corners - _SIDE / 2).view(np.complex64).ravel() * np.exp(-1j * self._to_wrist)
        order = np.argsort(np.abs(offsets))
        sectors = (np.angle(offsets[order]) * _SECTORS / math.tau // 1).tolist()
        nearest = corners[list(dict(zip(sectors[::-1], order[::-1], strict=True)).values())]
        if len(nearest) < 2:
            return False
        moved, is_followed = self._flow(nearest, now)
        carried = cv2.transform(nearest[None], motion)[0]
        tolerance = np.maximum(0.5 * np.linalg.norm(carried - nearest, axis=1), 0.75 * least)
        is_with = is_followed & (np.linalg.norm(moved - carried, axis=1) < tolerance)
        return int(is_with.sum()) >= max(0.4 * len(nearest), 2)
