"""A hand that was cut out of its background is given one that it shows against."""

import cv2
import numpy as np

from harf.core.arrays import Image

Colour = tuple[int, int, int]

# Both are blue, which no skin is.
_DARK: Colour = (72, 48, 28)
_LIGHT: Colour = (240, 220, 200)


def contrasting_colour(bgra: Image) -> Colour:
    brightness = cv2.mean(cv2.cvtColor(bgra, cv2.COLOR_BGRA2GRAY), cv2.extractChannel(bgra, 3))[0]
    return _DARK if brightness >= 128 else _LIGHT


def flatten(bgra: Image, background: Colour) -> Image:
    bgr, alpha = cv2.cvtColor(bgra, cv2.COLOR_BGRA2BGR), cv2.extractChannel(bgra, 3)
    if alpha.min() == 255:
        return bgr
    opacity = alpha / np.float32(255)
    return cv2.blendLinear(bgr, np.full_like(bgr, background), opacity, 1 - opacity)
