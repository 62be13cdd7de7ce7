import numpy as np
import pytest

from harf.cameras.backlight import MAX_STOPS, Backlight
from harf.core.frame import Frame

HAND = np.s_[160:260, 380:440]


def room(*, wall=0.5, window=None, clothes=0.3, skin=0.35, face=None):
    """The light from each point, where white paper in the room gives 1."""
    light = np.full((480, 640), wall)
    if window:
        light[:300, 100:540] = window
    light[250:, 200:440] = clothes
    light[110:250, 260:370] = face or skin
    light[HAND] = skin
    return light


def photograph(light, stops):
    """Automatic exposure, which makes the mean a mid grey."""
    levels = 255 * np.minimum(light * 0.18 * 2**stops / light.mean(), 1) ** (1 / 2.2)
    return np.repeat(levels.astype(np.uint8)[..., None], 3, axis=2)


def film(*scenes, seconds=8, fps=2):
    """The stops in force after each frame."""
    backlight, stops = Backlight(), [0.0]
    for light in scenes:
        for _ in range(seconds * fps):
            change = backlight.adjust(Frame(photograph(light, stops[-1]), len(stops) / fps))
            stops.append(stops[-1] if change is None else change)
    return stops


def test_a_hand_before_a_window_is_brightened_until_the_blind_is_drawn():
    assert film(room(window=20))[-1] == MAX_STOPS
    assert film(room(window=20), room())[-1] == 0


@pytest.mark.parametrize("scene", [room(), room(clothes=0.02), room(wall=0.05), room(wall=0.9, skin=0.1)])
def test_a_pupil_in_good_light_is_left_to_the_camera(scene):
    assert set(film(scene)) == {0}


def test_a_lit_hand_before_a_blackboard_is_not_taken_for_a_window():
    scene = np.full((480, 640), 0.01)
    scene[100:, 240:400] = 0.4
    assert set(film(scene)) == {0}


def test_a_pale_hand_with_a_niqab_before_a_white_wall_is_not_burnt_out():
    scene = room(wall=0.8, clothes=0.02, face=0.02, skin=0.55)
    assert photograph(scene, film(scene)[-1])[HAND].max() < 230


@pytest.mark.parametrize("window", [1, 2, 3, 4, 6, 10, 100])
def test_the_exposure_settles_in_any_light(window):
    stops = film(room(window=window))
    assert stops == sorted(stops)


def test_the_pace_does_not_depend_on_the_frame_rate():
    assert [film(room(window=20), seconds=2, fps=fps)[-1] for fps in (2, 16)] == [1, 1]
