"""Skin tones and henna, edited onto a hand by other means than training uses."""

import cv2
import numpy as np

from benchmarks.classroom.light import exposed
from harf.core.arrays import Image
from harf.core.regions import Region

TONES = {"lightest": (180, 195, 230), "middling": (95, 130, 180), "darkest": (38, 48, 72)}
"""The mean colour of the hand, in BGR."""


def gains_to(tone: str, pixels: Image, hand: Image) -> tuple[float, float, float]:
    blue, green, red = np.array(TONES[tone]) / np.maximum(cv2.mean(pixels, hand)[:3], 1)
    return blue, green, red


def dyed(pixels: Image, mask: Image, gains: tuple[float, float, float]) -> Image:
    share = cv2.blur(mask, (2, 2)).astype(np.float32)
    return cv2.blendLinear(exposed(pixels, gains), pixels, share, 255 - share)


def hennaed(pixels: Image, hand: Image, region: Region) -> Image:
    """A net of diamonds over the whole hand, with a dot in each: a style that training never draws."""
    x, y, size, angle = region
    rows, columns = np.indices(hand.shape, np.float32)
    mesh = ((columns - x) + 1j * (rows - y)) * np.exp(-1j * (angle + np.pi / 4)) / (0.085 * size)
    first, second = np.abs(mesh.real % 1 - 0.5), np.abs(mesh.imag % 1 - 0.5)
    is_stained = (np.maximum(first, second) > 0.41) | (np.hypot(first, second) < 0.13)
    return dyed(pixels, hand * is_stained, (0.25, 0.33, 0.6))
