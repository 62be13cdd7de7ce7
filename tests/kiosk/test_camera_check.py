"""The teacher's camera check, through the real recogniser."""

import pytest

from harf.kiosk import camera_check
from harf.kiosk.orientation import ROTATIONS, find_rotation, rotated
from harf.media.recordings import read_video
from tests.kiosk.rig import model, picture
from tests.support import until

CHECK = "/api/teacher/camera-check"


def check(rig, pixels):
    teacher = rig.teacher()
    with rig.showing(pixels):
        return teacher.post(CHECK).json


@pytest.mark.parametrize("turn", ROTATIONS)
def test_an_open_hand_alone_tells_which_way_is_up(turn):
    assert find_rotation([rotated(picture("ش"), -turn % 360)] * 8, model()) == turn


@pytest.mark.parametrize("turn", ROTATIONS)
def test_a_real_face_tells_which_way_is_up(data, turn):
    frames = read_video(data / "clips/karsl/00.mp4")
    assert find_rotation((rotated(frame.pixels, -turn % 360) for frame in frames), model()) == turn


def test_weak_or_mixed_evidence_decides_nothing():
    upright, empty = picture("ش"), picture(None)
    assert find_rotation([rotated(upright, 180)] * 3 + [empty] * 3, model()) is None
    assert find_rotation([upright, rotated(upright, 180)] * 10, model()) is None
    assert find_rotation([picture("ج")] * 10, model()) is None  # a letter that lies sideways


def test_the_check_turns_the_picture_upright_and_signs_are_then_read(rig):
    hand = rotated(picture("ش"), 90)
    assert check(rig, hand) == {"outcome": "corrected", "rotation": 270, "faults": []}
    assert check(rig, hand) == {"outcome": "upright", "rotation": 270, "faults": []}
    rig.feed([rotated(picture(None), 90)] * 15)
    rig.kiosk.classroom.reset()
    rig.feed([rotated(picture("ب"), 90)] * 10)
    assert rig.state["text"] == "ب"


def test_in_the_dark_the_check_changes_nothing_and_says_why(rig):
    rig.teacher().post("/api/teacher/settings", json={"rotation": 180})
    assert check(rig, picture(None) // 8) == {"outcome": "undecided", "rotation": 180, "faults": ["light"]}


def test_the_check_is_refused_without_pictures(rig, monkeypatch):
    monkeypatch.setattr(camera_check, "_SILENCE_SECONDS", 0.1)
    assert "No camera" in rig.teacher().post(CHECK).json["error"]
    rig.camera.unplug()
    until(lambda: rig.state["fault"])
    assert "No camera" in rig.teacher().post(CHECK).json["error"]
