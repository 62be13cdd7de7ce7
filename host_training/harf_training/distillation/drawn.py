"""Synthetic hands, whose landmarks are exact even where they are hidden."""

from random import Random

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.hand import FINGERS
from harf.core.poses import KNUCKLES, between, palm_axes, to_unit_size
from harf.drawing.anatomy import CUFF, EMPTY, NAIL, PALM, Anatomy, Capsule, flesh_out
from harf.drawing.painting import SKIN_TONES, Look, paint
from harf.drawing.relief import Relief
from harf_training.distillation.pack import NO_LETTER, Pack, Specimen
from harf_training.distillation.skin import any_tone
from harf_training.distillation.textures import any_colour
from harf_training.hands.augmentation import rotate

_HEIGHT = 110  # pixels, of an open hand
_METRES = 0.175
_TURNS = (0.65, 0.25, 0.15)  # radians; a letter is still that letter within these
_MARGIN = 4


def draw_specimen(pack: Pack, chance: Random) -> Specimen:
    row, other = (chance.randrange(len(pack.poses)) for _ in range(2))
    pose, sign, turns = to_unit_size(pack.poses[row]), int(pack.pose_signs[row]), _TURNS
    kind = chance.random()
    if kind < 0.3:
        finger = "thumb" if kind < 0.2 else chance.choice(list(FINGERS))
        pose, sign = _with_finger(pose, to_unit_size(pack.poses[other]), FINGERS[finger]), NO_LETTER
    elif kind < 0.5:
        pose = between(pose, to_unit_size(pack.poses[other]), chance.uniform(0, 0.5))
        sign, turns = NO_LETTER, (1.2, 0.45, 0.3)
    pose = rotate(pose[None], np.array([[chance.gauss(0, turn) for turn in turns]]))[0]
    pixels, origin = _as_the_kiosk_draws(pose, chance) if chance.random() < 0.3 else _modelled(pose, chance)
    pixels = np.pad(pixels, ((_MARGIN,), (_MARGIN,), (0,)))
    world = _METRES * (pose - pose[KNUCKLES].mean(axis=0))
    return Specimen(pixels, pose[:, :2] * _HEIGHT + origin + _MARGIN, world, 1.0, 1.0, sign)


def _with_finger(pose: Floats, donor: Floats, joints: tuple[int, ...]) -> Floats:
    """Letters differ by one finger, so a student must look at each."""
    grafted, rows = pose.copy(), list(joints)
    grafted[rows] = pose[joints[0]] + (donor[rows] - donor[joints[0]]) @ palm_axes(donor).T @ palm_axes(pose)
    return grafted


def _as_the_kiosk_draws(pose: Floats, chance: Random) -> tuple[Image, Floats]:
    """The picture, and where the pose's origin is in it."""
    sprite = paint(pose, _HEIGHT, Look(skin=chance.choice(SKIN_TONES)))
    relief = Relief(flesh_out(pose), _HEIGHT)
    left, top, width, height = cv2.boundingRect(relief.parts)  # a sprite is trimmed evenly about this
    origin = relief.origin + 0.5 - (left + width / 2, top + height / 2) + np.array(sprite.shape[1::-1]) / 2
    return cv2.cvtColor(sprite, cv2.COLOR_mRGBA2RGBA), origin


def _modelled(pose: Floats, chance: Random) -> tuple[Image, Floats]:
    """With no outline, a lamp anywhere in front, and fingers from thin to plump."""
    relief = Relief(_another_build(flesh_out(pose), chance), _HEIGHT)
    nearness, parts = relief.nearness, relief.parts
    slope_x, slope_y = (
        cv2.blur(cv2.Sobel(nearness, cv2.CV_32F, *order, ksize=1, scale=0.5).clip(-3, 3), (2, 2))
        for order in ((1, 0), (0, 1))
    )
    lamp_x, lamp_y, ambient = chance.gauss(0, 0.6), chance.gauss(0.3, 0.5), chance.uniform(0.25, 0.7)
    facing = (1 + lamp_x * slope_x + lamp_y * slope_y) / np.sqrt(1 + slope_x**2 + slope_y**2)
    overhang = (cv2.blur(nearness, (11, 11)) - nearness).clip(0, 6) * chance.uniform(0.02, 0.09)
    light = (ambient + (1.1 - ambient) * facing.clip(0, 1.3)) * (1 - overhang)
    colours = np.tile(np.array(any_tone(chance), np.float32), (256, 1))
    colours[NAIL:] += chance.uniform(0, 0.4) * ((205, 205, 240) - colours[NAIL:])
    colours[CUFF] = any_colour(chance)
    inside = (parts != EMPTY).astype(np.uint8) * 255
    pixels = cv2.convertScaleAbs(
        colours[parts] * light[..., None] ** np.array([1.15, 1.05, 0.85], np.float32)
    )
    return cv2.GaussianBlur(np.dstack([pixels, inside]), (3, 3), 0.6), relief.origin + 0.5


def _another_build(anatomy: Anatomy, chance: Random) -> Anatomy:
    girth = chance.uniform(0.8, 1.1)

    def resized(capsules: list[Capsule]) -> list[Capsule]:
        return [
            c._replace(start_radius=girth * c.start_radius, end_radius=girth * c.end_radius) for c in capsules
        ]

    wrist, arm = anatomy.cuff
    cuff = wrist + arm * chance.uniform(0, 0.5)
    palm = [*anatomy.palm, Capsule(wrist, cuff, 0.125, 0.14, PALM)]
    return anatomy._replace(palm=resized(palm), fingers=resized(anatomy.fingers), cuff=(cuff, arm))
