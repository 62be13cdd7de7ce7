import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harf.core.errors import InputError
from harf.drawing.animation import Animation

words = st.lists(st.text("ابل", max_size=5), max_size=3)
speeds = st.floats(0.2, 8)


@given(words, speeds)
def test_each_letter_is_held_still_in_order_at_the_speed_asked(poses, text, speed):
    animation = Animation(text, poses, letters_per_second=speed)
    assert [(hold.word, hold.sign) for hold in animation.holds] == [
        (number, letter) for number, word in enumerate(text) for letter in word
    ]
    for hold in animation.holds:
        (moment,) = {animation.moment(time) for time in np.linspace(hold.start, hold.end - 1e-6, 5)}
        assert (moment.sign, moment.progress, moment.lowered) == (hold.sign, 0, 0)
        assert hold.end < animation.duration
    for one, following in itertools.pairwise(animation.holds):
        if one.word == following.word:
            assert following.start - one.start == pytest.approx(1 / speed)
        else:
            assert animation.moment((one.end + following.start) / 2) is None


def test_a_repeated_letter_slides_and_others_do_not(poses):
    animation = Animation(["الليل", "لللا"], poses)
    slid = [animation.moment(hold.start + 0.1).slide > 0 for hold in animation.holds]
    assert slid == [False, False, True, False, False, False, True, False, False]


def test_frames_start_and_end_empty_and_share_one_picture_through_a_hold(poses):
    animation = Animation(["با"], poses)
    frames = list(animation.frames(20, (160, 120), background=(0, 0, 0)))
    assert [frame.time for frame in frames] == pytest.approx(np.arange(0, animation.duration, 0.05))
    assert not frames[0].pixels.any()
    assert not frames[-1].pixels.any()
    for hold in animation.holds:
        first, *rest = (frame.pixels for frame in frames if hold.start < frame.time < hold.end)
        assert first.any()
        assert not first.flags.writeable
        assert all(picture is first for picture in rest)


def test_the_hand_never_jumps(poses):
    animation = Animation([list(poses)], poses)
    times = np.arange(animation.holds[0].start, animation.holds[-1].end, 1 / 60)
    path = np.array([animation.pose(animation.moment(time)) for time in times])
    assert np.linalg.norm(np.diff(path, axis=0), axis=2).max() < 0.25


def test_a_sign_with_no_pose_is_named(poses):
    with pytest.raises(InputError, match="no pose to draw for x"):
        Animation([["ب", "x"]], poses)


@pytest.mark.parametrize("speed", [0, -1, float("nan"), float("inf")])
def test_an_impossible_speed_is_refused(poses, speed):
    with pytest.raises(InputError, match="above 0"):
        Animation(["ب"], poses, letters_per_second=speed)
