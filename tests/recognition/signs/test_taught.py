from types import SimpleNamespace

import numpy as np
import pytest

from harf.classroom.setup import TaughtSign
from harf.recognition.signs.taught import TaughtClassifier, too_near
from tests.kiosk.rig import bundle
from tests.kiosk.signs import EIGHT

TAUGHT = TaughtSign("1", "ثمانية", EIGHT[None])


def read(points):
    """Over a bundle's classifier that calls everything ب, as one does with a shape that it never met."""
    inner = SimpleNamespace(signs=("ب",), classify=lambda *_: np.ones(1, np.float32))
    classifier = TaughtClassifier(inner, [TAUGHT], bundle().poses)
    probabilities = classifier.classify(None, SimpleNamespace(points=points[:, :2]))
    assert probabilities.sum() == pytest.approx(1)
    return classifier.signs[probabilities.argmax()]


def test_a_taught_sign_is_read_at_any_size_and_with_either_hand_but_not_upside_down():
    assert read(EIGHT * 200 + 50) == read(EIGHT * (-30, 30, 30)) == "ثمانية"
    assert read(-EIGHT) != "ثمانية"


def test_a_taught_sign_takes_over_no_letter():
    assert {read(pose) for pose in bundle().poses.values()} == {"ب"}


def test_nearness_counts_other_taught_signs_but_not_forms_of_the_same_sign():
    assert too_near(TaughtSign("2", "غزال", EIGHT[None]), [TAUGHT], bundle().poses) == "ثمانية"
    assert too_near(TaughtSign("2", "ثمانية", EIGHT[None]), [TAUGHT], {}) is None
