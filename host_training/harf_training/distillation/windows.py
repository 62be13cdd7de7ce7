"""The palm network's examples: search windows, and the palms in them."""

import math
from random import Random

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.regions import Region
from harf.recognition.hands.crops import crop, lit_crop
from harf.recognition.hands.landmarks import region_of
from harf.recognition.hands.palms import PALMS_A_CROP
from harf_training.distillation.backdrops import backdrop
from harf_training.distillation.casting import Cast, dressed, placed
from harf_training.distillation.lures import lure
from harf_training.distillation.pack import Pack
from harf_training.distillation.spoiling import filmed, grainy, relit
from harf_training.distillation.textures import log_uniform, over

SIDE = 96
_WHOLE = np.full((SIDE, SIDE), 255, np.uint8)
_FEWEST_PIXELS = 80
_SMALLEST_HAND, _LARGEST_HAND = 15, 110  # pixels across its crop
_MOST_HANDS = 6


def make_windows(pack: Pack, count: int, chance: Random) -> tuple[Image, dict[str, Floats]]:
    """A palm is its centre, size, wrist and middle knuckle. With no weight, it is neither hit nor miss."""
    cast, pictures = Cast(pack, count, chance), np.empty((count, SIDE, SIDE, 3), np.uint8)
    palms = np.full((count, _MOST_HANDS, 4, 2), -SIDE, np.float32)
    weights = np.zeros((count, _MOST_HANDS), np.float32)
    for row in range(count):
        pixels, hands, in_frame, bodies = _setting(pack, chance)
        for _ in range(chance.choice((0, 1, 1, 2))):
            face, mask = lure(pack.scenes, log_uniform(7, 36, chance), SIDE, SIDE / 4, chance)
            if not any(mask[int(hand.y) % SIDE, int(hand.x) % SIDE] for hand in hands):
                pixels, bodies = over(face, pixels, mask), bodies | mask
        for _ in range(chance.choice((0, 0, 1) if hands else (0, 1, 1, 1, 2, 3))):
            pixels, hand, mask = _with_hand(pixels, cast, chance)
            hands, bodies = [hand, *hands], bodies | mask
        if chance.random() < 0.75:
            pixels = relit(pixels, bodies, chance)
        pictures[row] = cv2.copyTo(_sampled(pixels, chance), in_frame)
        for slot, hand in enumerate(hands[:_MOST_HANDS]):
            palms[row, slot] = _palm(hand)
            weights[row, slot] = _is_findable(hand, hands[:slot], in_frame)
    return pictures, {"palms": palms, "weight": weights}


def mirror_answers(answers: dict[str, Floats]) -> dict[str, Floats]:
    palms = answers["palms"].copy()
    palms[:, :, [0, 2, 3], 0] = SIDE - palms[:, :, [0, 2, 3], 0]
    return {**answers, "palms": palms}


def _sampled(pixels: Image, chance: Random) -> Image:
    """Most windows are far larger in the frame, so that they keep its noise but none of its blur."""
    if chance.random() < 0.25:
        return filmed(pixels, _FEWEST_PIXELS, chance)
    return lit_crop(grainy(pixels, chance), Region(SIDE / 2, SIDE / 2, SIDE), SIDE)


def _palm(hand: Region) -> Floats:
    """The palm from which the device makes just this crop."""
    size = hand.size / PALMS_A_CROP
    up, knuckle = np.array([math.sin(hand.angle), -math.cos(hand.angle)]) * size / 2, np.array(hand[:2])
    return np.array([knuckle - up, (size, size), knuckle - 2 * up, knuckle])


def _is_findable(hand: Region, in_front: list[Region], in_frame: Image) -> bool:
    x, y = _palm(hand)[0]
    is_inside = min(x, y, SIDE - x, SIDE - y) > hand.size / 8 and in_frame[int(y), int(x)]
    is_hidden = any(math.dist(hand[:2], other[:2]) < 0.35 * other.size for other in in_front)
    return bool(is_inside and not is_hidden and 0.85 * _SMALLEST_HAND < hand.size < 1.5 * _LARGEST_HAND)


def _setting(pack: Pack, chance: Random) -> tuple[Image, list[Region], Image, Image]:
    """A picture, its hands, and masks of what is inside the frame and of what a window leaves dark."""
    bodies = np.zeros_like(_WHOLE)
    if chance.random() < 0.25:
        return backdrop(pack.scenes, SIDE, chance), [], _WHOLE, bodies
    pixels, hands, _ = chance.choice(pack.scenes)
    height, width = pixels.shape[:2]
    size, x, y = max(height, width) * log_uniform(0.33, 1.3, chance), width / 2, height / 2
    if hands and chance.random() < 0.6:
        x, y, hand_size, _ = chance.choice(hands)
        size = min(hand_size * SIDE / log_uniform(_SMALLEST_HAND, _LARGEST_HAND, chance), 3 * width)
    window = Region(chance.gauss(x, size / 6), chance.gauss(y, size / 6), size, chance.gauss(0, 0.12))
    picture = crop(pixels, window, SIDE, cv2.BORDER_CONSTANT)
    in_frame = crop(np.full((height, width), 255, np.uint8), window, SIDE, cv2.BORDER_CONSTANT)
    if chance.random() < 0.6:
        picture, in_frame = over(picture, backdrop(pack.scenes, SIDE, chance), in_frame), _WHOLE
    matrix = cv2.invertAffineTransform(window.to_frame(SIDE))
    seen: list[Region] = []
    for hand in reversed(hands):  # the last is the best placed
        x, y = matrix @ (hand.x, hand.y, 1)
        region = Region(x, y, hand.size * SIDE / size, hand.angle - window.angle)
        if not any(region.overlaps(other) for other in seen):
            seen.append(region)
    # These hands have no outline, so a window behind them would wipe them out.
    return picture, seen, in_frame, _WHOLE if seen else bodies


def _with_hand(pixels: Image, cast: Cast, chance: Random) -> tuple[Image, Region, Image]:
    specimen = cast.pick()
    # An arm ends with its tile, whose edge would otherwise be drawn out across the window.
    framed = np.pad(specimen.pixels, ((1,), (1,), (0,)))
    specimen = specimen._replace(pixels=framed, points=specimen.points + 1)
    own = region_of(specimen.points)
    size = own.size * SIDE / (_SMALLEST_HAND * (_LARGEST_HAND / _SMALLEST_HAND) ** chance.random() ** 1.3)
    x, y = (place + size * chance.uniform(-0.4, 0.4) for place in own[:2])
    hand, mask, matrix = placed(specimen, Region(x, y, size, chance.gauss(0, 0.35)), SIDE, chance)
    points = specimen.points @ matrix[:, :2].T + matrix[:, 2]
    hand, mask = dressed(hand, mask, points, chance)
    return over(hand, pixels, mask), region_of(points), mask
