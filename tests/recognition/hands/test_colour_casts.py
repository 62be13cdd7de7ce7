import numpy as np
import pytest

from benchmarks.classroom import light
from harf.core.regions import Region
from harf.recognition.hands.crops import crop, lit_crop
from tests.recognition.signer.scenes import SIGNER, scene

HAND = Region(220, 210, 280)


def before(wall):
    pixels = scene(("ل", SIGNER))
    pixels[(pixels == pixels[0, 0]).all(axis=2)] = wall
    return pixels


@pytest.mark.parametrize("cast", [light.blue, light.orange])
def test_a_cast_is_taken_out(cast):
    clean = before((200, 200, 200))
    errors = [
        np.abs(picture / picture[0, 0].mean() - crop(clean, HAND, 96) / 200).mean()
        for picture in (crop(cast(clean), HAND, 96), lit_crop(cast(clean), HAND, 96))
    ]
    assert errors[0] > 0.2 and errors[1] < 0.1


@pytest.mark.parametrize("wall", [(60, 170, 40), (20, 20, 20), (150, 190, 215), (220, 120, 60)])
def test_a_hand_before_a_coloured_wall_is_left_as_it_is(wall):
    assert np.array_equal(lit_crop(before(wall), HAND, 96), crop(before(wall), HAND, 96))
