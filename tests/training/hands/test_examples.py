import numpy as np

from harf.models.bundle import open_bundle
from harf.recognition.signs.landmarks import normalise, shape_features
from harf_training.hands.augmentation import borrow_depth, rotate
from harf_training.hands.non_signs import make_non_signs
from harf_training.hands.poses import typical_pose

POSES = normalise(np.array(list(open_bundle().poses.values())))


def test_made_up_hands_keep_away_from_real_signs():
    made_up = make_non_signs(np.tile(POSES, (3, 1, 1)), 500, np.random.default_rng(0))
    distances = np.linalg.norm(
        shape_features(made_up[:, None, :, :2]) - shape_features(POSES[..., :2]), axis=2
    )
    assert 300 < len(made_up) < 500 and distances.min() > 4


def test_a_flat_hand_gets_the_depth_of_its_own_view():
    solid = rotate(POSES[7:8], np.array([[0.4, 0, 0]]))
    lifted = borrow_depth(normalise(solid[..., :2]), np.tile(POSES[7], (100, 1, 1)), np.random.default_rng(0))
    assert np.corrcoef(lifted[0, :, 2], solid[0, :, 2])[0, 1] > 0.95


def test_the_typical_pose_is_the_commoner_form_and_no_blend():
    pose = typical_pose(np.concatenate([np.tile(POSES[0], (5, 1, 1)), np.tile(POSES[1], (20, 1, 1))]))
    assert np.allclose(pose, POSES[1] - POSES[1, 0], atol=1e-4)
