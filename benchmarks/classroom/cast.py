"""The people in the scenes: real clips, cut from their backdrops."""

import math
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.hand import BONES
from harf.core.regions import Region
from harf.media.recordings import read_video
from harf.recognition.model import Model
from harf.recognition.signer.stills import StillFinder

_TALLEST = 480
_HANDS_ALONE = ("closeup", "morocco")
_GLANCE = 6  # frames; those between two with no hand are not searched, since finding none is slowest
_PALM = [0, 1, 2, 5, 9, 13, 17]


class Actor:
    """One clip. Places are in its own pixels, and a time outside it gives its first or last frame."""

    def __init__(self, path: Path, model: Model, *, label: str = "", has_backdrop: bool = True) -> None:
        """A clip with no plain backdrop keeps its whole rectangle, like someone seen through a door."""
        self.path, self.label = path, label
        self.name = f"{path.parent.name}-{path.stem}"
        self._model, self._has_backdrop = model, has_backdrop
        self._cut_outs: dict[int, Image] = {}
        self._hands: dict[int, Floats | None] = {}

    @cached_property
    def _clip(self) -> tuple[list[Image], Floats]:
        pictures, times = [], []
        for pixels, time in read_video(self.path):
            scale = min(_TALLEST / len(pixels), 1)
            pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            pictures.append(pixels[:, 4:-4])  # some clips have a black rim
            times.append(time)
        return pictures, np.array(times) - times[0]

    @property
    def seconds(self) -> float:
        times = self._clip[1]
        return times[-1] * len(times) / (len(times) - 1)

    @property
    def height(self) -> int:
        return len(self._clip[0][0])

    def picture(self, time: float) -> Image:
        return self._clip[0][self._index(time)]

    def hand(self, time: float) -> Floats | None:
        """The raised hand's landmarks."""
        index = self._index(time)
        before = index - index % _GLANCE
        glances = before, min(before + _GLANCE, len(self._clip[0]) - 1)
        return None if all(self._hand_in(frame) is None for frame in glances) else self._hand_in(index)

    def _hand_in(self, index: int) -> Floats | None:
        if index not in self._hands:
            hand = StillFinder(self._model.hands).find_at_one_look(self._clip[0][index])
            self._hands[index] = hand.points if hand and not hand.is_hanging else None
        return self._hands[index]

    @cached_property
    def signing_place(self) -> Floats:
        hands = [self.hand(self.seconds * share) for share in (0.4, 0.5, 0.6)]
        found = [hand.mean(axis=0) for hand in hands if hand is not None]
        return np.median(found, axis=0) if found else np.array(self.picture(0).shape[1::-1]) / 2

    @cached_property
    def face(self) -> Region | None:
        """None for a hand alone."""
        faces = self._model.faces.find(self.picture(0))
        return faces[0].region if faces and self.path.parent.name not in _HANDS_ALONE else None

    def carried(self, region: Region, time: float) -> Floats:
        """The 2x3 matrix by which what was in `region` at first has moved: a head, or a shirt's cloth."""
        first, now = (cv2.cvtColor(self.picture(at), cv2.COLOR_BGR2GRAY) for at in (0, time))
        mask = cv2.circle(np.zeros_like(first), (int(region.x), int(region.y)), int(region.size / 2), 255, -1)
        mask[(self.hand_mask(0, grown=2) > 0) | (self.hand_mask(time, grown=2) > 0)] = 0
        points = cv2.goodFeaturesToTrack(first, 60, 0.01, 3, mask=mask)
        if points is None or len(points) < 6:
            return np.eye(2, 3)
        moved = cv2.calcOpticalFlowPyrLK(first, now, points, None, winSize=(11, 11))[0]
        matrix = cv2.estimateAffinePartial2D(points, moved, ransacReprojThreshold=1.5)[0]
        return np.eye(2, 3) if matrix is None else matrix

    def hand_mask(self, time: float, grown: float = 1) -> Image:
        mask = np.zeros(self.picture(time).shape[:2], np.uint8)
        if (points := self.hand(time)) is not None:
            joints = np.rint(points).astype(np.int32)
            width = max(round(0.26 * grown * np.linalg.norm(points[9] - points[0])), 2)
            cv2.fillConvexPoly(mask, cv2.convexHull(joints[_PALM]), 255)
            cv2.polylines(mask, [joints[list(bone)] for bone in BONES], False, 255, width, cv2.LINE_AA)
            cv2.polylines(mask, [cv2.convexHull(joints[_PALM])], True, 255, width, cv2.LINE_AA)
        return mask

    @cached_property
    def backdrop(self) -> Floats:
        """Its colour."""
        picture = self.picture(0)
        upper, side = picture[: len(picture) // 2], picture.shape[1] // 4
        return np.median(np.concatenate([upper[:, :side], upper[:, -side:]], axis=1), axis=(0, 1))

    def cut_out(self, time: float) -> Image:
        """BGRA."""
        index = self._index(time)
        if index not in self._cut_outs:
            self._cut_outs[index] = np.dstack([self._clip[0][index], self._matte(time)])
        return self._cut_outs[index]

    def _matte(self, time: float) -> Image:
        picture = cv2.GaussianBlur(self.picture(time), (3, 3), 0).astype(np.float32) + 8
        if not self._has_backdrop:
            return np.full(picture.shape[:2], 255, np.uint8)
        backdrop, light = self.backdrop + 8, picture.mean(axis=2)
        tint = np.abs(picture / light[..., None] - backdrop / backdrop.mean()).max(axis=2)
        is_coloured = np.ptp(backdrop) > 30
        differs = (tint > (0.24 if is_coloured else 0.06)) | (light < backdrop.mean() * 0.45)
        if not is_coloured:
            differs |= light < backdrop.mean() - 45
        matte = cv2.morphologyEx(differs.astype(np.uint8) * 255, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        hand = self.hand_mask(time)
        matte = np.maximum(matte, hand)  # a pale hand or a white robe is the colour of a white wall
        if face := self.face:
            chest = round(face.x), round(face.y + 3 * face.size)
            cv2.ellipse(matte, chest, (round(1.25 * face.size), round(2.4 * face.size)), 0, 0, 360, 255, -1)
            cv2.circle(matte, (round(face.x), round(face.y)), round(0.35 * face.size), 255, -1)
        elif (points := self.hand(time)) is not None:  # and its arm, but no caption or curtain
            matte &= cv2.rectangle(
                self.hand_mask(time, grown=3),
                (0, round(points[0, 1])),
                (round(points[0, 0] + 150), self.height),
                255,
                -1,
            )
        return cv2.GaussianBlur(matte, (3, 3), 0)

    def _index(self, time: float) -> int:
        times = self._clip[1]
        return min(max(int(np.searchsorted(times, time + 1e-3)) - 1, 0), len(times) - 1)


def to_and_fro(time: float, first: float, last: float) -> float:
    """From `first` to `last` and back, over and over: real movement for as long as it is needed."""
    span = last - first
    return last - abs(math.fmod(abs(time), 2 * span) - span)
