"""From the text of `--source` to a camera."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from edge.bundle import Bundle
from edge.cameras.camera import Camera, CameraFault
from edge.cameras.opencv import open_csi, open_usb, usb_cameras
from edge.cameras.photos import is_photo
from edge.cameras.picamera import PiCamera
from edge.cameras.recordings import read_video
from edge.cameras.video import VideoCamera
from edge.errors import InputError

Opener = Callable[[], Camera]

NAMED_SOURCES = ("auto", "demo", "picamera", "csi")
SOURCE_HELP = f"{', '.join(NAMED_SOURCES)}, a camera's index or path, or a video file"


def camera_opener(source: str, bundle: Bundle, *, require_camera: bool = False) -> Opener:
    """A function that opens `source`, and looks for it afresh at every call.

    A file that cannot be played is refused here, at once; a camera may still be plugged in later.
    `auto` with no camera gives the demo, unless `require_camera`.
    """
    if source == "auto":
        return open_any_camera if require_camera else _CameraOrDemo(bundle)
    if source == "demo":
        return partial(_open_demo, bundle)
    if source == "picamera":
        return PiCamera
    if source == "csi":
        return open_csi
    if source.isdecimal():
        return partial(open_usb, int(source))
    path = Path(source).expanduser()
    if path.is_char_device() or source.startswith(("/dev/video", "/dev/v4l/")):
        return partial(open_usb, path)
    if not path.is_file() or is_photo(path):
        raise InputError(f"{source} is no camera or video; give {SOURCE_HELP}.")
    next(read_video(path))
    return partial(VideoCamera, path)


def open_any_camera() -> Camera:
    """The first camera that works. One that is present but unusable is named, never called missing."""
    openers: list[Opener] = [PiCamera, open_csi, *(partial(open_usb, device) for device in usb_cameras())]
    fault = CameraFault("missing", "No camera was found; plug in a USB camera or check the ribbon.")
    for opener in openers:
        try:
            return opener()
        except CameraFault as error:
            if error.kind != "missing":
                fault = error
    raise fault


class _CameraOrDemo:
    """Once a camera has been seen, losing it is a fault: the demo must not write into a pupil's text."""

    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self._first_try = True

    def __call__(self) -> Camera:
        first_try, self._first_try = self._first_try, False
        try:
            return open_any_camera()
        except CameraFault as fault:
            if first_try and fault.kind == "missing":
                return _open_demo(self._bundle)
            raise


def _open_demo(bundle: Bundle) -> Camera:
    from edge.cameras.demo import DemoCamera

    return DemoCamera(bundle)
