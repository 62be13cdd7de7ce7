"""What every live source of frames offers, and how it fails."""

from typing import Literal, Protocol, runtime_checkable

from harf.core.errors import CameraError
from harf.core.frame import Frame

WIDTH, HEIGHT, FRAMES_PER_SECOND = 640, 480, 30
"""Asked of every camera. A camera may give something else."""

READ_TIMEOUT_SECONDS = 3.0

FaultKind = Literal["missing", "unusable", "hung", "frozen"]


class CameraFault(CameraError):
    """`kind` lets the page name the fault in the viewer's language."""

    def __init__(self, kind: FaultKind, message: str) -> None:
        super().__init__(message)
        self.kind = kind


class Camera(Protocol):
    name: str
    kind: str
    """`usb`, `picamera`, `csi`, `video` or `demo`."""

    def read(self) -> Frame:
        """Waits for the next frame, which is timed on `time.monotonic()`. Raises CameraFault."""

    def close(self) -> None:
        """May be called twice."""


@runtime_checkable
class Exposed(Protocol):
    """A camera whose exposure Harf sets."""

    exposure: str
    """What was set, in words for whoever installs it."""


def hung(name: str) -> CameraFault:
    return CameraFault("hung", f"{name} has stopped sending pictures; check its cable.")
