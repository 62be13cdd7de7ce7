"""The pose that the drawn hand shows for each number."""

import numpy as np

from harf.alphabets.numerals import NUMERALS
from harf.core.arrays import Floats
from harf_training.hands.augmentation import rotate
from harf_training.hands.poses import typical_pose
from harf_training.numerals.examples import Poses

# People point a 6 toward the camera. Turned by these radians, its drawing is a plain corner, and is tracked.
_TURNS = {"٦": (-0.25, -0.15, 0.0)}


def drawable_poses(numerals: Poses) -> Floats:
    """9 x 21 x 3, in the order of `NUMERALS`."""
    typical = [typical_pose(numerals.of(target)) for target in range(len(NUMERALS))]
    return rotate(np.array(typical), np.array([_TURNS.get(numeral, (0, 0, 0)) for numeral in NUMERALS]))
