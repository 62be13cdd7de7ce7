import itertools
import sys
import time
from contextlib import closing

import cv2
import numpy as np
import pytest

from harf.cameras import opencv
from harf.cameras.camera import CameraFault
from harf.core.errors import InputError
from harf.core.frame import Frame
from harf.kiosk.sources import source_opener
from harf.media.writing import write_video
from harf.models.bundle import open_bundle
from tests.cameras.fakes import WEBCAM, Picamera2

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="imitates Linux's devices")

BUNDLE = open_bundle()
RED = [0, 0, 255]


def open_camera(source, bundle, **options):
    return source_opener(source, bundle, **options)()


def fault_of(action):
    with pytest.raises(CameraFault) as caught:
        action()
    return caught.value


def test_with_no_camera_a_laptop_gets_the_demo_and_a_kiosk_says_so():
    assert open_camera("auto", BUNDLE).kind == "demo"
    assert fault_of(lambda: open_camera("auto", BUNDLE, require_camera=True)).kind == "missing"


def test_a_camera_that_is_unplugged_does_not_turn_into_the_demo(plug):
    node, opener = plug("A", 0, "10"), source_opener("auto", BUNDLE)
    camera = opener()
    node.unlink()
    assert fault_of(camera.read).kind == fault_of(opener).kind == "missing"


def test_a_camera_is_found_again_under_another_number(plug):
    opener = source_opener("auto", BUNDLE, require_camera=True)
    for first, second in [(0, 2), (2, 0)]:
        plug("A", first, "10")
        plug("B", second, "20")
        assert opener().read().pixels[0, 0, 0] == 10


def test_a_busy_camera_is_named_unless_another_works(plug):
    plug("A", 0, "busy")
    assert "other program" in str(fault_of(lambda: open_camera("auto", BUNDLE)))
    plug("B", 1, "20")
    assert open_camera("auto", BUNDLE).read().pixels[0, 0, 0] == 20


def test_red_arrives_as_red_from_a_pi_camera(picamera2):
    with closing(open_camera("auto", BUNDLE)) as camera:
        pixels = camera.read().pixels
    assert pixels[0, 0].tolist() == RED and pixels.flags.c_contiguous


def test_a_hung_pi_camera_times_out_and_can_be_reopened(picamera2, monkeypatch):
    with closing(open_camera("picamera", BUNDLE)) as camera:
        monkeypatch.setattr(camera._camera, "is_hung", True)
        assert fault_of(camera.read).kind == "hung"
        assert fault_of(lambda: open_camera("picamera", BUNDLE)).kind == "unusable"
    assert open_camera("picamera", BUNDLE).read()


def test_usb_cameras_are_not_opened_through_picamera2(picamera2, monkeypatch):
    monkeypatch.setattr(Picamera2, "attached", (WEBCAM,))
    assert fault_of(lambda: open_camera("picamera", BUNDLE)).kind == "missing"


def test_a_broken_import_is_never_called_a_missing_camera(monkeypatch, tmp_path):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.delitem(sys.modules, "picamera2")
    monkeypatch.syspath_prepend(tmp_path)
    fault = fault_of(lambda: open_camera("auto", BUNDLE))
    assert fault.kind == "unusable" and "numpy.dtype size changed" in str(fault)


def test_a_csi_camera_names_an_opencv_without_gstreamer(monkeypatch):
    assert fault_of(lambda: open_camera("csi", BUNDLE)).kind == "missing"
    (opencv.VIDEO_NODES / "video0").mkdir()
    (opencv.VIDEO_NODES / "video0/name").write_text("vi-output, imx219 9-0010\n")
    monkeypatch.setattr(cv2, "getBuildInformation", lambda: "    GStreamer:                   NO\n")
    assert "no GStreamer" in str(fault_of(lambda: open_camera("auto", BUNDLE)))


def test_a_video_plays_in_real_time_and_starts_again(tmp_path):
    frames = [Frame(np.full((48, 64, 3), level, np.uint8), 0) for level in (40, 120, 200)]
    write_video(tmp_path / "درس 1.mp4", frames, 20, (64, 48))
    with closing(open_camera(str(tmp_path / "درس 1.mp4"), BUNDLE)) as camera:
        played = [camera.read() for _ in range(5)]
    assert [int(frame.pixels.mean()) // 80 for frame in played] == [0, 1, 2, 0, 1]
    assert all(later.time - frame.time > 0.03 for frame, later in itertools.pairwise(played))
    assert played[-1].time <= time.monotonic()


@pytest.mark.parametrize("content", [None, b"", b"not a video"])
def test_a_bad_file_is_refused_before_the_kiosk_starts(tmp_path, content):
    if content is not None:
        (tmp_path / "clip.mp4").write_bytes(content)
    with pytest.raises(InputError, match=r"clip\.mp4"):
        source_opener(str(tmp_path / "clip.mp4"), BUNDLE)
