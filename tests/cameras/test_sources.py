import concurrent.futures
import itertools
import sys
import time
import types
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

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="imitates Linux's devices")

BUNDLE = open_bundle()
RED = [0, 0, 255]
RIBBON = {"Id": "/base/axi/pcie@120000/rp1/i2c@88000/imx708@1a", "Model": "imx708", "Num": 1}
WEBCAM = {"Id": "/base/axi/pcie@120000/rp1/usb@200000-1:1.0-046d:0825", "Model": "C270", "Num": 0}


class Picamera2:
    """Sees pure red. Follows picamera2 0.3.38's names, channel orders and waiting."""

    attached = (RIBBON, WEBCAM)
    sensor_resolution = (4608, 2592)
    camera_controls = types.MappingProxyType({"FrameDurationLimits": (), "LensPosition": ()})
    is_hung = is_open = has_pending_job = False

    @classmethod
    def global_camera_info(cls):
        return list(cls.attached)

    def __init__(self, camera_num=0):
        assert self.attached[camera_num] == RIBBON
        if Picamera2.is_open:
            raise RuntimeError("Camera __init__ sequence did not complete.")
        Picamera2.is_open = True

    def create_video_configuration(self, main, controls, sensor):
        assert set(controls) <= {"FrameRate", *self.camera_controls} and set(sensor) <= {
            "output_size",
            "bit_depth",
        }
        return main

    def configure(self, camera_config):
        self._main = camera_config

    def start(self):
        self._red = {"RGB888": [0, 0, 255], "BGR888": [255, 0, 0]}[self._main["format"]]

    def capture_array(self, name="main", wait=None):
        if self.is_hung:
            assert isinstance(wait, float), "this would wait for ever"
            self.has_pending_job = True
            raise concurrent.futures.TimeoutError
        width, height = self._main["size"]
        return np.full((height, width + 16, 3), self._red, np.uint8)[:, :width]  # rows are padded

    def cancel_all_and_flush(self):
        self.has_pending_job = False

    def close(self):
        assert not self.has_pending_job, "this would wait for ever"
        Picamera2.is_open = False


class Webcam:
    """cv2.VideoCapture on a made-up device: a file that holds its grey level, or the word busy."""

    def __init__(self, path, api):
        assert api == cv2.CAP_V4L2
        self._node = opencv.Path(path)

    def isOpened(self):
        return True

    def set(self, name, value):
        return True

    def grab(self):
        return self._node.read_text() != "busy"

    def read(self):
        if not self._node.exists():
            return False, None
        return True, np.full((480, 640, 3), int(self._node.read_text()), np.uint8)

    def release(self):
        pass


@pytest.fixture(autouse=True)
def no_real_cameras(monkeypatch, tmp_path):
    for name in ("STABLE_NAMES", "VIDEO_NODES"):
        (tmp_path / name).mkdir()
        monkeypatch.setattr(opencv, name, tmp_path / name)
    monkeypatch.setitem(sys.modules, "picamera2", None)


@pytest.fixture
def picamera2(monkeypatch):
    module = types.SimpleNamespace(Picamera2=Picamera2, TimeoutError=concurrent.futures.TimeoutError)
    monkeypatch.setitem(sys.modules, "picamera2", module)
    monkeypatch.setattr(Picamera2, "is_open", False)


@pytest.fixture
def plug(monkeypatch, tmp_path):
    monkeypatch.setattr(cv2, "VideoCapture", Webcam)

    def plug(name, number, content):
        node, link = tmp_path / f"video{number}", opencv.STABLE_NAMES / f"usb-{name}-video-index0"
        node.write_text(content)
        link.unlink(missing_ok=True)
        link.symlink_to(node)
        return node

    return plug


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
