"""A glove's six colours, from one photo of the open gloved hand against a plain background."""

from pathlib import Path

import numpy as np

from harf.core.arrays import Floats
from harf.core.errors import InputError
from harf.media.photos import read_photo
from harf.recognition.signs import glove
from harf.recognition.signs.glove import REGIONS, GloveColours

_VIVID = 0.45  # above the saturation of skin
_SHADE = 0.65  # of a colour's saturation is left at a region's edge
_WALL_SHARE = 0.15  # a colour that fills more of the picture is no part of the glove
_MIN_HUE_GAP = 1.6 * glove.HUE_TOLERANCE


def sample_colours(path: Path) -> GloveColours:
    pixels = read_photo(path)
    all_hues, all_saturations, intensity = glove.to_hsi(glove.shrink(pixels))
    vivid = (all_saturations >= _VIVID) & (intensity >= glove.MIN_INTENSITY)
    hue, saturation = all_hues[vivid], all_saturations[vivid]
    unclear = InputError(
        f"{path} does not show six patches of clearly different, vivid colours; "
        "photograph the open gloved hand, palm forward, against a white or grey wall."
    )
    found: list[tuple[Floats, float]] = []
    while len(found) < REGIONS:
        if not len(hue):
            raise unclear
        peak = _commonest(hue)
        least = _SHADE * float(np.median(saturation[glove.hue_gap(hue, peak) <= 5]))
        matching = (all_saturations >= least) & (glove.hue_gap(all_hues, peak) <= glove.HUE_TOLERANCE)
        if matching.mean() < _WALL_SHARE:
            found.append((peak, least))
        others = glove.hue_gap(hue, peak) > _MIN_HUE_GAP
        hue, saturation = hue[others], saturation[others]
    colours = GloveColours.from_json(found)
    regions = glove.find_regions(pixels, colours)
    if not all(map(len, regions)):
        raise unclear
    order = _thumb_to_wrist(np.array([region.mean(axis=0) for region in regions]))
    return GloveColours(colours.hues[order], colours.min_saturations[order])


def _commonest(hues: Floats) -> Floats:
    counts = np.bincount(hues.astype(int) % 360, minlength=360)
    smoothed = np.sum([np.roll(counts, shift) * (6 - abs(shift)) for shift in range(-5, 6)], axis=0)
    return np.array(smoothed.argmax() + 0.5)


def _thumb_to_wrist(centres: Floats) -> Floats:
    """The wrist lies furthest from the rest, and the tips fan out from it. The thumb is short and apart."""
    gaps = np.linalg.norm(centres[:, None] - centres, axis=2)
    wrist = gaps.sum(axis=1).argmax()
    tips = np.delete(np.arange(REGIONS), wrist)
    rays = (centres[tips] - centres[wrist]) @ [1, 1j]
    tips = tips[np.angle(rays / rays.mean()).argsort()]
    if gaps[tips[0], tips[1]] / gaps[tips[0], wrist] < gaps[tips[-1], tips[-2]] / gaps[tips[-1], wrist]:
        tips = tips[::-1]
    return np.append(tips, wrist)
