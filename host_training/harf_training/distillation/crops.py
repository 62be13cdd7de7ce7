"""The landmark network's examples: crops as tracking produces them, and what it should answer."""

import cmath
import math
from itertools import product
from random import Random

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.poses import KNUCKLES
from harf.core.regions import Region
from harf.recognition.hands.crops import crop
from harf.recognition.hands.landmarks import region_of
from harf_training.distillation.backdrops import backdrop
from harf_training.distillation.bodies import body
from harf_training.distillation.casting import Cast, bent, dressed, placed
from harf_training.distillation.lures import lure
from harf_training.distillation.pack import NO_LETTER, Pack, Specimen
from harf_training.distillation.skin import retoned
from harf_training.distillation.spoiling import filmed, grainy, relit
from harf_training.distillation.textures import log_uniform, over

SIDE = 128
ANSWER = np.dtype(
    [
        ("points", "f4", (21, 3)),  # in crop widths
        ("world", "f4", (21, 3)),
        ("weight", "f4"),  # of those two
        ("presence", "f4"),
        ("rightness", "f4"),
        ("sign", "f4"),
        ("tilt", "f4", (2,)),  # of the crop, which tells apart letters of one handshape
    ]
)
_FEWEST_PIXELS = 36
_EMPTY_SHARE, _MISSED_SHARE, _PLAIN_SHARE, _WELL_LIT_SHARE = 0.2, 0.04, 0.25, 0.15
_BENT_SHARE = 0.5
_CHART_SHARE, _BODY_SHARE = 0.2, 0.3  # of backdrops
_LEAST_CONTRAST = 22  # levels; nobody could see a hand that was spoiled to less
# How far a crop is from the hand's own, as spreads of shift, log zoom and turn, and what it counts for.
_AIMS = {
    (0.03, 0.06, 0.07, 1.0): 0.66,  # from the last frame of a hold
    (0.09, 0.16, 0.25, 0.7): 0.28,  # from a moving hand, or a palm
    (0.13, 0.3, 0.9, 0.3): 0.06,  # a guess at a photo
}


def make_crops(pack: Pack, count: int, chance: Random) -> tuple[Image, dict[str, Floats]]:
    cast, answers = Cast(pack, count, chance), np.zeros(count, ANSWER)
    answers["sign"] = NO_LETTER
    pictures = np.empty((count, SIDE, SIDE, 3), np.uint8)
    for row in range(count):
        kind, mask = chance.random(), None
        if kind < _EMPTY_SHARE:
            pixels, mask = _no_hand(pack, chance)
        elif kind < _EMPTY_SHARE + _MISSED_SHARE:
            specimen = cast.pick()
            pixels, mask, *_ = _staged(pack, specimen, _missed(region_of(specimen.points), chance), chance)
        else:
            pixels, mask, answers[row] = _hand(pack, cast.pick(), chance)
        is_plain = chance.random() < _PLAIN_SHARE
        pictures[row] = grainy(pixels, chance, most=4) if is_plain else _spoiled(pixels, mask, chance)
    return pictures, {name: np.ascontiguousarray(answers[name]) for name in ANSWER.names or ()}


def mirror_answers(answers: dict[str, Floats]) -> dict[str, Floats]:
    across = np.array([-1, 1, 1], np.float32)
    return {
        **answers,
        "points": answers["points"] * across + (across < 0),
        "world": answers["world"] * across,
        "rightness": 1 - answers["rightness"],
    }


def _no_hand(pack: Pack, chance: Random) -> tuple[Image, Image | None]:
    kind = chance.random()
    if kind < 0.65:
        return (body if kind < 0.5 else backdrop)(pack.scenes, SIDE, chance), None
    pixels, mask = lure(pack.scenes, SIDE * log_uniform(0.35, 1.4, chance), SIDE, SIDE / 6, chance)
    return over(pixels, backdrop(pack.scenes, SIDE, chance), mask) if chance.random() < 0.5 else pixels, mask


def _spoiled(pixels: Image, mask: Image | None, chance: Random) -> Image:
    lit = pixels if chance.random() < _WELL_LIT_SHARE else relit(pixels, mask, chance)
    picture = filmed(lit, _FEWEST_PIXELS, chance)
    return picture if mask is None or _contrast(picture, mask) >= _LEAST_CONTRAST else pixels


def _contrast(pixels: Image, mask: Image) -> float:
    """Of the hand against what is around it, and within itself."""
    pixels, mask = (cv2.resize(layer, (32, 32), interpolation=cv2.INTER_AREA) for layer in (pixels, mask))
    inside, spread = cv2.meanStdDev(pixels, mask=mask // 250)
    rim = cv2.subtract(cv2.dilate(mask, np.ones((3, 3), np.uint8)), mask)
    around = cv2.mean(pixels, rim // 128)[:3]
    return float(np.abs(inside.ravel() - around).max() + spread.max())


def _hand(pack: Pack, specimen: Specimen, chance: Random) -> tuple[Image, Image, tuple[Floats | float, ...]]:
    own = region_of(specimen.points)
    ((shift, zoom, turn, weight),) = chance.choices(list(_AIMS), list(_AIMS.values()))
    x, y = (chance.gauss(place, shift * own.size) for place in own[:2])
    region = Region(x, y, own.size * math.exp(chance.gauss(zoom / 4, zoom)), chance.gauss(own.angle, turn))
    pixels, mask, points, matrix = _staged(pack, specimen, region, chance)
    world = specimen.world - specimen.world[KNUCKLES].mean(axis=0)
    turned = world[:, :2] @ matrix[:, :2].T * (region.size / SIDE)
    is_mirrored = matrix[0, 0] * matrix[1, 1] < matrix[0, 1] * matrix[1, 0]
    answer = (
        np.column_stack([points / SIDE, specimen.pose[:, 2] / region.size]),
        np.column_stack([turned, world[:, 2]]),
        weight * specimen.trust,
        1.0,
        1 - specimen.rightness if is_mirrored else specimen.rightness,
        specimen.sign,
        np.array([math.cos(region.angle), abs(math.sin(region.angle))]),
    )
    return pixels, mask, answer


def _missed(own: Region, chance: Random) -> Region:
    """An arm, the edge of a hand or a patch of its skin: tracking must let go of these."""
    if chance.random() < 0.25:
        return own._replace(size=own.size * log_uniform(0.12, 0.28, chance), angle=chance.gauss(0, 2))
    direction = own.angle + math.pi / 2 + chance.gauss(0, chance.choice((0.25, 2)))
    away = cmath.rect(own.size * chance.uniform(0.62, 0.95), direction)
    return Region(
        own.x + away.real, own.y + away.imag, own.size * chance.uniform(0.6, 1), chance.gauss(own.angle, 1)
    )


def _staged(
    pack: Pack, specimen: Specimen, region: Region, chance: Random
) -> tuple[Image, Image, Floats, Floats]:
    """The crop, its hand's mask and points, and the 2x3 matrix from the specimen's pixels to the crop's."""
    pixels, mask, matrix = placed(specimen, region, SIDE, chance)
    points = specimen.points @ matrix[:, :2].T + matrix[:, 2]
    if chance.random() < _BENT_SHARE:
        pixels, mask, points = bent(pixels, mask, points, chance)
    pixels, mask = dressed(pixels, mask, points, chance)
    is_cut_out = not specimen.pixels[0, 0].any()
    if is_cut_out or chance.random() < 0.55:
        pixels = over(pixels, _behind(pack, chance), mask)
    return pixels, mask, points, matrix


def _behind(pack: Pack, chance: Random) -> Image:
    kind = chance.random()
    if kind < _CHART_SHARE:
        return _chart(pack, chance)
    return (body if kind < _CHART_SHARE + _BODY_SHARE else backdrop)(pack.scenes, SIDE, chance)


def _chart(pack: Pack, chance: Random) -> Image:
    """Other hands, smaller than the one in front: an alphabet chart, a poster, a classmate."""
    cell = round(SIDE * log_uniform(0.22, 0.75, chance))
    rule, count = round(cell * chance.uniform(0, 0.08)), SIDE // cell + 2
    sheet = np.full((count * cell, count * cell, 3), chance.randint(150, 255), np.uint8)
    cells = []
    for _ in range(4):
        specimen = pack.specimen(chance.randrange(len(pack.sources)))
        region = region_of(specimen.points)._replace(angle=0)
        pixels, mask, _ = placed(specimen, region, cell - rule, chance)
        blue, _, red, _ = cv2.mean(pixels, mask)
        cells.append(retoned(pixels, mask, chance) if abs(red - blue) < 3 else pixels)
    for top, left in product(range(0, len(sheet), cell), repeat=2):
        sheet[top : top + cell - rule, left : left + cell - rule] = chance.choice(cells)
    x, y = (SIDE / 2 + chance.uniform(0, cell) for _ in range(2))
    return crop(sheet, Region(x, y, SIDE, chance.gauss(0, 0.5)), SIDE, cv2.BORDER_WRAP)
