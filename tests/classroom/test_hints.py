"""Hints for the bundle's own poses, made as the answer to one another."""

from itertools import permutations

import cv2
import numpy as np
import pytest

from benchmarks.hints import PLAIN_SHARE, marked_shares
from harf.classroom.alphabet import Alphabet
from harf.classroom.hints import Hint, hint_for
from harf.classroom.setup import Setup
from tests.kiosk.rig import bundle

ALPHABET = Alphabet(bundle(), Setup())
POSES = ALPHABET.poses


@pytest.mark.parametrize("mirror", [1, -1])
@pytest.mark.parametrize(
    ("made", "asked", "hint"),
    [
        ("ت", "ب", Hint("finger", "middle")),
        ("ث", "ت", Hint("finger", "ring")),
        ("ص", "ض", Hint("finger", "thumb")),
        ("ح", "خ", Hint("finger", "thumb")),
        ("د", "ذ", Hint("finger", "middle")),
        ("ص", "ش", Hint("whole_hand")),
        ("ي", "ث", Hint("whole_hand")),
        ("ع", "ت", Hint("turned")),
        ("ب", "ب", None),
    ],
)
def test_the_hint_says_what_differs_for_either_hand(made, asked, hint, mirror):
    assert hint_for(POSES[made] * (90 * mirror, 90, 90), made, asked, ALPHABET) == hint


def test_every_look_alike_gets_a_finger():
    pairs = [pair for group in ALPHABET.vocabulary.look_alikes for pair in permutations(group, 2)]
    assert {hint_for(POSES[made], made, asked, ALPHABET).kind for made, asked in pairs} == {"finger"}


@pytest.mark.parametrize("axis", np.eye(3))
def test_a_right_shape_at_a_right_angle_is_only_turned(axis):
    turn = cv2.Rodrigues(axis * np.pi / 2)[0]
    hints = {sign: hint_for(pose @ turn, None, sign, ALPHABET) for sign, pose in POSES.items()}
    # Turned about, a hand that points sideways is the other hand's sign.
    assert {hint for hint in hints.values() if hint} == {Hint("turned")}
    assert sum(hint is None for hint in hints.values()) <= 3


def test_a_pose_without_depth_still_gives_its_finger():
    assert hint_for(POSES["ت"][:, :2], None, "ب", ALPHABET) == Hint("finger", "middle")


def test_a_hidden_sign_has_no_drawing_to_point_at():
    alphabet = Alphabet(bundle(), Setup().with_hidden("ب", hidden=True))
    assert hint_for(POSES["ت"], "ت", "ب", alphabet) is None


def test_any_finger_that_can_be_hinted_shows_in_the_drawing_for_both_hands_and_views():
    assert [drawing for drawing, share in marked_shares(ALPHABET).items() if share < PLAIN_SHARE] == []
