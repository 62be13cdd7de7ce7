"""Another skin for a hand, and what is worn on it. Sizes are shares of `size`, the hand's own crop."""

import cmath
import math
from collections.abc import Callable
from random import Random

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.hand import FINGERS, WRIST
from harf_training.distillation.textures import Colour, any_colour, at, clouds, over, shaded, tinted

_TONES = np.array(
    [(200, 212, 242), (150, 175, 225), (105, 140, 195), (65, 95, 145), (42, 56, 88), (28, 33, 48)]
)
_LEVELS = np.arange(256, dtype=np.float32)[:, None, None]
_INK = (255,)


def any_tone(chance: Random) -> Colour:
    """From very light to very dark."""
    step, share = chance.randrange(len(_TONES) - 1), chance.random()
    tone = _TONES[step] * (1 - share) + _TONES[step + 1] * share
    return tuple(level * chance.gauss(1, 0.04) for level in tone.tolist())


def retoned(pixels: Image, mask: Image, chance: Random) -> Image:
    """Gives a grey hand colour, too. Skin is redder in its shadows, and never of one even tone."""
    mean = np.array(cv2.mean(pixels, mask)[:3], np.float32) + 1
    contrast = chance.uniform(0.75, 1.4) * (
        1 + chance.uniform(0, 0.25) * np.array([1, 0.5, -0.6], np.float32)
    )
    table = np.array(any_tone(chance), np.float32) * (_LEVELS / mean) ** contrast
    skin = cv2.LUT(pixels, table.clip(0, 255).astype(np.uint8))
    return over(shaded(skin, 1 + chance.uniform(0, 0.12) * clouds(len(pixels), 7, chance)), pixels, mask)


def hennaed(pixels: Image, mask: Image, points: Floats, size: float, chance: Random) -> Image:
    """One to three motifs, from fresh orange to black. None is a lattice: the benchmark keeps that."""
    stain = np.zeros_like(mask)
    joints = [complex(x, y) for x, y in points.tolist()]
    for motif in chance.sample(_MOTIFS, chance.randint(1, 3)):
        motif(stain, joints, size, chance)
    depth = chance.uniform(0.3, 1.6)
    dyed = tinted(
        pixels, (0.16**depth, chance.uniform(0.22, 0.36) ** depth, chance.uniform(0.4, 0.7) ** depth)
    )
    return over(dyed, pixels, cv2.min(cv2.blur(stain, (2, 2)), mask))


def _pen(size: float, chance: Random) -> int:
    return max(round(size * chance.uniform(0.006, 0.022)), 1)


def _palm_centre(joints: list[complex]) -> complex:
    return 0.4 * joints[WRIST] + 0.2 * (joints[5] + joints[9] + joints[17])


def _dipped_tips(stain: Image, joints: list[complex], size: float, chance: Random) -> None:
    reach = chance.uniform(0.3, 1.3)
    for *_, joint, tip in FINGERS.values():
        start = joints[tip] + reach * (joints[joint] - joints[tip])
        cv2.line(stain, at(start), at(joints[tip]), _INK, max(round(0.095 * size), 1))


def _across(
    picture: Image, start: complex, end: complex, share: float, reach: float, ink: Colour, pen: int
) -> None:
    middle, aside = start + share * (end - start), cmath.rect(reach, cmath.phase(end - start) + math.pi / 2)
    cv2.line(picture, at(middle - aside), at(middle + aside), ink, pen)


def _bands(stain: Image, joints: list[complex], size: float, chance: Random) -> None:
    pen = _pen(size, chance)
    for _ in range(chance.randint(6, 24)):
        bone = chance.choice(list(FINGERS.values()))[chance.randrange(3)]
        _across(stain, joints[bone], joints[bone + 1], chance.random(), 0.04 * size, _INK, pen)


def _disc(stain: Image, joints: list[complex], size: float, chance: Random) -> None:
    cv2.circle(stain, at(_palm_centre(joints)), round(size * chance.uniform(0.04, 0.13)), _INK, -1)


def _rosette(stain: Image, joints: list[complex], size: float, chance: Random) -> None:
    centre, pen, radius = _palm_centre(joints), _pen(size, chance), 0.0
    for _ in range(chance.randint(2, 5)):
        radius += size * chance.uniform(0.025, 0.05)
        if chance.random() < 0.5:
            cv2.circle(stain, at(centre), round(radius), _INK, pen)
            continue
        petals, fill = chance.randint(6, 14), chance.choice((-1, 1))
        for petal in range(petals):
            place = centre + cmath.rect(radius, math.tau * petal / petals)
            cv2.circle(stain, at(place), round(2 * radius / petals), _INK, fill)


def _vines(stain: Image, joints: list[complex], size: float, chance: Random) -> None:
    pen = _pen(size, chance)
    for _ in range(chance.randint(4, 12)):
        place, heading, curl = chance.choice(joints), chance.uniform(0, math.tau), chance.gauss(0, 0.1)
        path = [at(place := place + cmath.rect(0.025 * size, heading + curl * step**2)) for step in range(9)]
        cv2.polylines(stain, [np.array(path)], False, _INK, pen)
        cv2.circle(stain, path[-1], pen + 1, _INK, -1)


def _lace(stain: Image, joints: list[complex], size: float, chance: Random) -> None:
    cells = min(round(len(stain) / size * chance.uniform(14, 50)) + 2, len(stain))
    field = clouds(len(stain), cells, chance)
    pattern = np.abs(field) < chance.uniform(0.2, 0.5) if chance.random() < 0.6 else field > chance.random()
    stain[pattern & (clouds(len(stain), 5, chance) > chance.uniform(-2, 0.3))] = 255


_MOTIFS: tuple[Callable[[Image, list[complex], float, Random], None], ...] = (
    _dipped_tips,
    _bands,
    _disc,
    _rosette,
    _vines,
    _lace,
)


def with_rings(pixels: Image, mask: Image, points: Floats, size: float, chance: Random) -> Image:
    worn = pixels.copy()
    for knuckle, *_ in chance.sample(list(FINGERS.values()), chance.randint(1, 2)):
        start, end = (complex(*points[joint].tolist()) for joint in (knuckle, knuckle + 1))
        _across(worn, start, end, 0.55, 0.035 * size, any_colour(chance), _pen(size, chance) + 1)
    return cv2.copyTo(worn, mask, pixels.copy())


def sleeve_mask(side: int, points: Floats, size: float, chance: Random) -> Image:
    """Or a watch strap, which is a sleeve that soon ends."""
    wrist, knuckle = (complex(*points[joint].tolist()) for joint in (WRIST, 9))
    along = cmath.rect(size, cmath.phase(wrist - knuckle) + chance.gauss(0, 0.25))
    start = wrist + along * chance.uniform(0, 0.15)
    end = start + along * chance.choice((0.07, 1.5, 1.5))
    aside = 1j * along * chance.uniform(0.11, 0.19)
    corners = [at(corner) for corner in (start - aside, start + aside, end + 1.3 * aside, end - 1.3 * aside)]
    return cv2.fillConvexPoly(np.zeros((side, side), np.uint8), np.array(corners), _INK)
