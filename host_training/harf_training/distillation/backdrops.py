"""Pictures with no hand in their middle: rooms, faces, walls and patterned cloth."""

import math
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from harf.core.arrays import Image
from harf.core.regions import Region
from harf.recognition.hands.crops import crop
from harf_training.distillation.pack import Scene
from harf_training.distillation.skin import any_tone
from harf_training.distillation.textures import any_colour, clouds, log_uniform, shaded, tinted

_TRIES = 8


def backdrop(scenes: Sequence[Scene], side: int, chance: Random) -> Image:
    return room(scenes, side, chance) if chance.random() < 0.6 else cloth(side, chance)


def room(scenes: Sequence[Scene], side: int, chance: Random) -> Image:
    """Half are about a face or another decoy, where there is one."""
    for _ in range(_TRIES):
        pixels, hands, decoys = chance.choice(scenes)
        height, width = pixels.shape[:2]
        x, y, size = chance.uniform(0, width), chance.uniform(0, height), log_uniform(40, 300, chance)
        if decoys and chance.random() < 0.65:
            decoy = chance.choice(decoys)
            x, y = (chance.gauss(place, 0.25 * decoy.size) for place in decoy[:2])
            size = decoy.size * log_uniform(0.4, 1.8, chance)
        if all(math.hypot(hand.x - x, hand.y - y) > 0.35 * (hand.size + size) for hand in hands):
            part = crop(pixels, Region(x, y, size, chance.gauss(0, 1)), side, cv2.BORDER_REPLICATE)
            gain = log_uniform(0.45, 1.3, chance)
            return tinted(part, tuple(gain * chance.gauss(1, 0.08) for _ in range(3)))
    return cloth(side, chance)


def cloth(side: int, chance: Random) -> Image:
    """Plain, striped, checked, blotched or printed; some in the colours of skin."""

    def colour() -> tuple[float, ...]:
        return any_tone(chance) if chance.random() < 0.25 else any_colour(chance)

    def place() -> tuple[int, int]:
        return chance.randrange(side), chance.randrange(side)

    picture = cv2.rectangle(np.empty((side, side, 3), np.uint8), (0, 0), (side, side), colour(), -1)
    kind = chance.choice(("plain", "plain", "stripes", "blotches", "shapes", "writing"))
    if kind == "stripes":
        gap, ink = round(log_uniform(5, 40, chance)), colour()
        pen, is_checked = chance.randint(1, gap // 2), chance.random() < 0.5
        for offset in range(0, side, gap):
            cv2.line(picture, (offset, 0), (offset, side), ink, pen)
            if is_checked:
                cv2.line(picture, (0, offset), (side, offset), ink, pen)
        picture = crop(picture, Region(side / 2, side / 2, 0.7 * side, chance.uniform(0, math.pi)), side)
    elif kind == "blotches":
        for _ in range(2):
            picture[clouds(side, chance.randint(3, 30), chance) > 0.4] = np.clip(colour(), 0, 255)
    elif kind == "shapes":
        for _ in range(chance.randint(2, 25)):
            axes = [round(side * log_uniform(0.02, 0.4, chance)) for _ in range(2)]
            cv2.ellipse(picture, place(), axes, chance.uniform(0, 180), 0, 360, colour(), -1)
    elif kind == "writing":
        for _ in range(chance.randint(2, 12)):
            stroke = np.array([place() for _ in range(chance.randint(2, 4))])
            cv2.polylines(picture, [stroke], False, colour(), chance.randint(1, 9))
    folds = 1 + chance.uniform(0, 0.2) * clouds(side, chance.randint(2, 8), chance)
    return cv2.blur(shaded(picture, folds), (chance.randint(1, 3),) * 2)
