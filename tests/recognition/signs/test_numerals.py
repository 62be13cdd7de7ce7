"""The numbers 1 to 9, through the real recogniser. The hands are drawn."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from harf.alphabets.numerals import NUMERALS, numeral_of, numeral_poses
from harf.classroom.setup import TaughtSign
from harf.core.poses import from_behind
from harf.drawing.animation import Animation
from harf.drawing.picture import Look, draw_hand
from harf.recognition.reader.text import to_text
from harf.recognition.recogniser import Recogniser
from harf.recognition.signs.numerals import NumeralClassifier
from harf.recognition.signs.taught import sample_of
from tests.kiosk.rig import FPS, SIZE, bundle, model, picture

POSES = numeral_poses()
COUNTING = "".join(NUMERALS)


def film(numerals, **options):
    return Animation([numerals], POSES).frames(FPS, SIZE, **options)


def hand_of(pose):
    return Recogniser(model()).read_photo(picture(pose)).hand


def guesses(poses, **options):
    recogniser = Recogniser(model(), numerals=True, **options)
    return [recogniser.read_photo(picture(pose)).guess for pose in poses]


def recording(label, pose):
    return TaughtSign(label, label, sample_of(hand_of(pose))[None])


@pytest.mark.parametrize("left", [False, True])
def test_either_hand_counts_to_nine_on_video(left):
    assert to_text(Recogniser(model(), numerals=True).read(film(NUMERALS, look=Look(left=left)))) == COUNTING


def test_a_hand_that_points_down_is_followed_only_while_numbers_are_read():
    frames = list(film("٨"))
    assert to_text(Recogniser(model(), numerals=True).read(frames)) == "٨"
    letters = Recogniser(model())
    assert not any(letters.process(frame).hand for frame in frames)


def test_a_bundle_with_no_tracker_and_a_classifier_of_whole_frames_reads_numbers():
    other = model()._replace(
        hands=model().hands._replace(tracker=model().hands.landmarks),
        classifier=SimpleNamespace(needs_hand=False, needs_hand_in=lambda photo: False),
    )
    assert to_text(Recogniser(other, numerals=True).read(film("٢٧٨"))) == "٢٧٨"
    assert Recogniser(other, numerals=True).read_photo(draw_hand(POSES["٤"], (256, 256))).guess == "٤"


def test_turning_the_hand_round_swaps_2_and_7_and_leaves_the_other_counts():
    assert guesses(from_behind(POSES[numeral]) for numeral in "١٢٣٤٥٧") == list("١٧٣٤٥٢")


def test_a_hand_that_may_be_left_or_right_is_neither_2_nor_7_for_sure():
    shares = NumeralClassifier().classify(None, replace(hand_of(POSES["٧"]), rightness=0.5))
    assert shares[[NUMERALS.index("٢"), NUMERALS.index("٧")]] == pytest.approx(0.5, abs=0.05)


def test_letters_of_other_shapes_are_no_number():
    assert set(guesses(bundle().poses[letter] for letter in "احدصعلمهي")) == {None}


def test_with_no_hand_there_is_nothing_to_read():
    assert NumeralClassifier().classify(picture(None), None) is None


@pytest.mark.parametrize("label", ["٦", "6"])
def test_a_schools_own_number_is_read_beside_the_shipped_ones(label):
    own = bundle().poses["ي"]
    assert guesses([own, *POSES.values()], taught=[recording(label, own)]) == ["٦", *NUMERALS]


def test_a_schools_own_number_takes_over_a_shipped_shape():
    assert guesses([POSES["٧"]], taught=[recording("٢", POSES["٧"])]) == ["٢"]


def test_a_taught_2_leaves_7_alone():
    assert guesses([POSES["٢"], POSES["٧"]], taught=[recording("٢", from_behind(POSES["٧"]))]) == ["٢", "٧"]


def test_a_taught_sign_that_is_no_number_is_not_read():
    taught = [recording("واحد", POSES["١"]), recording("10", POSES["١"])]
    assert Recogniser(model(), numerals=True, taught=taught).signs == NUMERALS
    assert guesses([POSES["١"]], taught=taught) == ["١"]


def test_a_number_is_known_in_any_digits():
    assert {numeral_of(label) for label in ("4", "٤", "۴")} == {"٤"}
    assert {numeral_of(label) for label in ("", "0", "٠", "10", "²", "ب")} == {None}


def test_each_pose_is_solid_with_its_wrist_at_zero():
    assert tuple(POSES) == NUMERALS
    assert all(pose.shape == (21, 3) and not np.any(pose[0]) for pose in POSES.values())
