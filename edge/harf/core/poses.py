"""Geometry of a pose: 21 landmarks of a right hand as the camera sees it, x right, y down, z away."""

import cv2
import numpy as np

from harf.core.arrays import Floats
from harf.core.hand import BONES, FINGERS, WRIST

KNUCKLES = [joints[0] for name, joints in FINGERS.items() if name != "thumb"]
_PARENTS, _CHILDREN = (list(joints) for joints in zip(*BONES, strict=True))
_ALL_BONES = 4.45  # their total length, where an open hand is 1 from wrist to middle fingertip
_FORESHORTENING = 0.85  # the part of that length that a flat pose typically shows


def is_flat(pose: Floats) -> bool:
    return pose.shape[1] == 2


def to_unit_size(pose: Floats) -> Floats:
    """Wrist at 0, and as large as a hand that is 1 high when open, whatever its fingers are doing."""
    length = np.linalg.norm(_bones(pose), axis=1).sum() / (_FORESHORTENING if is_flat(pose) else 1)
    return ((pose - pose[WRIST]) * (_ALL_BONES / max(length, 1e-9))).astype(np.float32)


def from_behind(pose: Floats) -> Floats:
    """The same hand as its owner sees it."""
    return pose * np.array([-1, 1, -1], np.float32)[: pose.shape[1]]


def palm_axes(pose: Floats) -> Floats:
    """Rows: toward the thumb's side, toward the fingers, and out of the palm."""
    along = unit(pose[KNUCKLES].mean(axis=0) - pose[WRIST])
    out = unit(np.cross(pose[KNUCKLES[0]] - pose[KNUCKLES[-1]], along))
    return np.array([np.cross(along, out), along, out])


def between(first: Floats, second: Floats, progress: float) -> Floats:
    """The hand on its way from one unit-size pose to another. It turns as a whole and no bone shrinks."""
    if is_flat(first) or is_flat(second):
        return first[:, :2] + (second[:, :2] - first[:, :2]) * progress
    start_axes, end_axes = palm_axes(first), palm_axes(second)
    start, end = _bones(first) @ start_axes.T, _bones(second) @ end_axes.T
    lengths = np.linalg.norm(start, axis=1) * (1 - progress) + np.linalg.norm(end, axis=1) * progress
    # A finger that opens or closes swings through the front of the palm, never through the palm itself.
    bend = (1 - (unit(start) * unit(end)).sum(axis=1)) * progress * (1 - progress)
    directions = unit(start) * (1 - progress) + unit(end) * progress
    directions[:, 2] += bend * np.isin(_PARENTS, (WRIST, *FINGERS["thumb"]), invert=True)
    turn, _ = cv2.Rodrigues(end_axes.T @ start_axes)
    axes = start_axes @ cv2.Rodrigues(turn * progress)[0].T
    pose = np.zeros_like(first)
    for (parent, child), bone in zip(BONES, (unit(directions) * lengths[:, None]) @ axes, strict=True):
        pose[child] = pose[parent] + bone
    return pose


def unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def _bones(pose: Floats) -> Floats:
    return pose[_CHILDREN] - pose[_PARENTS]
