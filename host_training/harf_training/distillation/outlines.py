"""Which pixels are the hand, so that its skin can be changed and another room put behind it."""

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.hand import BONES, WRIST
from harf_training.distillation.textures import at

_PALM = [0, 1, 2, 5, 9, 13, 17]
_WORKING_SIZE = 72  # pixels across the hand's crop at which it is cut out; the time grows with their square


def flesh(shape: tuple[int, ...], points: Floats, width: float) -> Image:
    """255 on the palm and within `width` pixels across each bone."""
    mask = np.zeros(shape[:2], np.uint8)
    joints = np.rint(points * 16 - 8).astype(np.int32)
    palm = cv2.convexHull(joints[_PALM])
    cv2.fillConvexPoly(mask, palm, (255,), shift=4)
    return cv2.polylines(mask, [palm, *joints[np.array(BONES)]], True, (255,), max(round(width), 1), shift=4)


def outline(pixels: Image, points: Floats, size: float) -> Image:
    """255 on the hand and its bare arm. `size` is its crop's."""
    scale = min(_WORKING_SIZE / size, 1)
    small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    joints, reach = points * scale, size * scale
    elbow = joints[WRIST] + 3 * (joints[WRIST] - joints[9])
    beyond = cv2.line(
        flesh(small.shape, joints, 0.24 * reach), at(joints[WRIST]), at(elbow), (255,), round(0.55 * reach)
    )
    labels = np.where(beyond > 0, cv2.GC_PR_BGD, cv2.GC_BGD).astype(np.uint8)
    labels[flesh(small.shape, joints, 0.08 * reach) > 0] = cv2.GC_PR_FGD
    labels[flesh(small.shape, joints, 0.02 * reach) > 0] = cv2.GC_FGD
    if min(np.count_nonzero(labels % 2), np.count_nonzero(labels % 2 == 0)) > 20:
        cv2.setRNGSeed(0)
        cv2.grabCut(
            small, labels, (0, 0, 0, 0), np.zeros((1, 65)), np.zeros((1, 65)), 2, cv2.GC_INIT_WITH_MASK
        )
    return _sharpened(pixels, labels % 2 * np.uint8(255)) | flesh(pixels.shape, points, 0.045 * size)


def _sharpened(pixels: Image, coarse: Image) -> Image:
    """Moves the enlarged outline to the picture's own edges."""
    enlarged = cv2.resize(coarse, pixels.shape[1::-1])
    if enlarged.shape == coarse.shape:
        return enlarged
    markers = cv2.watershed(pixels, np.select([enlarged > 250, enlarged < 5], [2, 1]).astype(np.int32))
    return np.where(markers < 0, enlarged > 127, markers == 2).astype(np.uint8) * 255
