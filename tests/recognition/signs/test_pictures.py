from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from harf.core.errors import BundleError
from harf.recognition.signs.inputs import input_reader

CROP = {"kind": "crop", "side": 64, "margin": 2.0}


def hand_between(low, high, rightness=1.0):
    return SimpleNamespace(points=np.linspace(low, high, 21), rightness=rightness)


def frame_with_mark():
    """A white box of 100x100 with a grey corner."""
    pixels = np.zeros((480, 640, 3), np.uint8)
    pixels[200:300, 400:500] = 255
    pixels[200:250, 400:450] = 100
    return pixels


def test_a_crop_is_centred_on_the_hand_with_the_margin_of_the_training_pictures():
    crop = input_reader(CROP).read(frame_with_mark(), hand_between((400, 200), (500, 300)))
    assert crop.shape == (64, 64, 1) and crop.dtype == np.uint8
    assert cv2.boundingRect((crop > 50).astype(np.uint8)) == (16, 16, 32, 32)


def test_a_left_hand_is_cut_like_a_right_one():
    read = input_reader(CROP).read
    right = read(frame_with_mark(), hand_between((400, 200), (500, 300)))
    left = read(cv2.flip(frame_with_mark(), 1), hand_between((140, 200), (240, 300), rightness=0))
    assert np.abs(left.astype(int) - right).mean() < 3


def test_a_frame_without_a_hand_gives_no_crop_but_a_cut_out_needs_none():
    read = input_reader(CROP).read
    assert read(frame_with_mark(), None) is None
    assert (read(np.full((100, 100, 3), 7, np.uint8), None) == 7).all()


def test_a_whole_frame_needs_no_hand():
    reader = input_reader({"kind": "frame", "side": 64})
    assert not reader.needs_hand
    assert reader.read(frame_with_mark(), None)[36, 47, 0] == 255


@pytest.mark.parametrize(("wall", "skin"), [(220, 90), (30, 160)])
def test_segmenting_blackens_a_light_or_a_dark_wall_and_its_specks(wall, skin):
    pixels = np.full((256, 256, 3), wall, np.uint8)
    pixels[80:, 100:160] = pixels[20:22, 20:22] = skin
    picture = input_reader({"kind": "frame", "side": 256, "segment": True}).read(pixels, None)
    assert picture[150, 130] == skin and not picture[:70].any()


@pytest.mark.parametrize(
    "options",
    [{"kind": "crop"}, {**CROP, "side": 10**6}, {**CROP, "unheard_of": 1}, {"kind": "glove", "colours": [1]}],
)
def test_options_that_make_no_sense_are_a_bundle_error(options):
    with pytest.raises(BundleError, match="convert the model again"):
        input_reader(options)
