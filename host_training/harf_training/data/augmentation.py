"""Random changes to grey training pictures that leave the sign as it is."""

import cv2
import numpy as np

from harf.core.arrays import Floats
from harf.recognition.signs.pictures import stretch

# Standard deviations at a strength of 1.
_ROTATION_RADIANS = 0.14
_LOG_ZOOM = 0.15
_LOG_SQUEEZE = 0.08
_SHEAR = 0.07
_SHIFT_SIDES = 0.055
_LOG_GAMMA = 0.35


def random_affine(
    pictures: Floats, generator: np.random.Generator, *, strength: float, mirror: bool = False
) -> Floats:
    """Rotates, zooms, shears and shifts each of N x side x side x 1 pictures."""
    count, side = pictures.shape[:2]
    spreads = strength * np.array(
        [_ROTATION_RADIANS, _LOG_ZOOM, _LOG_SQUEEZE, _SHEAR, _SHIFT_SIDES, _SHIFT_SIDES]
    )
    angle, zoom, squeeze, shear, *shift = generator.normal(0, spreads, (count, 6)).T
    wide, tall = np.exp(zoom + squeeze), np.exp(zoom - squeeze)
    flip = generator.choice([-1, 1], count) if mirror else 1
    cos, sin = np.cos(angle), np.sin(angle)
    linear = np.array([[wide * cos * flip, shear - wide * sin], [tall * sin * flip, tall * cos]])
    offset = (side - 1) / 2 * (1 - linear.sum(axis=1)) + side * np.array(shift)
    matrices = np.concatenate([linear, offset[:, None]], axis=1).transpose(2, 0, 1)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    moved = [
        cv2.warpAffine(picture, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
        for picture, matrix in zip(pictures, matrices, strict=True)
    ]
    return np.array(moved)[..., None]


def random_gamma(pictures: Floats, generator: np.random.Generator, *, strength: float) -> Floats:
    """Bends each picture's grey levels, and spreads them over 0..255 again."""
    gammas = np.exp(generator.normal(0, strength * _LOG_GAMMA, (len(pictures), 1)))
    curves = (255 * np.linspace(0, 1, 256) ** gammas).astype(np.uint8)
    return np.array([stretch(cv2.LUT(p, curve)) for p, curve in zip(pictures, curves, strict=True)])[
        ..., None
    ]
