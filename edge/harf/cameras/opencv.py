"""Cameras that OpenCV reads: USB through V4L2, and a Jetson's CSI port through GStreamer."""

import os
import re
import sys
import time
from pathlib import Path

import cv2

from harf.cameras.camera import FRAMES_PER_SECOND, HEIGHT, WIDTH, CameraFault, hung
from harf.cameras.exposure import ARGUS_EXPOSURE, ARGUS_PROPERTIES, UNCHANGED, expose_v4l2
from harf.cameras.mains import mains_hertz
from harf.cameras.v4l2 import Controls
from harf.core.frame import Frame

STABLE_NAMES = Path("/dev/v4l/by-id")
VIDEO_NODES = Path("/sys/class/video4linux")

# 720p at 30 frames a second is within a mode of both sensors that JetPack knows, IMX219 and IMX477.
CSI_PIPELINE = (
    f"nvarguscamerasrc {ARGUS_PROPERTIES}"
    f" ! video/x-raw(memory:NVMM),width=1280,height=720,framerate={FRAMES_PER_SECOND}/1"
    " ! nvvidconv ! video/x-raw,width=848,height=480,format=BGRx"
    " ! videoconvert ! video/x-raw,format=BGR ! appsink max-buffers=1 drop=true sync=false"
)


class OpenCVCamera:
    def __init__(self, capture: cv2.VideoCapture, *, name: str, kind: str, exposure: str) -> None:
        self.name, self.kind, self.exposure = name, kind, exposure
        self._capture = capture

    def read(self) -> Frame:
        delivered, pixels = self._capture.read()
        if not delivered:
            raise self._fault()
        return Frame(pixels, time.monotonic())

    def close(self) -> None:
        self._capture.release()

    def _fault(self) -> CameraFault:
        return hung(self.name)


class V4L2Camera(OpenCVCamera):
    """Takes a capture that is streaming: until then the camera may be another program's."""

    def __init__(self, capture: cv2.VideoCapture, *, name: str, node: Path) -> None:
        self._node, self._controls = node, Controls(node)
        super().__init__(capture, name=name, kind="usb", exposure=expose_v4l2(self._controls, mains_hertz()))

    def close(self) -> None:
        self._controls.close()
        super().close()

    def _fault(self) -> CameraFault:
        if self._node.exists():
            return hung(self.name)
        return CameraFault("missing", f"{self.name} was unplugged; plug it in again.")


def usb_cameras() -> list[Path | int]:
    """By stable name, because /dev/video numbers follow the order of probing."""
    if sys.platform != "linux":
        return [0]
    return [*sorted(STABLE_NAMES.glob("*-video-index0"))]


def open_usb(device: Path | int) -> OpenCVCamera:
    if isinstance(device, int) and sys.platform == "linux":
        device = Path(f"/dev/video{device}")
    node = device if isinstance(device, Path) else None
    name = f"The camera {node.name if node else device}"
    if node and not node.exists():
        raise CameraFault("missing", f"There is no camera at {node}; plug it in.")
    if node and not os.access(node, os.R_OK | os.W_OK):
        raise CameraFault("unusable", f"{name} may not be used by this account; add it to the group video.")
    capture = cv2.VideoCapture(str(node), cv2.CAP_V4L2) if node else cv2.VideoCapture(int(str(device)))
    if not capture.isOpened():
        if node is None:
            raise CameraFault("missing", f"There is no camera {device}; plug it in and allow its use.")
        raise CameraFault("unusable", f"{name} cannot be opened; close any other program that uses it.")
    # Uncompressed frames can fill a USB 2 bus, and the camera then lowers its frame rate.
    capture.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
    capture.set(cv2.CAP_PROP_FPS, FRAMES_PER_SECOND)
    # V4L2 lets a second program open a busy camera, and refuses only when streaming starts.
    if not capture.grab():
        capture.release()
        raise CameraFault("unusable", f"{name} gives no picture; close any other program that uses it.")
    if node is None:
        return OpenCVCamera(capture, name=name, kind="usb", exposure=UNCHANGED)
    try:
        return V4L2Camera(capture, name=name, node=node)
    except OSError as error:
        capture.release()
        raise CameraFault("missing", f"{name} was unplugged; plug it in again.") from error


def open_csi() -> OpenCVCamera:
    if not any(name.read_text().startswith("vi-output") for name in VIDEO_NODES.glob("*/name")):
        raise CameraFault(
            "missing", "No CSI camera was found; check its ribbon and select its sensor with jetson-io.py."
        )
    if not re.search(r"GStreamer:\s+YES", cv2.getBuildInformation()):
        raise CameraFault(
            "unusable",
            "This OpenCV has no GStreamer, which a CSI camera needs; "
            "remove opencv-python from pip and use the system's python3-opencv.",
        )
    capture = cv2.VideoCapture(CSI_PIPELINE, cv2.CAP_GSTREAMER)
    if not capture.isOpened():
        raise CameraFault("unusable", "The CSI camera cannot be started; restart nvargus-daemon.")
    return OpenCVCamera(capture, name="The CSI camera", kind="csi", exposure=ARGUS_EXPOSURE)
