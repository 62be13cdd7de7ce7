"""The classroom benchmark's scenes hold what their titles say."""

from random import Random

import numpy as np
import pytest

from benchmarks.classroom.camera import record
from benchmarks.classroom.scenes import CLEAN, PARTS, Take
from benchmarks.classroom.studio import Studio
from harf.media.recordings import read_video
from harf.recognition.signer.stills import StillFinder
from tests.kiosk.rig import model


@pytest.fixture(scope="module")
def frames(data):
    studio = Studio(data, model(), seed=0)
    actor = studio.actors(["karsl"])[20]
    return lambda scene, seed=0: scene.frames(Take(actor, studio.extras, Random(seed)))


def test_a_seed_gives_the_same_scene_and_another_seed_another(frames):
    scene = PARTS["pictures"]["a chart of 28"]
    first, again, other = (next(frames(scene, seed)).pixels for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_the_classmate_has_the_stated_size(frames):
    pixels = next(frames(PARTS["classmates"]["a classmate at 0.7, still"])).pixels
    classmate, pupil = sorted(face.region.size for face in model().faces.find(pixels, 0.6))
    assert classmate / pupil == pytest.approx(0.7, abs=0.1)


def test_the_picture_would_be_taken_for_a_hand(frames):
    clean, hung = (
        next(frames(scene)).pixels for scene in (CLEAN, PARTS["pictures"]["a hand picture of 250 px"])
    )
    pupils, pictures = (StillFinder(model().hands).find_at_one_look(pixels) for pixels in (clean, hung))
    assert not pupils.region.overlaps(pictures.region)


def test_a_recorded_wall_is_not_still_to_the_pixel(frames, tmp_path):
    record(frames(CLEAN), tmp_path / "take.mkv", Random(1), fps=30, noise=3)
    first, second, *_ = (frame.pixels[:100, :100] for frame in read_video(tmp_path / "take.mkv"))
    assert not np.array_equal(first, second)
