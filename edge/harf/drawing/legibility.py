"""What a drawing for people changes in a measured pose."""

import numpy as np

from harf.core.arrays import Floats
from harf.core.hand import FINGERS, WRIST

_FINGER_WIDTH = 0.1  # of an open hand's height
_RAISED = 1.45  # a fingertip's distance from the wrist, over its knuckle's


def part_fingers(pose: Floats) -> Floats:
    """Two raised fingers seen from the side would pass for one, so they are fanned until both show."""
    reach = np.linalg.norm(pose - pose[WRIST], axis=1)
    fingers = [list(joints) for name, joints in FINGERS.items() if name != "thumb"]
    raised = [joints for joints in fingers if reach[joints[-1]] > _RAISED * reach[joints[0]]]
    if len(raised) != 2:
        return pose
    flat = pose[:, 0] + 1j * pose[:, 1]
    first, second = raised
    along = flat[first[-1]] - flat[first[0]]
    if abs(along) < 2 * _FINGER_WIDTH:  # they point at the viewer
        return pose
    gap = ((flat[second[-1]] - flat[first[-1]]) / along).imag * abs(along)
    side = np.sign(((flat[second] - flat[first]).sum() / along).imag) or 1
    turn = side * max(_FINGER_WIDTH - side * gap, 0) / abs(along) / 2
    for joints, angle in zip(raised, (-turn, turn), strict=True):
        flat[joints] = flat[joints[0]] + (flat[joints] - flat[joints[0]]) * np.exp(1j * angle)
    return np.column_stack([flat.real, flat.imag, pose[:, 2:]]).astype(np.float32)
