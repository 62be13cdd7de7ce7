"""Random fields and small picture arithmetic, cheap enough for thousands of pictures a second."""

import math
from functools import cache
from random import Random

import cv2
import numpy as np

from harf.core.arrays import Floats, Image

Colour = tuple[float, ...]
_SHEET = 640  # pixels


@cache
def _noise_sheet() -> Floats:
    return np.random.default_rng(0).standard_normal((_SHEET, _SHEET, 3), np.float32)


def noise(height: int, width: int, chance: Random) -> Floats:
    """Standard normal, in three channels: a piece of one sheet, since drawing it afresh is slow."""
    top, left = chance.randrange(_SHEET - height), chance.randrange(_SHEET - width)
    return _noise_sheet()[top : top + height, left : left + width]


def clouds(side: int, cells: int, chance: Random) -> Floats:
    """One channel of smooth noise, with `cells` blotches across."""
    return cv2.resize(noise(cells, cells, chance)[..., 0], (side, side), interpolation=cv2.INTER_CUBIC)


def shaded(pixels: Image, gains: Floats) -> Image:
    return cv2.multiply(pixels, cv2.cvtColor(gains, cv2.COLOR_GRAY2BGR), dtype=cv2.CV_8U)


def tinted(pixels: Image, gains: Colour, lift: float = 0) -> Image:
    blue, green, red = gains
    return cv2.transform(pixels, np.array([[blue, 0, 0, lift], [0, green, 0, lift], [0, 0, red, lift]]))


def over(front: Image, back: Image, mask: Image) -> Image:
    """`mask` is 255 where `front` shows."""
    weights = mask.astype(np.float32)
    return cv2.blendLinear(front, back, weights, 255 - weights)


def any_colour(chance: Random) -> Colour:
    """Mostly dull, as walls and clothes are."""
    grey, vividness = chance.uniform(10, 250), chance.random() ** 2
    return tuple(grey + vividness * (chance.uniform(0, 255) - grey) for _ in range(3))


def log_uniform(low: float, high: float, chance: Random) -> float:
    return math.exp(chance.uniform(math.log(low), math.log(high)))


def at(point: Floats | complex) -> tuple[int, int]:
    x, y = (point.real, point.imag) if isinstance(point, complex) else point.tolist()
    return round(x), round(y)
