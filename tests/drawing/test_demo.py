from dataclasses import replace

import numpy as np
import pytest

from harf.core.errors import BundleError
from harf.drawing.demo import DemoCamera, demo_animation
from harf.models.bundle import open_bundle


class Clock:
    now = 100.0

    def sleep(self, seconds):
        self.now += seconds


def demo(clock, **options):
    return DemoCamera(open_bundle(), size=(80, 60), clock=lambda: clock.now, sleep=clock.sleep, **options)


def test_frames_come_in_real_time_and_the_word_comes_again():
    clock = Clock()
    camera = demo(clock, fps=10)
    frames = [camera.read() for _ in range(160)]
    assert [frame.time for frame in frames] == pytest.approx(100 + np.arange(160) / 10)
    assert clock.now == pytest.approx(frames[-1].time)
    in_view = [not np.array_equal(frame.pixels, frames[0].pixels) for frame in frames]
    assert np.count_nonzero(np.diff(in_view)) >= 4


def test_a_slow_reader_skips_frames_and_gets_no_backlog():
    clock = Clock()
    camera = demo(clock)
    empty = camera.read().pixels
    clock.sleep(1)
    assert not np.array_equal(camera.read().pixels, empty)  # the hand has risen meanwhile
    assert camera.read().time == pytest.approx(101 + 1 / 30)


def test_without_the_demo_words_poses_other_signs_are_spelled():
    bundle = open_bundle()
    assert "".join(hold.sign for hold in demo_animation(bundle).holds) == bundle.vocabulary.demo_word
    few = replace(bundle, poses={sign: bundle.poses[sign] for sign in "بت"})
    assert [hold.sign for hold in demo_animation(few).holds] == ["ب", "ت"]
    with pytest.raises(BundleError, match="no poses"):
        demo_animation(replace(bundle, poses={}))
