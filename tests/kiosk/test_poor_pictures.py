"""What a poor picture does to a lesson, through the real recogniser."""

import numpy as np
import pytest

from benchmarks.kiosk_replay import new_kiosk, verdicts
from harf.classroom.setup import Setup
from harf.core.frame import Frame
from harf.drawing.animation import Animation
from harf.media.recordings import read_video
from tests.kiosk.rig import LIT_WALL, bundle, model, picture
from tests.support import until


def raise_to_the_top(rig, sign, seconds):
    """Until its fingertips are out of the picture."""
    rig.feed(picture(sign, wall=LIT_WALL, y=y) for y in (0.4, 0.35, 0.3, 0.25))
    rig.show(sign, seconds, wall=LIT_WALL, y=0.2)


@pytest.mark.parametrize(("gain", "said"), [(1, {"wrong"}), (0.3, set())])
def test_a_wrong_sign_is_not_called_wrong_in_the_dark_even_before_the_advice_shows(gain, said):
    frames = Animation([["ش"]], bundle().poses).frames(15, background=LIT_WALL)
    lit = [Frame((pixels * gain).astype(np.uint8), time) for pixels, time in frames]
    assert verdicts(model(), lit, "ش") == {"right"}
    assert verdicts(model(), lit, "ص") == said


def test_a_real_classmate_is_told_from_the_pupil_and_is_not_in_the_way(data):
    feed = new_kiosk(model(), Setup())[1]
    readings = [feed.step(frame)[1] for frame in read_video(data / "faults/scenes/classmate.mp4")]
    company = next(reading.company for reading in readings if reading.events)
    assert company.pupil.size > max(face.size for face in company.others)
    assert feed.picture_faults == ()


def test_advice_goes_with_the_camera(rig):
    rig.feed([picture(None) // 8] * 20)
    assert rig.state["advice"] == "light"
    rig.camera.unplug()
    until(lambda: rig.state["fault"])
    assert rig.state["advice"] is None


def test_a_hand_that_is_cut_off_is_not_taught(rig):
    rig.show(None, 0.5, wall=LIT_WALL)
    rig.kiosk.classroom.teach("open", drawn=False)
    raise_to_the_top(rig, "ش", 9)
    view = rig.kiosk.classroom.teaching()
    assert (view["hand"], view["cut_off"], view["hold"], rig.state["advice"]) == (True, True, 0, "cut_off")
    rig.show(None, 17, wall=LIT_WALL)
    assert "out of the picture" in rig.kiosk.classroom.teaching()["error"]["en"]
    assert rig.kiosk.store.setup.taught == ()
