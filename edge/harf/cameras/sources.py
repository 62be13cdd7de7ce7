"""From the text of `--source` to a camera."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from harf.cameras.camera import Camera, CameraFault
from harf.cameras.opencv import open_usb, usb_cameras
from harf.cameras.replay import VideoCamera
from harf.core.errors import InputError
from harf.media.photos import is_photo
from harf.media.recordings import read_video

Opener = Callable[[], Camera]

DRIVERS = {"picamera": "harf.cameras.picamera:PiCamera", "csi": "harf.cameras.opencv:open_csi"}
"""What opens each named camera, in the order that `auto` tries them before any USB camera."""
NAMED_SOURCES = ("auto", "demo", *DRIVERS)
SOURCE_HELP = f"{', '.join(NAMED_SOURCES)}, a camera's index or path, or a video file"


def camera_opener(source: str, *, demo: Opener, require_camera: bool = False) -> Opener:
    """A function that opens `source`, and looks for it afresh at every call.

    A file that cannot be played is refused here, at once; a camera may still be plugged in later.
    `auto` with no camera gives `demo`, unless `require_camera`.
    """
    if source == "auto":
        return open_any_camera if require_camera else _CameraOrDemo(demo)
    if source == "demo":
        return demo
    if source in DRIVERS:
        return resolve_name(DRIVERS[source])
    if source.isdecimal():
        return partial(open_usb, int(source))
    path = Path(source).expanduser()
    if path.is_char_device() or source.startswith(("/dev/video", "/dev/v4l/")):
        return partial(open_usb, path)
    if not names_a_file(source) or is_photo(path):
        raise InputError(f"{source} is no camera or video; give {SOURCE_HELP}.")
    next(read_video(path))
    return partial(VideoCamera, path)


def names_a_file(source: str) -> bool:
    """A file called `demo` or `0` must be given as `./demo` or `./0`."""
    return source not in NAMED_SOURCES and not source.isdecimal() and Path(source).expanduser().is_file()


def open_any_camera() -> Camera:
    """The first camera that works. One that is present but unusable is named, never called missing."""
    openers = [*map(resolve_name, DRIVERS.values()), *(partial(open_usb, device) for device in usb_cameras())]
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

    def __init__(self, demo: Opener) -> None:
        self._demo = demo
        self._first_try = True

    def __call__(self) -> Camera:
        first_try, self._first_try = self._first_try, False
        try:
            return open_any_camera()
        except CameraFault as fault:
            if first_try and fault.kind == "missing":
                return self._demo()
            raise
