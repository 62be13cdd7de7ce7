"""A still sign that is no Arabic letter."""

from edge.tracking.hand import FINGERS
from tests.kiosk.rig import bundle


def _horns():
    """The pointing hand of ب, with its little finger made a copy of its index."""
    pose = bundle().poses["ب"].copy()
    index, little = (list(FINGERS[name]) for name in ("index", "little"))
    pose[little] = pose[little[0]] + 0.85 * (pose[index] - pose[index[0]])
    return pose


HORNS = _horns()
