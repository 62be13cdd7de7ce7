"""How a hand differs from a sign's pose: finger by finger, and in its turn. Blind to mirroring and size."""

import math
from typing import NamedTuple

import numpy as np

from harf.core.arrays import Floats
from harf.core.hand import FINGERS, WRIST
from harf.core.poses import is_flat, palm_axes, unit

# What counts as a plain difference. Chosen on the hands of `karsl`, `closeup`, `morocco` and `handtalks`.
_PLAIN_HEADING, _PLAIN_OPENNESS, _PLAIN_TURN = 0.8, 0.24, math.radians(50)
_THUMB_WEIGHT = 0.9
_CHAINS = np.array(list(FINGERS.values()))
_MIRRORS = np.array([(1, 1, 1), (-1, 1, 1)], np.float32)


class Difference(NamedTuple):
    """1 is a difference that is plain to see."""

    fingers: Floats
    """In the order of `FINGERS`, whichever way the hand is turned."""
    turn: float
    distance: float
    """Of the whole hand, for telling which of a few similar poses is nearest."""


def difference(hand: Floats, pose: Floats) -> Difference:
    if is_flat(hand) or is_flat(pose):
        hand, pose = (np.pad(each[:, :2], ((0, 0), (0, 1))) for each in (hand, pose))
    either_hand, headings, axes = hand * _MIRRORS[:, None], _headings(pose), palm_axes(pose)
    swings = min((np.linalg.norm(_headings(each) - headings, axis=1) for each in either_hand), key=np.sum)
    curls = np.abs(_openness(hand) - _openness(pose))
    cosine = max(float(np.trace(palm_axes(each) @ axes.T) - 1) / 2 for each in either_hand)
    turn = math.acos(min(max(cosine, -1), 1)) / _PLAIN_TURN
    swings = swings / _PLAIN_HEADING
    return Difference((swings + curls / _PLAIN_OPENNESS) / 2, turn, math.hypot(*swings.tolist(), turn / 2))


def _headings(points: Floats) -> Floats:
    """For each finger, the mean direction of its bones along the palm's own axes."""
    return unit(np.diff(points[_CHAINS], axis=1)).mean(axis=1) @ palm_axes(points).T


def _openness(points: Floats) -> Floats:
    """For each finger, its tip's reach over its length: 1 when straight, about 0.4 when curled."""
    chains = points[_CHAINS]
    lengths = np.linalg.norm(np.diff(chains, axis=1), axis=2).sum(axis=1)
    reach = np.linalg.norm(chains[:, -1] - chains[:, 0], axis=1)
    # A thumb hardly curls. It closes by crossing the palm, toward the little finger's knuckle.
    reach[0] = _THUMB_WEIGHT * np.linalg.norm(chains[0, -1] - chains[-1, 0])
    lengths[0] += np.linalg.norm(chains[0, 0] - points[WRIST])
    return reach / np.maximum(lengths, 1e-9)
