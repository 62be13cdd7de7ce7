"""The one way that a region is cut out for a network."""

import math

import cv2
import numpy as np

from harf.core.arrays import Image
from harf.core.regions import Region

_MOST_COPIED = 2.5  # frame pixels a crop pixel, past which most of a copy would never be read
_DIM_PEAK = 120  # a crop whose brightest parts stay below this grey level is brightened
_BRIGHT_PEAK = 200
_MAX_GAIN = 5.0
_TINT, _CAST, _MOST_CAST = 1.3, 1.6, 2.6  # of the strongest channel over the weakest


def crop(pixels: Image, region: Region, side: int, border: int = cv2.BORDER_REPLICATE) -> Image:
    """Cuts, turns and scales in one step, so the cost does not depend on the frame's size."""
    if region.angle and region.size < _MOST_COPIED * side:
        pixels, region = _cut_out(pixels, region)
    matrix = region.to_frame(side, origin=0.5)  # OpenCV counts from a pixel's centre, regions from its corner
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(pixels, matrix, (side, side), flags=flags, borderMode=border)


def grey_crop(pixels: Image, region: Region, side: int) -> Image:
    return cv2.cvtColor(crop(pixels, region, side), cv2.COLOR_BGR2GRAY)


def _cut_out(pixels: Image, region: Region) -> tuple[Image, Region]:
    """A slanted walk through a frame misses the cache at every row; copying its rows first is faster."""
    reach = region.size / 2 * (abs(math.cos(region.angle)) + abs(math.sin(region.angle))) + 2
    left, top = max(int(region.x - reach), 0), max(int(region.y - reach), 0)
    part = pixels[top : max(int(region.y + reach), 0), left : max(int(region.x + reach), 0)]
    if min(part.shape[:2]) < 2:
        return pixels, region
    return part.copy(), Region(region.x - left, region.y - top, region.size, region.angle)


def lit_crop(pixels: Image, region: Region, side: int, border: int = cv2.BORDER_REPLICATE) -> Image:
    """Without a strong colour cast. If dim it is brightened, and smoothed, since gain raises noise too."""
    picture = crop(pixels, region, side, border)
    samples = cv2.resize(picture, (12, 12), interpolation=cv2.INTER_NEAREST).reshape(-1, 3)
    peaks = samples.max(axis=0).tolist()
    peak = max(peaks)
    if _has_cast(samples, peaks):
        picture = cv2.transform(picture, np.diag([min(peak / max(each, 1), _MOST_CAST) for each in peaks]))
    if peak >= _DIM_PEAK:
        return picture
    sigma = min(max(0.7 * side / region.size, 0.7), 2.0)
    gain = min(_BRIGHT_PEAK / max(peak, 1), _MAX_GAIN)
    return cv2.convertScaleAbs(cv2.GaussianBlur(picture, (0, 0), sigma), alpha=gain)


def _has_cast(samples: Image, peaks: list[int]) -> bool:
    """By each channel's peak, since a mean would take a green wall for a green light."""
    most, least = max(peaks), min(peaks)
    if most <= _CAST * least:
        return False
    # Before a dark wall the peaks are the hand's own colour. A cast tints the wall as well.
    is_tinted = samples[:, peaks.index(most)] > _TINT * samples[:, peaks.index(least)]
    return bool(is_tinted.mean() > 0.75)
