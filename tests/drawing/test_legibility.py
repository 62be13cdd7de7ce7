import numpy as np

from harf.core.poses import to_unit_size
from harf.drawing.legibility import part_fingers
from harf.models.bundle import open_bundle

POSES = {sign: to_unit_size(pose) for sign, pose in open_bundle().poses.items()}


def test_both_fingers_of_thal_show():
    index, middle = part_fingers(POSES["ذ"])[[8, 12], :2]
    assert np.linalg.norm(index - middle) > 0.09


def test_signs_with_one_finger_a_flat_hand_or_fingers_apart_stay_as_measured():
    for sign in ("د", "ح", "س", "لا"):
        np.testing.assert_allclose(part_fingers(POSES[sign]), POSES[sign], atol=1e-6)
