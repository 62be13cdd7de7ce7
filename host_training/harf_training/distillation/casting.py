"""Which hands a batch shows, and how each is placed and dressed."""

import math
from functools import cache
from random import Random

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.regions import Region
from harf.recognition.hands.landmarks import region_of
from harf_training.distillation.backdrops import cloth
from harf_training.distillation.drawn import draw_specimen
from harf_training.distillation.pack import Pack, Specimen
from harf_training.distillation.sets import PICTURES
from harf_training.distillation.skin import hennaed, retoned, sleeve_mask, with_rings
from harf_training.distillation.textures import over

_DRAWN_SHARE = 0.24
_USES_A_DRAWING = 4  # drawing a hand takes as long as spoiling ten
_STRETCH = 0.06
_PUSH, _REACH = 0.04, 0.14  # crop widths
_MESH = 16


class Cast:
    def __init__(self, pack: Pack, count: int, chance: Random) -> None:
        self._pack, self._chance = pack, chance
        self._drawn = [
            draw_specimen(pack, chance) for _ in range(math.ceil(count * _DRAWN_SHARE / _USES_A_DRAWING))
        ]

    def pick(self) -> Specimen:
        if self._chance.random() < _DRAWN_SHARE:
            return self._chance.choice(self._drawn)
        rows = _rows_by_set(self._pack)
        (name,) = self._chance.choices(list(rows), [PICTURES[name].share for name in rows])
        return self._pack.specimen(self._chance.choice(rows[name]))


@cache
def _rows_by_set(pack: Pack) -> dict[str, list[int]]:
    rows: dict[str, list[int]] = {}
    for row, name in enumerate(pack.sources):
        rows.setdefault(name, []).append(row)
    return rows


def placed(specimen: Specimen, region: Region, side: int, chance: Random) -> tuple[Image, Image, Floats]:
    """The crop as either hand and a little stretched, its mask, and the 2x3 matrix into it."""
    stretch, shear, mirror = chance.gauss(0, _STRETCH), chance.gauss(0, _STRETCH / 2), chance.choice((-1, 1))
    warp = np.array([[mirror * (1 + stretch), shear], [shear, 1 - stretch]])
    matrix = warp @ cv2.invertAffineTransform(region.to_frame(side))
    matrix[:, 2] += side / 2 - warp.sum(axis=1) * side / 2
    from_centres = matrix.copy()  # OpenCV counts from a pixel's centre, landmarks from its corner
    from_centres[:, 2] += matrix[:, :2].sum(axis=1) / 2 - 0.5
    layers = cv2.warpAffine(specimen.pixels, from_centres, (side, side), borderMode=cv2.BORDER_REPLICATE)
    return cv2.cvtColor(layers, cv2.COLOR_BGRA2BGR), cv2.extractChannel(layers, 3), matrix


def bent(pixels: Image, mask: Image, points: Floats, chance: Random) -> tuple[Image, Image, Floats]:
    """With a fingertip or two pushed aside, so that a student cannot answer from its memory of poses."""
    side, size = len(pixels), region_of(points).size
    tips = points[chance.sample((4, 4, 8, 12, 16, 20), 2)]
    pushes = np.array([[chance.gauss(0, _PUSH * size) for _ in range(2)] for _ in tips]).clip(
        -size / 12, size / 12
    )

    def shift(places: Floats) -> Floats:
        gaps = ((places[..., None, :] - tips) ** 2).sum(axis=-1)
        return np.exp(-gaps / (2 * (_REACH * size) ** 2)) @ pushes

    steps = (np.arange(_MESH) + 0.5) * side / _MESH
    field = cv2.resize(shift(np.dstack(np.meshgrid(steps, steps))).astype(np.float32), (side, side))
    sources = _places(side) - field
    moved = points
    for _ in range(6):
        moved = points + shift(moved)
    pixels, mask = (
        cv2.remap(layer, sources, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        for layer in (pixels, mask)
    )
    return pixels, mask, moved


@cache
def _places(side: int) -> Floats:
    return np.dstack(np.meshgrid(*[np.arange(side, dtype=np.float32)] * 2))


def dressed(pixels: Image, mask: Image, points: Floats, chance: Random) -> tuple[Image, Image]:
    """The hand at `points` in another skin, with henna, rings or a sleeve; and its mask with that sleeve."""
    size = region_of(points).size
    blue, _, red, _ = cv2.mean(pixels, mask)
    if chance.random() < (0.85 if abs(red - blue) < 3 else 0.4):
        pixels = retoned(pixels, mask, chance)
    if chance.random() < 0.2:
        pixels = hennaed(pixels, mask, points, size, chance)
    if chance.random() < 0.1:
        pixels = with_rings(pixels, mask, points, size, chance)
    if chance.random() < 0.25:
        sleeve = sleeve_mask(len(pixels), points, size, chance)
        pixels, mask = over(cloth(len(pixels), chance), pixels, sleeve), cv2.max(mask, sleeve)
    return pixels, mask
