import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest

from harf.cameras import exposure, opencv, v4l2
from harf.cameras.camera import CameraFault
from harf.cameras.opencv import open_csi, open_usb
from harf.cameras.picamera import PiCamera
from tests.cameras.fakes import Driver, Picamera2

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="imitates Linux's devices")


@pytest.fixture
def driver(monkeypatch):
    """A common webcam: made for 60 Hz, and free to slow down."""
    driver = Driver(
        auto_exposure=(3, 3),
        exposure_dynamic_framerate=(1, 1),
        backlight_compensation=(0, 2),
        power_line_frequency=(2, 2),
    )
    monkeypatch.setattr("fcntl.ioctl", driver.ioctl)
    return driver


@pytest.fixture
def node(plug):
    return plug("A", 0, "10")


def test_a_webcam_is_set_for_signing_and_left_as_it_was_found(driver, node, locate):
    locate("Asia/Amman")
    found = dict(driver.values)
    with closing(open_usb(node)) as camera:
        assert driver.values == {
            "auto_exposure": 3,
            "exposure_dynamic_framerate": 0,
            "backlight_compensation": 1,
            "power_line_frequency": 1,
        }
        assert camera.exposure == "steady frame rate, back-light compensation, 50 Hz anti-flicker"
    camera.close()
    assert driver.values == found


def test_a_program_that_ends_while_watching_puts_the_controls_back(node):
    program = f"""
import atexit, fcntl, pathlib, cv2
from tests.cameras.fakes import Driver, Webcam
driver = Driver(exposure_dynamic_framerate=(1, 1))
fcntl.ioctl, cv2.VideoCapture = driver.ioctl, Webcam
atexit.register(lambda: print(*driver.values.values()))
from harf.cameras.opencv import open_usb
from harf.library.inputs import live_frames
frames = live_frames(lambda: open_usb(pathlib.Path({str(node)!r})))
next(frames)
print(*driver.values.values())
"""
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=Path(__file__).parents[2], text=True
    )
    assert printed.split() == ["0", "1"]


def test_a_control_that_someone_changes_meanwhile_keeps_their_value(driver, node):
    with closing(open_usb(node)):
        driver.values["backlight_compensation"] = 2
    assert driver.values["backlight_compensation"] == 2


@pytest.mark.parametrize(
    ("zone", "found", "chosen", "words"),
    [
        ("Asia/Riyadh", 1, 2, "60 Hz"),
        ("Asia/Amman", 0, 1, "50 Hz"),
        ("Asia/Amman", 3, 3, "automatic"),
        ("Etc/UTC", 2, 2, "set the time zone"),
    ],
)
def test_anti_flicker_changes_only_where_harf_knows_better(driver, node, locate, zone, found, chosen, words):
    locate(zone)
    driver.values["power_line_frequency"], driver.maxima["power_line_frequency"] = found, 3
    with closing(open_usb(node)) as camera:
        assert driver.values["power_line_frequency"] == chosen and words in camera.exposure


@pytest.mark.parametrize(("found", "maximum", "chosen"), [(0, 1, 1), (0, 10, 5), (3, 3, 3), (1, 10, 1)])
def test_back_light_compensation_is_switched_on_in_the_makers_scale(driver, node, found, maximum, chosen):
    driver.values["backlight_compensation"], driver.maxima["backlight_compensation"] = found, maximum
    with closing(open_usb(node)):
        assert driver.values["backlight_compensation"] == chosen


def test_metering_is_centre_weighted_where_a_driver_has_it(driver, node):
    driver.values["exposure_metering_mode"], driver.maxima["exposure_metering_mode"] = 0, 3
    with closing(open_usb(node)):
        assert driver.values["exposure_metering_mode"] == 1


def test_a_manual_exposure_is_respected(driver, node):
    driver.values["auto_exposure"] = 1
    found = dict(driver.values)
    with closing(open_usb(node)) as camera:
        assert driver.values == found and "manual" in camera.exposure


def test_a_control_that_is_refused_or_not_reached_is_not_claimed(driver, node, locate):
    locate("Asia/Riyadh")
    driver.refused.add("exposure_dynamic_framerate")
    driver.values["power_line_frequency"], driver.maxima["power_line_frequency"] = 0, 1
    with closing(open_usb(node)) as camera:
        assert camera.exposure == "back-light compensation"
    assert driver.values["power_line_frequency"] == 0


def test_a_device_with_no_controls_still_gives_pictures(node):
    with closing(open_usb(node)) as camera:  # the real ioctl, which a plain file refuses
        assert camera.read().pixels[0, 0, 0] == 10 and camera.exposure == exposure.UNCHANGED


def test_another_programs_camera_is_not_touched(driver, plug):
    found = dict(driver.values)
    with pytest.raises(CameraFault):
        open_usb(plug("A", 0, "busy"))
    assert driver.values == found


def test_a_camera_plugged_in_in_its_place_does_not_get_the_old_ones_controls(driver, node, plug):
    camera = open_usb(node)
    node.unlink()
    plug("B", 0, "20")
    others = dict(driver.values)
    camera.close()
    assert driver.values == others


@pytest.mark.skipif(
    not (shutil.which("cc") and Path("/usr/include/linux/videodev2.h").exists()),
    reason="needs a C compiler and Linux's headers",
)
def test_the_numbers_are_those_of_the_kernels_header():
    numbers = {
        **{name: value for name, value in vars(v4l2).items() if name.startswith("VIDIOC_")},
        **{f"V4L2_CID_{name}": value for name, value in vars(exposure).items() if value in [*Driver.IDS]},
        **{
            f"V4L2_CID_POWER_LINE_FREQUENCY_{name}": getattr(exposure, f"POWER_LINE_{name}")
            for name in ("50HZ", "60HZ", "AUTO")
        },
        "V4L2_EXPOSURE_MANUAL": exposure.EXPOSURE_MANUAL,
        "V4L2_EXPOSURE_METERING_CENTER_WEIGHTED": exposure.METERING_CENTER_WEIGHTED,
        "__builtin_offsetof(struct v4l2_queryctrl, minimum)": v4l2._QUERY.pack(0, 1, 0).index(1),
    }
    checks = "".join(f'_Static_assert({name} == {value}u, "{name}");\n' for name, value in numbers.items())
    compiled = subprocess.run(
        ["cc", "-fsyntax-only", "-xc", "-"],
        input=f"#include <linux/videodev2.h>\n{checks}",
        capture_output=True,
        text=True,
    )
    assert len(numbers) == 14 and compiled.returncode == 0, compiled.stderr


@pytest.mark.parametrize(("zone", "period"), [("Asia/Amman", 10000), ("Asia/Riyadh", 8333), ("UTC", None)])
def test_a_pi_camera_exposes_briefly_and_for_whole_flickers(picamera2, locate, zone, period):
    locate(zone)
    with closing(PiCamera()) as camera:
        controls = camera._camera.controls
    assert (controls["FrameRate"], controls["AeExposureMode"], controls["AeMeteringMode"]) == (30, 1, 0)
    assert (controls.get("AeFlickerMode"), controls.get("AeFlickerPeriod")) == (period and 1, period)
    assert ("set the time zone" in camera.exposure) == (period is None)


@pytest.mark.parametrize("offered", [{}, {"AeExposureMode": (0, 0, 0), "AeFlickerMode": (0, 1, 0)}])
def test_a_pi_camera_that_lacks_the_controls_still_opens(picamera2, monkeypatch, locate, offered):
    locate("Asia/Amman")
    monkeypatch.setattr(Picamera2, "camera_controls", offered)
    with closing(PiCamera()) as camera:
        assert camera.read().pixels.any() and camera._camera.controls == {"FrameRate": 30}
    assert camera.exposure == exposure.UNCHANGED


def test_a_pi_camera_is_given_more_exposure_for_a_silhouette(picamera2, monkeypatch):
    silhouette = np.full((480, 640, 3), 240, np.uint8)
    silhouette[150:, 200:440] = 20
    monkeypatch.setattr(Picamera2, "capture_array", lambda *_, wait: silhouette)
    with closing(PiCamera()) as camera:
        camera.read()
        assert camera._camera.controls["ExposureValue"] > 0


def test_a_csi_cameras_exposure_is_limited_within_what_its_plugin_takes(monkeypatch):
    (opencv.VIDEO_NODES / "video0").mkdir()
    (opencv.VIDEO_NODES / "video0/name").write_text("vi-output, imx219 9-0010\n")
    monkeypatch.setattr(cv2, "getBuildInformation", lambda: "GStreamer: YES")
    pipelines = []

    class Pipeline:
        def __init__(self, description, api):
            pipelines.append(description)

        def isOpened(self):
            return True

    monkeypatch.setattr(cv2, "VideoCapture", Pipeline)
    camera = open_csi()
    least, most = map(
        int, re.match(r'nvarguscamerasrc exposuretimerange="(\d+) (\d+)"', pipelines[0]).groups()
    )
    assert least >= 34_000 and 2e9 / 100 <= most < 1e9 / 30 and f"{most // 10**6} ms" in camera.exposure
