"""The palm network's examples: search windows, clean for the teacher and spoiled for the student."""

from random import Random

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.regions import Region
from harf.recognition.hands.crops import crop
from harf.recognition.hands.landmarks import region_of
from harf_training.distillation.backdrops import backdrop
from harf_training.distillation.casting import Cast, dressed, placed
from harf_training.distillation.originals import ORIGINALS
from harf_training.distillation.pack import Pack
from harf_training.distillation.spoiling import filmed, relit
from harf_training.distillation.textures import log_uniform, over, tinted

SIDE = ORIGINALS["palm"].side
_WHOLE = np.full((SIDE, SIDE), 255, np.uint8)
_FEWEST_PIXELS = 110
_SMALLEST_HAND, _LARGEST_HAND = 20, 170  # pixels across its crop


def make_windows(pack: Pack, count: int, chance: Random) -> tuple[Image, dict[str, Floats]]:
    """Each picture has six channels: the student's three, then the teacher's."""
    cast, pictures = Cast(pack, count, chance), np.empty((count, SIDE, SIDE, 6), np.uint8)
    for row in range(count):
        is_peopled = chance.random() < 0.65
        clean, in_frame = (
            _setting(pack, chance) if is_peopled else (backdrop(pack.scenes, SIDE, chance), _WHOLE)
        )
        worn, hands = clean, np.zeros((SIDE, SIDE), np.uint8)
        for _ in range(chance.choice((0, 1, 1, 1, 2))):
            clean, worn, mask = _with_hand(clean, worn, cast, chance)
            hands |= mask
        if chance.random() < 0.7:
            # A scene's own hands have no outline, so a window behind the pasted ones would wipe them out.
            worn = filmed(relit(worn, None if is_peopled else hands, chance), _FEWEST_PIXELS, chance)
        pictures[row] = cv2.merge([cv2.copyTo(picture, in_frame) for picture in (worn, clean)])
    return pictures, {}


def _setting(pack: Pack, chance: Random) -> tuple[Image, Image]:
    """A part of a room with its people, and the mask of what is inside the frame."""
    in_frame = _WHOLE
    pixels, hands, _ = chance.choice(pack.scenes)
    height, width = pixels.shape[:2]
    size, x, y = max(height, width) * log_uniform(0.33, 1.5, chance), width / 2, height / 2
    if hands and chance.random() < 0.6:
        x, y, hand_size, _ = chance.choice(hands)
        size = min(hand_size * SIDE / log_uniform(_SMALLEST_HAND, _LARGEST_HAND, chance), 3 * width)
    window = Region(chance.gauss(x, size / 5), chance.gauss(y, size / 5), size, chance.gauss(0, 0.12))
    if size < 1.6 * max(height, width) and chance.random() < 0.6:
        in_frame = crop(
            np.full((height, width), 255, np.uint8), window._replace(angle=0), SIDE, cv2.BORDER_CONSTANT
        )
    picture = crop(pixels, window, SIDE, cv2.BORDER_REFLECT)
    return cv2.flip(picture, 1) if chance.random() < 0.5 else picture, in_frame


def _with_hand(clean: Image, worn: Image, cast: Cast, chance: Random) -> tuple[Image, Image, Image]:
    specimen = cast.pick()
    own = region_of(specimen.points)
    size = own.size * SIDE / log_uniform(_SMALLEST_HAND, _LARGEST_HAND, chance)
    x, y = (place + size * chance.uniform(-0.4, 0.4) for place in own[:2])
    pixels, mask, matrix = placed(specimen, Region(x, y, size, chance.gauss(0, 0.35)), SIDE, chance)
    points = specimen.points @ matrix[:, :2].T + matrix[:, 2]
    blue, _, red, _ = cv2.mean(pixels, mask)
    if abs(red - blue) < 3:  # the teacher overlooks grey hands in a coloured room
        pixels = tinted(pixels, tuple(level / (red + 1) for level in (115, 145, 195)))
    changed, covered = dressed(pixels, mask, points, chance)
    return over(pixels, clean, mask), over(changed, worn, covered), covered
