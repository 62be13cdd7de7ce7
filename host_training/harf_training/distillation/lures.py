"""Things that are no hands, but are treated as the hands are: pasted in, given a skin, and drawn on.

Without them, each of those treatments would pass for the mark of a hand, and so would a face in glasses.
"""

from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from harf.core.arrays import Image
from harf.core.regions import Region
from harf.recognition.hands.crops import crop
from harf_training.distillation.backdrops import backdrop, cloth
from harf_training.distillation.pack import Scene
from harf_training.distillation.skin import any_tone, hennaed, retoned
from harf_training.distillation.textures import Colour, any_colour, clouds, log_uniform, over, shaded

_SIDE = 128
_MIDDLE = _SIDE // 2
_TRIES = 20


def lure(
    scenes: Sequence[Scene], size: float, side: int, spread: float, chance: Random
) -> tuple[Image, Image]:
    """A picture of `side` pixels and its mask. The lure is `size` wide, about `spread` from the middle."""
    (make,) = chance.choices((_real_face, _drawn_face, _blob), (0.55, 0.25, 0.2))
    pixels, mask = make(scenes, chance)
    if chance.random() < 0.55:
        pixels = retoned(pixels, mask, chance)
    if make is not _blob and chance.random() < 0.4:
        pixels = _in_glasses(pixels.copy(), chance)
    if chance.random() < 0.15:
        joints = np.array([[chance.gauss(_MIDDLE, 20) for _ in range(2)] for _ in range(21)])
        pixels = hennaed(pixels, mask, joints, _SIDE, chance)
    window = side * _MIDDLE / size
    x, y = (chance.gauss(_MIDDLE, spread * window / side) for _ in range(2))
    region, mirror = Region(x, y, window, chance.gauss(0, 0.7)), chance.choice((-1, 1))
    return crop(pixels[:, ::mirror], region, side), crop(mask[:, ::mirror], region, side, cv2.BORDER_CONSTANT)


def _oval(
    picture: Image, x: float, y: float, width: float, height: float, colour: Colour, pen: int = -1
) -> Image:
    """Placed from the middle."""
    centre, axes = (round(_MIDDLE + x), round(_MIDDLE + y)), (round(width / 2), round(height / 2))
    return cv2.ellipse(picture, centre, axes, 0, 0, 360, colour, pen, cv2.LINE_AA)


def _head(chance: Random) -> Image:
    blank = np.zeros((_SIDE, _SIDE), np.uint8)
    return _oval(blank, 0, -4, chance.uniform(52, 72), chance.uniform(72, 100), (255,))


def _real_face(scenes: Sequence[Scene], chance: Random) -> tuple[Image, Image]:
    """Or whatever else a palm network has been lured by."""
    for _ in range(_TRIES):
        pixels, hands, decoys = chance.choice(scenes)
        if decoys:
            face = chance.choice(decoys)._replace(angle=0)
            if all(
                np.hypot(hand.x - face.x, hand.y - face.y) > 0.35 * (hand.size + face.size) for hand in hands
            ):
                return crop(pixels, face._replace(size=1.33 * face.size), _SIDE), _head(chance)
    return _drawn_face(scenes, chance)


def _drawn_face(scenes: Sequence[Scene], chance: Random) -> tuple[Image, Image]:
    tone, hair = (
        any_tone(chance),
        any_colour(chance) if chance.random() < 0.3 else (chance.uniform(5, 70),) * 3,
    )
    pixels, mask, turn = cloth(_SIDE, chance), _head(chance), chance.gauss(0, 5)
    _oval(pixels, 0, 72, 130, 60, any_colour(chance))
    _oval(pixels, 0, 36, 34, 40, tuple(0.8 * level for level in tone))
    _oval(pixels, 0, -20, chance.uniform(60, 84), chance.uniform(60, 84), hair)
    pixels = over(np.full_like(pixels, np.clip(tone, 0, 255)), pixels, mask)
    _oval(pixels, chance.gauss(0, 6), -42, 62, chance.uniform(8, 46), hair)
    if chance.random() < 0.25:
        _oval(pixels, turn, 28, 44, 26, hair)
    for side in (-1, 1):
        _oval(pixels, turn + 13 * side, -8, 12, 5, tuple(0.4 * level + 90 for level in tone))
        _oval(pixels, turn + 13 * side, -8, 6, 5, (25, 25, 30))
        _oval(pixels, turn + 13 * side, -16, 16, 3, hair)
    _oval(pixels, 1.4 * turn, 9, 14, 5, tuple(0.6 * level for level in tone))
    _oval(pixels, turn, 22, 22, chance.uniform(4, 11), (0.6 * tone[0], 0.55 * tone[1], 0.8 * tone[2]))
    light = 1 + chance.uniform(0.05, 0.25) * clouds(_SIDE, chance.randint(4, 10), chance)
    return cv2.blur(shaded(pixels, light), (chance.randint(2, 4),) * 2), mask


def _in_glasses(pixels: Image, chance: Random) -> Image:
    colour = any_colour(chance) if chance.random() < 0.3 else (chance.uniform(5, 60),) * 3
    x, y, height, pen = chance.gauss(0, 3), chance.gauss(-10, 4), chance.uniform(12, 24), chance.randint(1, 3)
    for side in (-1, 1):
        _oval(pixels, x + 14 * side, y, 24, height, colour, pen)
    return _oval(pixels, x, y - 3, 6, 2, colour)


def _blob(scenes: Sequence[Scene], chance: Random) -> tuple[Image, Image]:
    mask = np.zeros((_SIDE, _SIDE), np.uint8)
    for _ in range(chance.randint(1, 3)):
        width, height = (log_uniform(20, 100, chance) for _ in range(2))
        _oval(mask, chance.gauss(0, 12), chance.gauss(0, 12), width, height, (255,))
    return backdrop(scenes, _SIDE, chance), mask
