"""The real networks, on drawn hands."""

from collections import Counter

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.accuracy.alterations import dimmed
from benchmarks.footage import noisy
from harf.core.frame import Frame
from harf.core.regions import Region
from harf.drawing.picture import Placement
from harf.models.bundle import open_bundle
from harf.models.runtime import open_runtime
from harf.recognition.hands.crops import crop
from harf.recognition.hands.landmarks import LandmarkFinder
from harf.recognition.model import load_model
from harf.recognition.reader.text import to_text
from harf.recognition.recogniser import Recogniser
from tests.recognition.signer.scenes import SIGNER, SIZE, film, read, scene

BUNDLE = open_bundle()


class Counting:
    """A runtime that counts each network's runs."""

    def __init__(self):
        self.runs = Counter()

    def load(self, bundle, name):
        network = open_runtime("tflite").load(bundle, name)
        run = network.run

        def counted(values):
            self.runs[name] += 1
            return run(values)

        network.run = counted
        return network


@pytest.mark.parametrize("left", [False, True])
@pytest.mark.parametrize(
    "placement", [Placement(0.5, 0.5, 0.8), Placement(0.15, 0.3, 0.1), Placement(0.8, 0.8, 0.1)]
)
def test_either_hand_is_read_near_and_far(placement, left):
    assert read(film((scene(), 3), (scene(("ل", placement), left=left), 1))) == "ل"


def test_a_dim_noisy_hand_is_read():
    assert read(dimmed(film((scene(), 0.3), (scene(("ل", SIGNER)), 1)))) == "ل"


@pytest.mark.parametrize("flip", [(1, 1, 1), (1, -1, -1)], ids=["like a sign", "hanging"])
def test_a_resting_hand_neither_writes_nor_holds_the_tracker(flip):
    resting = BUNDLE.poses["ش"] * flip, Placement(0.75, 0.8, 0.35)
    assert read(film((scene(resting), 1.5), (scene(resting, ("ل", SIGNER)), 1), (scene(resting), 1.5))) == "ل"


def test_a_hand_that_jumps_is_not_lost():
    recogniser = Recogniser(load_model(BUNDLE, open_runtime("tflite")))
    frames = film((scene(("ل", SIGNER)), 0.3), (scene(("ل", SIGNER._replace(x=0.55))), 0.1))
    assert all([recogniser.process(frame).hand for frame in frames][2:])


def test_a_change_of_frame_size_is_survived():
    picture = scene(("ل", SIGNER))
    assert read(film((scene(), 0.3), (cv2.resize(picture, (320, 240)), 1))) == "ل"


def test_sensor_noise_in_an_empty_room_starts_no_search():
    runtime = Counting()
    recogniser, frames = Recogniser(load_model(BUNDLE, runtime)), list(noisy(film((scene(), 9)), 6))
    for frame in frames[:240]:
        recogniser.process(frame)
    at_rest = runtime.runs["palm"]
    recogniser.read(frames[240:])
    assert runtime.runs["palm"] == at_rest > 0


def test_an_unchanged_hand_is_seldom_measured_again():
    runtime = Counting()
    frames = film((scene(("ل", SIGNER)), 2))
    assert to_text(Recogniser(load_model(BUNDLE, runtime)).read(frames)) == "ل"
    runs = runtime.runs
    assert runs["tracker"] < 20 and 2 <= runs["landmarks"] <= 7
    assert runs["classifier"] <= runs["tracker"] + runs["landmarks"]


def test_a_hand_that_crosses_the_picture_at_8_frames_a_second_is_followed_whole():
    places = np.cumsum([0.15, 0, 0, 0, 0.04, 0.08, 0.12, 0.16, 0.16, 0.12])
    recogniser = Recogniser(load_model(BUNDLE, open_runtime("tflite")))
    recogniser.process(Frame(scene(), 0))
    regions = []
    for number, x in enumerate(places, 1):
        hand = recogniser.process(Frame(scene(("ل", Placement(x, 0.45, 0.3))), number / 8)).hand
        regions.append(hand and hand.region)
    rest, *moving = regions[3:]
    assert all(moving)
    np.testing.assert_allclose([region.size for region in moving], rest.size, rtol=0.15)


def test_a_look_in_the_mirror_is_the_mirrored_pictures_hand_put_back():
    finder = LandmarkFinder(open_runtime("tflite").load(BUNDLE, "landmarks"))
    pixels, region = scene(("ل", SIGNER)), Region(224, 216, 280)
    straight, seen = finder.find(pixels, region), finder.find(pixels, region, in_mirror=True)
    other = finder.find(cv2.flip(pixels, 1), region._replace(x=SIZE[0] - region.x))
    np.testing.assert_allclose(seen.points, other.points * (-1, 1) + (SIZE[0], 0), atol=2)
    assert round(seen.rightness) == round(straight.rightness) != round(other.rightness)
    assert np.corrcoef(seen.world[:, 0], straight.world[:, 0])[0, 1] > 0.9


def test_a_mirrored_frame_gives_the_mirrored_crop():
    pixels = scene(("ل", SIGNER))
    region, mirrored = Region(230.3, 200, 180, 0.4), Region(640 - 230.3, 200, 180, -0.4)
    difference = cv2.absdiff(crop(pixels, region, 224), cv2.flip(crop(cv2.flip(pixels, 1), mirrored, 224), 1))
    assert difference.max() <= 4


@given(st.floats(-100, 740), st.floats(-100, 580), st.floats(5, 900), st.floats(-3.2, 3.2))
def test_a_crop_is_the_same_as_a_plain_warp_of_the_whole_frame(x, y, size, angle):
    pixels, region = (
        cv2.resize(np.uint8([[[0, 90, 250], [250, 0, 90]], [[90, 250, 0], [9, 9, 9]]]), SIZE),
        Region(x, y, size, angle),
    )
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    plain = cv2.warpAffine(
        pixels, region.to_frame(224, origin=0.5), (224, 224), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    assert cv2.absdiff(crop(pixels, region, 224), plain).max() <= 1
