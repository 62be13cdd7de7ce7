"""The real networks must read what is drawn. These results are synthetic."""

import pytest

from edge.bundle import open_bundle
from edge.drawing.animation import Animation
from edge.drawing.picture import SKIN_TONES, Look
from edge.pipeline import Pipeline
from edge.runtimes import open_runtime
from edge.segmenting.events import Letter


@pytest.fixture(scope="module")
def read():
    pipeline = Pipeline(open_bundle(), open_runtime("tflite"))

    def letters(frames):
        events = [event for frame in frames for event in pipeline.process(frame).events]
        return [event for event in (*events, *pipeline.finish()) if isinstance(event, Letter)]

    return letters


@pytest.mark.parametrize("look", [Look(), Look(left=True, skin=SKIN_TONES[3])], ids=["right", "left"])
def test_every_sign_is_found_and_read_during_its_hold(poses, read, look):
    animation = Animation([[sign] for sign in poses], poses)
    letters = read(animation.frames(15, look=look))
    assert [letter.letter for letter in letters] == list(poses)
    for letter, hold in zip(letters, animation.holds, strict=True):
        assert hold.start - 0.2 < letter.start < hold.end


def test_double_letters_are_read_twice(poses, read):
    letters = read(Animation(["الليل", "ممتاز"], poses).frames())
    assert "".join(letter.letter for letter in letters) == "الليلممتاز"
