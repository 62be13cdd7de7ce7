"""What one frame can tell of a hand that was already up, and has hardly moved since."""

import math

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.recognition.hands.crops import crop
from harf.recognition.signer.anatomy import SNUG, misfit
from harf.recognition.signer.people import People, Person

_SIDE, _SPAN = 64, 1.8  # the patch, and its width in landmark crops
_FLESH = [1, 2, 5, 6, 9, 10, 13, 14, 17, 18]
# A hand's log brightness, blue and red, less its face's, in the "tune" clips. Palms are the lighter.
_LEAST, _MOST = (-0.25, -0.1, -0.16), (0.9, 0.18, 0.08)
_BARE = 0.05  # skin of any tone is redder than this
_SAME_SKIN = (0.55, 0.17, 0.09)
_PALM = 12  # its usual length in the patch; the forearm is sampled in these, at several angles
_ARM_STEPS, _ARM_SIDES = np.linspace(0.3, 1.6, 7), np.array([0, -0.9j, 0.9j])
_ARM_TURNS = np.exp(1j * np.linspace(-0.8, 0.8, 9))
_EDGE = 0.08  # of the patch's brightness
_DARK = 20  # levels, under which no border would show, and noise passes for movement
_FILLING = 0.65
_NEAR = 0.25  # of the frame: the crop of a hand at arm's length, and larger than any on a chart


def is_likely_pupils(pixels: Image, hand: Hand, people: People) -> bool:
    """It fits its owner or is alone in front, is not where prints are, and looks like no picture."""
    owner = people.owner(hand)
    is_alone = is_near(hand, pixels) and people.is_in_middle(hand.region)
    is_alone = is_alone and people.leaves_room_for(hand.region.size)
    if not (misfit(hand, owner.face) < SNUG if owner.has_face else is_alone) or people.chestness(hand) > 1:
        return False
    patch, joints = _patch(pixels, hand)
    if patch.mean() < _DARK:
        return False
    return not _is_framed(patch, joints, hand, owner) and _has_skin_of(owner, pixels, patch, joints)


def is_framed(pixels: Image, hand: Hand, people: People) -> bool:
    """The lines around a hand that fills the frame are those of a chart behind it."""
    is_filling = hand.region.size > _FILLING * min(pixels.shape[:2])
    return not is_filling and _is_framed(*_patch(pixels, hand), hand, people.owner(hand))


def has_bare_arm(pixels: Image, hand: Hand) -> bool:
    """Its skin runs on down from the wrist, with something else to either side and no straight edge near."""
    patch, joints = _patch(pixels, hand)
    if any(_borders(patch, joints)):
        return False
    spots = complex(*joints[0]) + _PALM * 1j * _ARM_TURNS[:, None, None] * (_ARM_STEPS + _ARM_SIDES[:, None])
    colours = patch[tuple(np.clip(axis, 0, _SIDE - 1).astype(int) for axis in (spots.imag, spots.real))]
    flesh = _tone(patch[joints[_FLESH, 1], joints[_FLESH, 0]])
    is_skin = np.all(np.abs(_tones(colours) - flesh) < _SAME_SKIN, axis=-1)
    return bool(np.any(is_skin[:, 0].all(axis=1) & (is_skin[:, 1:].mean(axis=(1, 2)) < 0.3)))


def is_near(hand: Hand, pixels: Image) -> bool:
    return hand.region.size > _NEAR * min(pixels.shape[:2])


def _patch(pixels: Image, hand: Hand) -> tuple[Image, Floats]:
    middle = (hand.points.min(axis=0) + hand.points.max(axis=0)) / 2
    region = Region(middle[0], middle[1], _SPAN * hand.region.size)
    patch = cv2.resize(crop(pixels, region, 2 * _SIDE), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    joints = np.clip((hand.points - middle) * _SIDE / region.size + _SIDE / 2, 0, _SIDE - 1).astype(int)
    return patch, joints


def _is_framed(patch: Image, joints: Floats, hand: Hand, owner: Person) -> bool:
    borders = _borders(patch, joints)
    # In front of a chart there are lines on every side, but the arm breaks those at the wrist.
    wrist_side = round(hand.region.angle / (math.pi / 2)) % 4
    has_arm = not borders[wrist_side] and (owner.has_face or wrist_side == 0)
    return sum(borders) >= 3 and not has_arm


def _has_skin_of(owner: Person, pixels: Image, patch: Image, joints: Floats) -> bool:
    """A covered face says nothing against it."""
    if not owner.is_bare:
        return True
    cheeks = _tone(crop(pixels, owner.face._replace(size=owner.face.size / 2), 8).reshape(-1, 3))
    difference = _tone(patch[joints[_FLESH, 1], joints[_FLESH, 0]]) - cheeks
    return bool(cheeks[2] < _BARE or np.all((difference > _LEAST) & (difference < _MOST)))


def _tones(colours: Image) -> Floats:
    blue, green, red = np.moveaxis(np.log(colours + 4.0), -1, 0)
    return np.stack([green, blue - green, red - green], axis=-1)


def _tone(samples: Image) -> Floats:
    """The median. `np.median` would import `numpy.ma` in the middle of a frame."""
    return np.sort(_tones(samples), axis=0)[len(samples) // 2]


def _borders(patch: Image, joints: Floats) -> tuple[bool, ...]:
    """Whether a straight edge runs the hand's whole length: below it, to its left, above and to its right."""
    sides, least = [], max(_EDGE * patch.mean(), 5)
    for picture, (across, along) in ((patch, joints.T), (patch.transpose(1, 0, 2), joints.T[::-1])):
        middle, reach = (along.min() + along.max()) // 2, max(np.ptp(along), np.ptp(across)) // 2 + 2
        band = picture[max(middle - reach, 0) : middle + reach].astype(np.int16)
        across_it = np.abs(band[1:-1, 2:] - band[1:-1, :-2]).max(axis=2)
        along_it = np.abs(band[2:, 1:-1] - band[:-2, 1:-1]).max(axis=2)
        is_edge = across_it > np.maximum(least, along_it)  # clutter has edges too, but every way
        is_straight = is_edge.mean(axis=0) > 0.8
        sides += [is_straight[: max(across.min() - 3, 0)].any(), is_straight[across.max() + 2 :].any()]
    left, right, above, below = map(bool, sides)
    return below, left, above, right
