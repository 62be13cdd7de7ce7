"""Stand-ins for picamera2, OpenCV's V4L2 capture and the kernel's camera controls."""

import concurrent.futures
import errno
import os
import struct
import types

import cv2
import numpy as np

from harf.cameras import opencv

RIBBON = {"Id": "/base/axi/pcie@120000/rp1/i2c@88000/imx708@1a", "Model": "imx708", "Num": 1}
WEBCAM = {"Id": "/base/axi/pcie@120000/rp1/usb@200000-1:1.0-046d:0825", "Model": "C270", "Num": 0}


class Picamera2:
    """Sees pure red. Follows picamera2 0.3.38's names, channel orders and waiting."""

    attached = (RIBBON, WEBCAM)
    sensor_resolution = (4608, 2592)
    camera_controls = types.MappingProxyType(
        {
            "FrameDurationLimits": (33333, 120000, 33333),
            "LensPosition": (0.0, 32.0, 1.0),
            "AeMeteringMode": (0, 3, 0),
            "AeExposureMode": (0, 3, 0),
            "ExposureValue": (-8.0, 8.0, 0.0),
            "AeFlickerMode": (0, 1, 0),
            "AeFlickerPeriod": (100, 1000000, None),
        }
    )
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
        assert set(sensor) <= {"output_size", "bit_depth"}
        return {"main": main, "controls": controls}

    def configure(self, camera_config):
        self._main, self.controls = camera_config["main"], {}
        self.set_controls(camera_config["controls"])

    def set_controls(self, controls):
        for name, value in controls.items():
            if name != "FrameRate":
                if name not in self.camera_controls:
                    raise RuntimeError(f"Control {name} is not advertised by libcamera")
                assert type(value) is type(self.camera_controls[name][0])
        self.controls |= controls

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


class Driver:
    """The kernel's control ioctls, as uvcvideo answers them. Controls go by v4l2-ctl's names."""

    IDS = types.MappingProxyType(
        {
            0x00980918: "power_line_frequency",
            0x0098091C: "backlight_compensation",
            0x009A0901: "auto_exposure",
            0x009A0903: "exposure_dynamic_framerate",
            0x009A0919: "exposure_metering_mode",
        }
    )

    def __init__(self, **controls):
        """Each control is its value and its maximum."""
        self.values = {name: value for name, (value, _) in controls.items()}
        self.maxima = {name: maximum for name, (_, maximum) in controls.items()}
        self.refused = set()

    def ioctl(self, device, request, argument):
        assert request >> 16 & 0x3FFF == len(argument)  # a request holds its argument's size
        if not os.fstat(device.fileno()).st_nlink:
            raise OSError(errno.ENODEV, "No such device")
        control, value = struct.unpack_from("=Ii", argument)
        name = self.IDS[control]
        if name not in self.values:
            raise OSError(errno.EINVAL, "Invalid argument")
        match request & 0xFF:
            case 36:
                return struct.pack(
                    "=II32s4i3I", control, 1, name.encode(), 0, self.maxima[name], 1, 0, 0, 0, 0
                )
            case 28 if name in self.refused:
                raise OSError(errno.EPIPE, "Broken pipe")
            case 28:
                self.values[name] = min(value, self.maxima[name])
            case number:
                assert number == 27
        return struct.pack("=Ii", control, self.values[name])
