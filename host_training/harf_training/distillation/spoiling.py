"""Bad light and a cheap camera, for the student's picture alone."""

import cmath
import math
from random import Random

import cv2
import numpy as np

from harf.core.arrays import Image
from harf.core.regions import Region
from harf.recognition.hands.crops import lit_crop
from harf_training.distillation.textures import at, clouds, log_uniform, noise, over, shaded, tinted

_LEVELS = np.linspace(0, 1, 256)


def relit(pixels: Image, mask: Image | None, chance: Random) -> Image:
    """`mask` is 255 on whoever would be dark against a window."""
    side = len(pixels)
    if chance.random() < 0.3:
        shadows = np.tanh(clouds(side, chance.randint(2, 5), chance) * log_uniform(0.5, 6, chance))
        pixels = shaded(pixels, 1 + chance.uniform(0.1, 0.45) * shadows)
    exposure = chance.random()
    if exposure < 0.1 and mask is not None:
        window = tinted(pixels, (chance.uniform(0, 1),) * 3, chance.uniform(120, 255))
        is_lit = clouds(side, 3, chance) > chance.uniform(-2.5, 0.5)
        dark = tinted(pixels, (log_uniform(0.13, 0.6, chance),) * 3)
        pixels = over(dark, window, np.where(is_lit, mask, np.uint8(255)))
        veil = chance.uniform(0, 0.2)
        pixels = cv2.addWeighted(pixels, 1 - veil, cv2.blur(pixels, (chance.randint(9, side),) * 2), veil, 0)
    elif exposure < 0.24:
        pixels = tinted(pixels, (chance.uniform(1.15, 1.8),) * 3, chance.uniform(0, 50))
    elif exposure < 0.42:
        pixels = tinted(pixels, (log_uniform(0.18, 0.7, chance),) * 3, chance.uniform(0, 10))
    elif exposure < 0.8:
        curve = _LEVELS ** log_uniform(0.6, 1.6, chance) * chance.uniform(190, 290) + chance.uniform(-15, 30)
        pixels = cv2.LUT(pixels, curve.clip(0, 255).astype(np.uint8))
    return _recoloured(pixels, chance)


def _recoloured(pixels: Image, chance: Random) -> Image:
    warmth = chance.uniform(-0.55, 0.55) if chance.random() < 0.25 else chance.gauss(0, 0.07)
    gains = np.exp([-warmth, chance.gauss(0, 0.03 + 0.2 * abs(warmth)), warmth]) * math.exp(-abs(warmth) / 2)
    saturation = 0 if chance.random() < 0.08 else log_uniform(0.55, 1.45, chance)
    mixing = saturation * np.eye(3) + (1 - saturation) * np.array([0.114, 0.587, 0.299])
    return cv2.transform(pixels, mixing * (gains[:, None] if saturation else 1))


def filmed(pixels: Image, fewest: int, chance: Random) -> Image:
    """As the device would crop it from a frame in which it is `fewest` pixels wide, or more."""
    side = len(pixels)
    width = side if chance.random() < 0.55 else round(log_uniform(fewest, side, chance))
    if width < side / 2:
        pixels = cv2.blur(pixels, (side // width,) * 2)
    pixels = cv2.resize(pixels, (width, width))
    blur = chance.random()
    if blur < 0.13:
        pixels = _smeared(pixels, fewest * chance.uniform(0.08, 0.3) * width / side, chance)
    elif blur < 0.33:
        sharpening = chance.choice((-1, chance.uniform(0.3, 1.5)))
        soft = cv2.GaussianBlur(pixels, (5, 5), chance.uniform(0.6, 1.2))
        pixels = cv2.addWeighted(pixels, 1 + sharpening, soft, -sharpening, 0)
    pixels = grainy(pixels, chance)
    if chance.random() < 0.45:
        packed = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(25, 90)])[1]
        pixels = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return lit_crop(pixels, Region(width / 2, width / 2, width), side)


def grainy(pixels: Image, chance: Random, most: float = 10) -> Image:
    if chance.random() > 0.65:
        return pixels
    grain = noise(pixels.shape[0], pixels.shape[1], chance)
    return cv2.addWeighted(pixels, 1, grain, log_uniform(1, most, chance), 0, dtype=cv2.CV_8U)


def _smeared(pixels: Image, length: float, chance: Random) -> Image:
    reach = max(round(length / 2), 1)
    middle, half = complex(reach, reach), cmath.rect(reach, chance.uniform(0, math.pi))
    streak = cv2.line(np.zeros((2 * reach + 1,) * 2, np.float32), at(middle - half), at(middle + half), (1,))
    return cv2.filter2D(pixels, -1, streak / streak.sum())
