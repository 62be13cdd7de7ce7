"""Whether a hand was in an earlier glimpse. The hands are drawn."""

import cv2
import numpy as np
import pytest

from benchmarks.classroom.light import exposed
from harf.drawing.picture import draw_hand
from harf.recognition.signer.past import Glimpse
from harf.recognition.signer.stills import StillFinder
from tests.kiosk.rig import bundle, model
from tests.recognition.signer.scenes import SIGNER, SIZE, scene


def glimpse(pixels):
    return Glimpse(cv2.cvtColor(cv2.resize(pixels, (192, 144)), cv2.COLOR_BGR2GRAY), 0.3, 0, [])


@pytest.mark.parametrize("sign", "بسمو")
def test_a_picture_is_known_again_after_a_bump_and_in_other_light(sign):
    picture = scene((sign, SIGNER))
    hand = StillFinder(model().hands).find(picture)
    assert glimpse(np.roll(exposed(picture, 0.5), (7, -12), (0, 1))).shows(picture, hand)


def test_a_pale_hand_beside_a_dark_head_was_not_there_before():
    hand = StillFinder(model().hands).find(scene(("ب", SIGNER)))
    room = np.full((*SIZE[::-1], 3), 220, np.uint8)
    with_hand = draw_hand(bundle().poses["ب"], SIZE, background=room.copy(), placement=SIGNER)
    for picture in (room, with_hand):
        picture[: round(hand.points[5, 1]) - 25] = 20
    assert not glimpse(room).shows(with_hand, hand)
