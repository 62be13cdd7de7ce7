"""A Raspberry Pi's ribbon camera, through picamera2."""

import importlib
import time
from types import ModuleType

import numpy as np

from harf.cameras.backlight import Backlight
from harf.cameras.camera import FRAMES_PER_SECOND, HEIGHT, READ_TIMEOUT_SECONDS, WIDTH, CameraFault, hung
from harf.cameras.exposure import libcamera_controls
from harf.cameras.mains import mains_hertz
from harf.core.frame import Frame

SIGNER_DISTANCE_METRES = 1.0


class PiCamera:
    kind = "picamera"

    def __init__(self) -> None:
        self._library = _import_picamera2()
        cameras = self._library.Picamera2.global_camera_info()
        # Picamera2 takes a place in this list, which is not the entry's own "Num".
        place = next((place for place, camera in enumerate(cameras) if "/usb" not in camera["Id"]), None)
        if place is None:
            raise CameraFault("missing", "No Pi camera was found; switch off and check its ribbon.")
        self.name = f"The Pi camera {cameras[place]['Model']}"
        try:
            self._camera = self._library.Picamera2(place)
            try:
                self._start()
            except BaseException:
                self._camera.close()
                raise
        except (RuntimeError, OSError) as error:
            raise CameraFault(
                "unusable", f"{self.name} cannot be started ({error}); close any other program that uses it."
            ) from error

    def _start(self) -> None:
        offered = self._camera.camera_controls
        controls, self.exposure = libcamera_controls(offered, mains_hertz())
        self._backlight = Backlight() if "ExposureValue" in controls else None
        controls["FrameRate"] = FRAMES_PER_SECOND
        if "LensPosition" in offered:
            controls["LensPosition"] = 1 / SIGNER_DISTANCE_METRES  # autofocus hunts on moving hands
        sensor_width, sensor_height = self._camera.sensor_resolution
        configuration = self._camera.create_video_configuration(
            # picamera2 names a little-endian word, so RGB888 arrives as blue, green, red.
            main={"size": (WIDTH, HEIGHT), "format": "RGB888"},
            # The 2x2 binned mode sees the whole scene; smaller modes crop it.
            sensor={"output_size": (sensor_width // 2, sensor_height // 2)},
            controls=controls,
        )
        self._camera.configure(configuration)
        self._camera.start()

    def read(self) -> Frame:
        try:
            pixels = self._camera.capture_array("main", wait=READ_TIMEOUT_SECONDS)
        except self._library.TimeoutError as error:
            self._camera.cancel_all_and_flush()  # or closing would queue behind the lost frame
            raise hung(self.name) from error
        frame = Frame(np.ascontiguousarray(pixels), time.monotonic())
        if self._backlight and (stops := self._backlight.adjust(frame)) is not None:
            self._camera.set_controls({"ExposureValue": stops})
        return frame

    def close(self) -> None:
        self._camera.close()


def _import_picamera2() -> ModuleType:
    try:
        return importlib.import_module("picamera2")
    except (ImportError, ValueError, OSError) as error:  # a numpy of the wrong version raises ValueError
        if isinstance(error, ModuleNotFoundError) and error.name == "picamera2":
            raise CameraFault(
                "missing", "A Pi camera needs picamera2; install python3-picamera2 with apt."
            ) from error
        raise CameraFault(
            "unusable",
            f"picamera2 cannot be imported ({error}); use the system's numpy, as `make flash` does.",
        ) from error
