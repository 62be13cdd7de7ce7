"""Whose hand is read: the real hand networks on drawn hands, and on the real clips that showed the faults."""

from random import Random

import cv2
import numpy as np
import pytest

import harf
from benchmarks.classroom.camera import bumped, switched_on
from benchmarks.footage import noisy
from harf.core.frame import Frame
from harf.drawing.picture import Placement
from harf.recognition.recogniser import Recogniser
from tests.kiosk.rig import model
from tests.recognition.signer.scenes import SIGNER, SIZE, film, read, scene, seeing

POSTER = ("ش", Placement(0.8, 0.35, 0.25))
PUPILS_FACE, CLASSMATES_FACE = (340, 150, 130), (590, 130, 55)


def framed(picture):
    return cv2.rectangle(picture, (430, 70), (600, 270), (235, 235, 235), 4)


def classmate(step):
    return "ش", Placement(0.8, 0.3 + 0.03 * (step % 2), 0.18)


def moved(picture, right, down=0):
    matrix = np.float32([[1, 0, right], [0, 1, down]])
    return cv2.warpAffine(picture, matrix, SIZE, borderMode=cv2.BORDER_REPLICATE)


def followed(frames, *faces):
    recogniser = Recogniser(model()._replace(faces=seeing(*faces)))
    return [recogniser.process(frame).hand is not None for frame in frames]


def test_a_picture_on_the_wall_is_not_read_before_or_after_the_pupil():
    wall, signing = framed(scene(POSTER)), framed(scene(POSTER, ("ل", SIGNER)))
    assert read(noisy(film((wall, 1.5), (signing, 1), (wall, 1.5)), 3)) == "ل"


@pytest.mark.parametrize("seed", range(3))
def test_neither_a_bump_nor_the_lights_bring_a_picture_to_life(seed):
    frames = switched_on(film((framed(scene(POSTER)), 4.5)), 1.5, before=0.4)
    assert not any(followed(noisy(bumped(frames, 3, Random(seed)), 3, seed)))


def test_a_picture_that_comes_out_from_behind_someone_has_not_arrived():
    wall = framed(scene(POSTER))
    hidden = cv2.rectangle(wall.copy(), (460, 100), (570, 240), (150, 150, 150), -1)
    assert not any(followed(noisy(film((hidden, 1), (wall, 1)), 3)))


def test_a_hand_that_is_up_from_the_start_is_read_by_its_tremor():
    frames = film(*[(scene(("ل", SIGNER._replace(x=0.35 + 0.002 * (n % 2)))), 0.1) for n in range(8)])
    assert read(noisy(frames, 3)) == "ل"


def test_a_print_that_sways_with_the_shirt_is_not_read():
    shirt = cv2.rectangle(scene(("ل", Placement(0.53, 0.7, 0.3))), (230, 240), (450, 450), (200, 200, 200), 3)
    frames = film(*[(moved(shirt, 15 * np.sin(step / 8)), 1 / 30) for step in range(90)])
    assert not any(followed(noisy(frames, 3), (340, 130, 110)))


@pytest.mark.parametrize("score", [0.9, 0.3], ids=["a bare face", "a niqab"])
def test_a_classmate_behind_is_read_neither_before_the_pupil_signs_nor_meanwhile(score):
    resting = [(scene(classmate(step)), 0.4) for step in range(4)]
    signing = [(scene(classmate(step), ("ل", SIGNER)), 0.4) for step in range(3)]
    frames = film((scene(), 0.3), *resting, *signing, *resting)
    assert read(frames, (*PUPILS_FACE, score), CLASSMATES_FACE) == "ل"


def test_the_same_small_signer_is_read_as_a_child_in_the_middle():
    frames = film((scene(), 0.3), (scene(("ش", Placement(0.38, 0.75, 0.18))), 1))
    assert read(frames, (320, 320, 55)) == "ش"


def test_a_hand_that_is_carried_past_is_not_followed():
    walker = scene(("ش", Placement(0.15, 0.3, 0.14)))
    frames = film((scene(), 0.3), *[(moved(walker, 7 * step), 1 / 30) for step in range(60)])
    assert not any(followed(frames))


def test_a_second_pupil_is_followed_once_the_first_has_been_read():
    first, second = ("ل", Placement(0.2, 0.45, 0.3)), ("ش", Placement(0.8, 0.45, 0.3))
    frames = film((scene(), 0.3), (scene(first), 1.5), (scene(first, second), 1.5))
    assert read(frames, (240, 150, 100), (400, 150, 100)) == "لش"


def test_the_reading_names_the_pupil_and_the_hand_that_was_passed_over():
    recogniser = Recogniser(model()._replace(faces=seeing(PUPILS_FACE, CLASSMATES_FACE)))
    *_, last = map(recogniser.process, film((scene(), 0.3), (scene(classmate(0)), 0.6)))
    pupil, others, passed_over = last.company
    assert (last.hand, pupil[:3], [face[:3] for face in others]) == (None, PUPILS_FACE, [CLASSMATES_FACE])
    assert [round(hand.x / SIZE[0], 1) for hand in passed_over] == [0.8]


@pytest.mark.parametrize(("body", "text"), [(0, "دد"), (70, "د")], ids=["a slide", "a sway"])
def test_a_hand_doubles_its_letter_only_by_moving_against_the_body(body, text):
    def picture(share):
        pixels = scene(("د", Placement(0.25 + share * 70 / SIZE[0], 0.45, 0.4)))
        x = round(400 + share * body)
        cv2.circle(pixels, (x, 150), 55, (130, 160, 210), -1)
        return cv2.rectangle(pixels, (x - 30, 130), (x + 20, 142), (0, 0, 0), -1)

    shots = [(picture(0), 1), *[(picture(step / 8), 1 / 30) for step in range(1, 8)], (picture(1), 1)]
    assert read(film(*shots), (400, 150, 120, 0.5)) == text


def test_a_hand_that_never_moves_again_is_let_go():
    pixels = scene(("ل", SIGNER))
    hands = followed(Frame(pixels if step else scene(), step / 2) for step in range(50))
    assert all(hands[2:40]) and not any(hands[-5:])


@pytest.mark.parametrize(("name", "text"), [("poster", "ب"), ("classmate", "ب"), ("sway", "د")])
def test_real_clips_in_classroom_scenes(data, name, text):
    with harf.Reader() as reader:
        assert reader.read(data / f"faults/scenes/{name}.mp4").text == text
