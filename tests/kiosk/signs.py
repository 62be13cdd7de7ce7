"""A still sign that is no Arabic letter."""

from harf.core.hand import FINGERS
from harf.core.poses import palm_axes, to_unit_size
from tests.kiosk.rig import bundle


def _eight():
    """ASL's 8: the spread hand of ش, with the middle finger folded as it is in ب."""
    spread, pointing = (to_unit_size(bundle().poses[sign]) for sign in "شب")
    middle = list(FINGERS["middle"])
    folded = (pointing[middle] - pointing[middle[0]]) @ palm_axes(pointing).T @ palm_axes(spread)
    spread[middle] = spread[middle[0]] + folded
    return spread


EIGHT = _eight()
