"""Photos and videos on disk, upright and in the pipeline's pixel format."""

import os
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from edge.arrays import Image
from edge.cameras.containers import examine_jpeg, is_cut_short
from edge.cameras.frame import Frame
from edge.errors import InputError
from edge.limits import MAX_PHOTO_BYTES, MAX_PIXELS
from edge.native import muted_stderr

PHOTO_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".bmp", ".webp", ".tif", ".tiff"})
_APPLE_SUFFIXES = frozenset({".heic", ".heif"})
_LONGEST_SIDE = 2048  # more detail than this only aliases in the networks' small crops
_REDUCED_MODES = {4: cv2.IMREAD_REDUCED_COLOR_4, 2: cv2.IMREAD_REDUCED_COLOR_2, 1: cv2.IMREAD_COLOR}

# Left to guess, FFmpeg plays text files as video and follows playlists onto the network.
os.environ.setdefault(
    "OPENCV_FFMPEG_CAPTURE_OPTIONS", "format_whitelist;mov,matroska,avi,gif,mpeg,mpegvideo,mpegts,asf,flv,ogg"
)


def is_photo(path: Path) -> bool:
    """A file's name is believed only if it says photo, so that one without an extension still works."""
    _require_file(path)
    suffix = path.suffix.lower()
    return suffix in PHOTO_SUFFIXES | _APPLE_SUFFIXES or (
        suffix != ".gif" and cv2.haveImageReader(_native(path))
    )


def read_photo(path: Path) -> Image:
    _require_file(path)
    if path.stat().st_size > MAX_PHOTO_BYTES:
        raise InputError(f"{path} is larger than {MAX_PHOTO_BYTES >> 20} MB; save a smaller copy.")
    return decode_photo(path.read_bytes(), str(path))


def decode_photo(content: bytes, name: str) -> Image:
    jpeg = examine_jpeg(content)
    if jpeg and jpeg.width * jpeg.height > MAX_PIXELS:
        raise _too_large(name)
    # A JPEG can be decoded straight to a smaller size, which spares most of a phone photo's memory.
    most = _shrinking((jpeg.width, jpeg.height)) if jpeg else 1
    mode = next(mode for factor, mode in _REDUCED_MODES.items() if factor <= most)
    try:
        with muted_stderr():  # libpng reports damage there by itself
            pixels = cv2.imdecode(np.frombuffer(content, np.uint8), mode) if content else None
    except cv2.error as error:
        raise _too_large(name) from error
    if pixels is None or (jpeg and jpeg.is_cut_short):
        is_apple = Path(name).suffix.lower() in _APPLE_SUFFIXES
        cause = "is a HEIC photo, which Harf cannot open" if is_apple else "is damaged or is not a picture"
        raise InputError(f"{name} {cause}; save it again as JPEG or PNG.")
    if pixels.shape[:2] == (1, 1):  # OpenCV 4.5 refuses to work on a single colour pixel
        return np.tile(pixels, (2, 2, 1))
    if (factor := _shrinking(pixels.shape[:2])) > 1:
        return cv2.resize(pixels, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
    return pixels


def read_video(path: Path) -> Iterator[Frame]:
    _require_file(path)
    if is_cut_short(path):
        raise InputError(f"{path} is cut short; copy or record it again.")
    with muted_stderr():  # older OpenCVs let FFmpeg report damage there
        video = cv2.VideoCapture(_native(path), cv2.CAP_FFMPEG)
    try:
        if video.get(cv2.CAP_PROP_FRAME_WIDTH) * video.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_PIXELS:
            raise _too_large(path)
        video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # not the default in every OpenCV
        period, time = 1 / max(video.get(cv2.CAP_PROP_FPS), 1), None
        while (pixels := video.read()[1]) is not None:
            stamp = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            # Older OpenCVs stamp the last few frames 0.
            time = stamp if time is None or stamp > time else time + period
            yield Frame(pixels, time)
        if time is None:
            raise InputError(f"{path} is damaged or is not a video; save it again as MP4 with H.264.")
    finally:
        video.release()


def _shrinking(sides: tuple[int, ...]) -> int:
    """The whole factor that brings a picture within the longest side, unless it would lose its other one."""
    factor = -(-max(sides) // _LONGEST_SIDE)
    return factor if 0 < factor <= min(sides) else 1


def _native(path: Path) -> str:
    """Absolute, so that FFmpeg takes no name for a protocol."""
    name = str(path.resolve())
    if name.encode(errors="replace").decode() != name:  # OpenCV crashes on such a name
        raise InputError(f"The name of {name!a} is not UTF-8; rename the file.")
    return name


def _require_file(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder; name the files in it, as in {path / '*'}.")
    if not path.is_file():
        raise InputError(f"There is no file at {path}; check the path.")
    if not os.access(path, os.R_OK):
        raise InputError(f"{path} may not be read; change its permissions.")
    if not path.stat().st_size:
        raise InputError(f"{path} is empty; copy or record it again.")


def _too_large(name: object) -> InputError:
    return InputError(f"{name} has more than {MAX_PIXELS // 10**6} megapixels; save a smaller copy.")
