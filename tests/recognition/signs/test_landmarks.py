import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harf.models.bundle import open_bundle
from harf.models.runtime import open_runtime
from harf.recognition.signs.classifier import BundleClassifier
from harf.recognition.signs.landmarks import MIRROR_SIGNS, shape_features, table_input

BUNDLE = open_bundle()
CLASSIFIER = BundleClassifier(BUNDLE, open_runtime("tflite"))
signs = st.sampled_from(BUNDLE.vocabulary.signs)


def classify(points):
    return CLASSIFIER.probabilities(table_input(points))


@given(signs, st.floats(0.01, 300), st.floats(-3, 3))
def test_size_and_place_change_nothing(sign, scale, shift):
    points = BUNDLE.poses[sign][:, :2]
    assert shape_features((points + shift) * scale) == pytest.approx(shape_features(points), abs=1e-3)


@given(signs, st.integers(0, 1000))
def test_mirroring_changes_nothing(sign, seed):
    points = BUNDLE.poses[sign][:, :2] + np.random.default_rng(seed).normal(0, 0.05, (21, 2))
    assert shape_features(points * (-1, 1)) == pytest.approx(shape_features(points) * MIRROR_SIGNS, abs=1e-4)
    assert classify(points * (-1, 1)) == pytest.approx(classify(points), abs=0.04)  # int8 rounding


@pytest.mark.parametrize("sign", ["ب", "س", "ش", "ص", "ل"])
def test_a_sign_that_hangs_is_no_sign(sign):
    points = BUNDLE.poses[sign][:, :2]
    assert BUNDLE.vocabulary.signs[classify(points).argmax()] == sign
    assert classify(-points).sum() < 0.2
