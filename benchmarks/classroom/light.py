"""Bad light and edited skin, as changes to a whole BGR picture."""

import cv2
import numpy as np

from harf.core.arrays import Floats, Image


def exposed(pixels: Image, gains: float | tuple[float, float, float], lift: float = 0) -> Image:
    """`gains` are for blue, green and red."""
    return cv2.transform(pixels, np.column_stack([np.eye(3) * gains, [lift] * 3]))


def skin_share(pixels: Image) -> Floats:
    """0..1: how far each pixel has the hue of skin."""
    _, red, blue = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_BGR2YCrCb).astype(np.float32))
    return cv2.GaussianBlur(np.clip((red - 130) / 6, 0, 1) * np.clip((132 - blue) / 6, 0, 1), (5, 5), 0)


def dark_skin(pixels: Image) -> Image:
    skin = skin_share(pixels)
    return cv2.blendLinear(exposed(pixels, (0.36, 0.4, 0.48)), pixels, skin, 1 - skin)


def glare(pixels: Image) -> Image:
    return exposed(pixels, 1.5, 30)


def blue(pixels: Image) -> Image:
    return exposed(pixels, (1.25, 0.85, 0.5))


def orange(pixels: Image) -> Image:
    return exposed(pixels, (0.5, 0.85, 1.15))


def grey(pixels: Image) -> Image:
    return cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)


def against_window(scene: Image, is_window: Image) -> Image:
    """The camera exposes for the window, whose light also veils the lens. `is_window` is 0..255."""
    window = is_window.astype(np.float32)
    lit = cv2.blendLinear(np.full_like(scene, 255), exposed(scene, 0.22), window, 255 - window)
    return cv2.addWeighted(lit, 0.9, cv2.blur(lit, (61, 61)), 0.1, 0)
