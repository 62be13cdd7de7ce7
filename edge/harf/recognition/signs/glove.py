"""The `glove` input of Maraqa and others (2012): five coloured fingertips and a coloured wrist.

Regions are always in the order thumb, index, middle, ring, little, wrist.
"""

from typing import Any, NamedTuple

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.hand import FINGERS, WRIST

REGIONS = 6
HUE_TOLERANCE = 14
"""Degrees."""
MIN_INTENSITY = 0.08
MIN_REGION_PIXELS = 4
WORKING_SIDE = 320
_HUE_SPACING = 4 * WORKING_SIDE  # further than any two pixels, so that a cluster keeps to its colour
_PAIRS = np.triu_indices(REGIONS, 1)


class GloveColours(NamedTuple):
    hues: Floats
    """Degrees."""
    min_saturations: Floats

    def to_json(self) -> list[list[float]]:
        return np.column_stack(self).round(3).tolist()

    @classmethod
    def from_json(cls, rows: Any) -> "GloveColours":
        return cls(*np.array(rows, np.float32).reshape(REGIONS, 2).T)


def to_hsi(pixels: Floats) -> tuple[Floats, Floats, Floats]:
    """Blue-green-red to hue in degrees, and saturation and intensity in 0..1."""
    blue, green, red = np.moveaxis(pixels, -1, 0).astype(np.float32, order="C")
    total = blue + green + red
    hue = np.degrees(np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue)) % 360
    return hue, (total - 3 * np.minimum(np.minimum(blue, green), red)) / np.maximum(total, 1), total / 765


def hue_gap(first: Floats, second: Floats) -> Floats:
    gap = np.abs(first - second)
    return np.minimum(gap, 360 - gap)


def shrink(pixels: Image) -> Image:
    factor = -(-max(pixels.shape) // WORKING_SIDE)
    height, width = (max(length // factor, 1) for length in pixels.shape[:2])
    return cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA)


def find_regions(pixels: Image, colours: GloveColours) -> list[Floats]:
    """Each colour's largest patch, as x and y in the shrunk picture; empty where it is hidden."""
    small = shrink(pixels)
    hue, saturation, intensity = to_hsi(small)
    lit = intensity >= MIN_INTENSITY
    regions = []
    for wanted, min_saturation in zip(*colours, strict=True):
        mask = lit & (saturation >= min_saturation) & (hue_gap(hue, wanted) <= HUE_TOLERANCE)
        left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
        patch: Floats = np.zeros((0, 2))
        if width:
            _, patches = cv2.connectedComponents(
                mask[top : top + height, left : left + width].astype(np.uint8)
            )
            largest = np.bincount(patches.ravel())[1:].argmax() + 1
            patch = np.argwhere(patches == largest)[:, ::-1] + (left, top)
        regions.append(patch if len(patch) >= MIN_REGION_PIXELS else patch[:0])
    return regions


def find_centres(pixels: Image, colours: GloveColours) -> Floats | None:
    """6x2 in the picture's pixels, or None without the wrist and a fingertip in view."""
    regions = find_regions(pixels, colours)
    seen = [place for place, region in enumerate(regions) if len(region)]
    if len(seen) < 2 or seen[-1] != REGIONS - 1:
        return None
    clouds = [np.column_stack([regions[p], np.full(len(regions[p]), p * _HUE_SPACING)]) for p in seen]
    found = fuzzy_c_means(np.concatenate(clouds), np.array([cloud[0] for cloud in clouds]))[:, :2]
    # A hidden fingertip is folded into the palm, between the wrist and those that show.
    centres = np.tile((found[-1] + found[:-1].mean(axis=0)) / 2, (REGIONS, 1))
    centres[seen] = found
    return (centres + 0.5) * -(-max(pixels.shape) // WORKING_SIDE) - 0.5


def fuzzy_c_means(points: Floats, centres: Floats, *, tolerance: float = 1e-3) -> Floats:
    """Bezdek's iteration with a fuzziness of 2, from the given first centres."""
    for _ in range(100):
        nearness = 1 / (((points[:, None] - centres) ** 2).sum(axis=2) + 1e-12)
        weights = (nearness / nearness.sum(axis=1, keepdims=True)) ** 2
        before, centres = centres, weights.T @ points / weights.sum(axis=0)[:, None]
        if np.abs(centres - before).max() < tolerance:
            break
    return centres


def landmark_centres(points: Floats) -> Floats:
    """Where the six regions would lie on a bare hand."""
    return points[[*(joints[-1] for joints in FINGERS.values()), WRIST], :2]


def glove_features(centres: Floats) -> Floats:
    """The 15 lengths between centres, over the longest; then their 15 angles to the horizontal, over pi."""
    across, down = (centres[_PAIRS[0]] - centres[_PAIRS[1]]).T
    lengths = np.hypot(across, down)
    angles = np.arctan2(-down, across) / np.pi
    return np.concatenate([lengths / max(lengths.max(), 1e-9), angles]).astype(np.float32)
