"""Light, skin and henna, edited onto a frame by other means than training uses."""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from benchmarks.classroom import light
from benchmarks.networks.frames import Sample
from harf.core.arrays import Image


def _on_hand(sample: Sample, edited: Image, where: Image | None = None) -> Image:
    share = cv2.blur(sample.mask if where is None else sample.mask & where, (2, 2)).astype(np.float32)
    return cv2.blendLinear(edited, sample.pixels, share, 255 - share)


def _toned(colour: tuple[int, int, int], sample: Sample) -> Image:
    gains = np.array(colour) / np.maximum(cv2.mean(sample.pixels, sample.mask)[:3], 1)
    return _on_hand(sample, light.exposed(sample.pixels, tuple(gains)))


def _lattice(sample: Sample) -> Image:
    """A net of diamonds over the whole hand, with a dot in each: a style that training never draws."""
    x, y, size, angle = sample.region
    rows, columns = np.indices(sample.mask.shape, np.float32)
    mesh = ((columns - x) + 1j * (rows - y)) * np.exp(-1j * (angle + np.pi / 4)) / (0.085 * size)
    first, second = np.abs(mesh.real % 1 - 0.5), np.abs(mesh.imag % 1 - 0.5)
    is_stained = (np.maximum(first, second) > 0.41) | (np.hypot(first, second) < 0.13)
    return _on_hand(sample, light.exposed(sample.pixels, (0.25, 0.33, 0.6)), is_stained * np.uint8(255))


def _whole(change: Callable[[Image], Image]) -> Callable[[Sample], Image]:
    return lambda sample: change(sample.pixels)


EDITS: dict[str, tuple[Callable[[Sample], Image], float]] = {
    "clean": (lambda sample: sample.pixels, 0),
    "dim, with dark skin": (_whole(lambda pixels: light.exposed(light.dark_skin(pixels), 0.5)), 6),
    "back-lit": (lambda sample: light.against_window(sample.pixels, ~sample.mask), 3),
    "glare": (_whole(light.glare), 3),
    "a blue cast": (_whole(light.blue), 3),
    "an orange cast": (_whole(light.orange), 3),
    "grey": (_whole(light.grey), 3),
    "henna in a lattice": (_lattice, 3),
    "lightest skin": (partial(_toned, (180, 195, 230)), 3),
    "darkest skin": (partial(_toned, (38, 48, 72)), 3),
}
"""Each with its sensor noise, in levels."""
