"""Both of the signer's hands, and nobody else's."""

import cv2
import numpy as np
import pytest

from benchmarks.footage import noisy
from harf.drawing.picture import Look, Placement, draw_hand
from harf.recognition.recogniser import Recogniser
from tests.kiosk.rig import bundle, model
from tests.recognition.signer.scenes import SIZE, film, scene, seeing

FACE = (320, 150, 110)
RIGHT, LEFT = Placement(0.28, 0.55, 0.33), Placement(0.72, 0.55, 0.33)


def with_left(picture, placement=LEFT):
    return draw_hand(bundle().poses["ش"], SIZE, background=picture, placement=placement, look=Look(left=True))


def readings(frames, *faces, both_hands=True):
    recogniser = Recogniser(model()._replace(faces=seeing(*faces)), both_hands=both_hands)
    return [recogniser.process(frame) for frame in frames]


def places(reading):
    return sorted(hand.region.x / SIZE[0] for hand in (reading.hand, reading.other_hand) if hand)


@pytest.mark.parametrize("faces", [(FACE,), ()])
def test_both_hands_are_followed_as_they_move(faces):
    both = with_left(scene(("ل", RIGHT)))
    moving = [(np.roll(both, -3 * step, axis=0), 1 / 30) for step in range(15)]
    seen = readings(film((scene(), 1), (both, 0.6), *moving), *faces)
    assert all(places(reading) == pytest.approx([RIGHT.x, LEFT.x], abs=0.06) for reading in seen[-15:])
    assert seen[-15].other_hand.region.y - seen[-1].other_hand.region.y == pytest.approx(42, abs=8)


def test_a_hand_that_goes_is_let_go_and_one_hand_is_never_two():
    one = scene(("ل", RIGHT))
    seen = readings(film((scene(), 1), (one, 1), (with_left(one), 0.6), (one, 1)), FACE)
    assert [len(places(seen[number])) for number in (59, 77, -1)] == [1, 2, 1]
    assert not any(reading.other_hand for reading in seen[:60] + seen[78:])


def test_a_picture_on_the_wall_is_no_second_hand():
    poster = cv2.rectangle(with_left(scene()), (380, 150), (550, 390), (40, 40, 40), 3)
    signing = draw_hand(bundle().poses["ل"], SIZE, background=poster, placement=RIGHT)
    seen = readings(noisy(film((poster, 3), (signing, 1)), 3), FACE)
    assert places(seen[-1]) == pytest.approx([RIGHT.x], abs=0.06)


def test_a_classmates_hand_is_no_second_hand():
    both = with_left(scene(("ل", RIGHT)), Placement(0.72, 0.4, 0.15))
    seen = readings(film((scene(), 1), (both, 1)), FACE, (520, 130, 50))
    assert places(seen[-1]) == pytest.approx([RIGHT.x], abs=0.06)


def test_a_second_hand_is_followed_only_when_asked_for():
    seen = readings(film((scene(), 1), (with_left(scene(("ل", RIGHT))), 1)), FACE, both_hands=False)
    assert len(places(seen[-1])) == 1
