import cv2
import numpy as np
import pytest
from skimage.feature import hog as reference

from harf.recognition.signs.hog import hog


def textured(shape):
    noise = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    return cv2.circle(cv2.blur(noise, (3, 3)), (30, 30), 20, 255, -1)


@pytest.mark.parametrize("grey", [textured((256, 256)), textured((70, 101)), np.zeros((32, 32), np.uint8)])
def test_equals_scikit_image(grey):
    wanted = reference(grey, orientations=9, pixels_per_cell=(8, 8), cells_per_block=(2, 2))
    np.testing.assert_allclose(hog(grey), wanted, atol=1e-5)


def test_has_the_length_in_the_paper():
    assert hog(textured((256, 256))).shape == (34_596,)
