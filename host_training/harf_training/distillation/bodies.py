"""Shoulders, chests and arms: a hand is held before them, and leaves its tracker on them as it falls."""

import cmath
import math
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.regions import Region
from harf.recognition.hands.crops import crop
from harf_training.distillation.backdrops import backdrop, cloth
from harf_training.distillation.pack import Scene
from harf_training.distillation.skin import any_tone
from harf_training.distillation.textures import Colour, any_colour, at, clouds, log_uniform, over, shaded

_TRIES = 30
_SIDE = 160
_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)[:, None, None]


def body(scenes: Sequence[Scene], side: int, chance: Random) -> Image:
    return (_real if chance.random() < 0.6 else _drawn)(scenes, side, chance)


def _real(scenes: Sequence[Scene], side: int, chance: Random) -> Image:
    """Anywhere from a face to the hips below it. A hand may show at the edge, or far too small."""
    for _ in range(_TRIES):
        pixels, hands, decoys = chance.choice(scenes)
        if not decoys:
            continue
        x, y, head, _ = decoys[0]
        x, y = chance.gauss(x, 0.7 * head), y + head * chance.uniform(0, 2.5)
        size = head * log_uniform(0.7, 4, chance)
        is_clear = all(
            math.hypot(hand.x - x, hand.y - y) > 0.45 * size + 0.1 * hand.size or hand.size < 0.25 * size
            for hand in hands
        )
        if is_clear and 0 < x < pixels.shape[1] and y < len(pixels):
            part = crop(pixels, Region(x, y, size, chance.gauss(0, 0.8)), side)
            return _in_other_clothes(part, chance) if chance.random() < 0.6 else part
    return _drawn(scenes, side, chance)


def _in_other_clothes(pixels: Image, chance: Random) -> Image:
    """Nearly everyone in the pictures wears black, and a thobe is white."""
    evened = cv2.equalizeHist(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY))
    first = np.array(_garment(chance), np.float32)
    second = np.array(any_colour(chance)) if chance.random() < 0.5 else first * chance.uniform(0.3, 0.8)
    table = first + (second - first) * _LEVELS ** log_uniform(0.7, 2.5, chance)
    return cv2.LUT(cv2.cvtColor(evened, cv2.COLOR_GRAY2BGR), table.clip(0, 255).astype(np.uint8))


def _garment(chance: Random) -> Colour:
    white = chance.uniform(190, 250)
    pale = tuple(white + chance.gauss(0, 5) for _ in range(3))
    return chance.choice((pale, any_tone(chance), any_colour(chance)))


def _drawn(scenes: Sequence[Scene], side: int, chance: Random) -> Image:
    """Lengths are in widths of a head."""
    head = _SIDE * log_uniform(0.16, 0.7, chance)
    neck = complex(_SIDE / 2, _SIDE / 2) - head * complex(chance.gauss(0, 0.9), chance.uniform(-0.2, 2.2))
    skin, shirt = _plain(any_tone(chance)), _plain(_garment(chance))
    shirt = _creased(cloth(_SIDE, chance) if chance.random() < 0.25 else shirt, chance)
    parts = [(skin, [0, -0.5j], 0.5), (skin, [-0.7j, -1j], 1.0), (shirt, [0.9j, 5j], 1.7)]
    parts.append((shirt, [-0.8 + 0.45j, 0.8 + 0.45j], 0.7))
    for way in (-1, 1):
        shoulder = complex(0.95 * way, 0.5)
        elbow = shoulder + cmath.rect(1.7, math.pi / 2 - way * chance.gauss(0.3, 0.45))
        wrist = elbow + cmath.rect(chance.uniform(0.8, 3), chance.uniform(0, math.tau))
        forearm = (skin, [elbow, wrist], 0.42) if chance.random() < 0.55 else (shirt, [elbow, wrist], 0.55)
        parts += [(shirt, [shoulder, elbow], 0.65), forearm]
    picture, lamp = backdrop(scenes, _SIDE, chance), cmath.rect(1, chance.uniform(0, math.tau))
    for surface, ends, width in parts:
        start, end, pen = *(at(neck + head * place) for place in ends), round(width * head)
        mask = cv2.line(np.zeros((_SIDE, _SIDE), np.uint8), start, end, (255,), pen, cv2.LINE_AA)
        picture = over(shaded(surface, _roundness(mask, pen, lamp, chance)), picture, mask)
    return crop(picture, Region(_SIDE / 2, _SIDE / 2, 0.8 * _SIDE, chance.gauss(0, 0.8)), side)


def _plain(colour: Colour) -> Image:
    return np.full((_SIDE, _SIDE, 3), np.clip(colour, 0, 255), np.uint8)


def _creased(fabric: Image, chance: Random) -> Image:
    """Folds lie side by side, as fingers do."""
    field = clouds(_SIDE, chance.randint(5, 16), chance)[: _SIDE // chance.randint(1, 5)]
    field = cv2.resize(field, (_SIDE, _SIDE))
    field = field.T.copy() if chance.random() < 0.3 else field
    return shaded(fabric, 1 - chance.uniform(0.03, 0.35) * np.exp(-3 * np.abs(field)))


def _roundness(mask: Image, width: int, lamp: complex, chance: Random) -> Floats:
    reach = max(min(width // 2, 40), 2)
    shift = reach / 4 * lamp
    lit = cv2.warpAffine(mask, np.array([[1, 0, shift.real], [0, 1, shift.imag]]), mask.shape)
    return 1 - chance.uniform(0.2, 0.7) * (1 - cv2.blur(lit, (reach, reach)) / np.float32(255))
