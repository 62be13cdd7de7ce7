"""Photos, upright and in the pipeline's pixel format."""

from pathlib import Path

import cv2
import numpy as np

from harf.core.arrays import Image
from harf.core.errors import InputError
from harf.core.limits import MAX_PHOTO_BYTES, MAX_PIXELS
from harf.core.native import muted_stderr
from harf.media.containers import examine_jpeg
from harf.media.files import native_name, require_file, too_large

PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".bmp", ".webp", ".tif", ".tiff", ".avif", ".heic", ".heif"}
)
"""With those that phones write and OpenCV may not read, so that they are named and not passed over."""
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftypmif1")
_LONGEST_SIDE = 2048  # more detail than this only aliases in the networks' small crops
_REDUCED_MODES = {4: cv2.IMREAD_REDUCED_COLOR_4, 2: cv2.IMREAD_REDUCED_COLOR_2, 1: cv2.IMREAD_COLOR}


def is_photo(path: Path) -> bool:
    """A file's name is believed only if it says photo, so that one without an extension still works."""
    require_file(path)
    suffix = path.suffix.lower()
    return suffix in PHOTO_SUFFIXES or (suffix != ".gif" and cv2.haveImageReader(native_name(path)))


def read_photo(path: Path) -> Image:
    require_file(path)
    if path.stat().st_size > MAX_PHOTO_BYTES:
        raise InputError(f"{path} is larger than {MAX_PHOTO_BYTES >> 20} MB; save a smaller copy.")
    return decode_photo(path.read_bytes(), str(path))


def decode_photo(content: bytes, name: str) -> Image:
    jpeg = examine_jpeg(content)
    if jpeg and jpeg.width * jpeg.height > MAX_PIXELS:
        raise too_large(name)
    # A JPEG can be decoded straight to a smaller size, which spares most of a phone photo's memory.
    most = _shrinking((jpeg.width, jpeg.height)) if jpeg else 1
    mode = next(mode for factor, mode in _REDUCED_MODES.items() if factor <= most)
    try:
        with muted_stderr():  # libpng reports damage there by itself
            pixels = cv2.imdecode(np.frombuffer(content, np.uint8), mode) if content else None
    except cv2.error as error:
        raise too_large(name) from error
    if pixels is None or (jpeg and jpeg.is_cut_short):
        is_apple = content[4:12] in _HEIC_BRANDS
        cause = "is a HEIC photo, which Harf cannot open" if is_apple else "is damaged or is not a picture"
        raise InputError(f"{name} {cause}; save it again as JPEG or PNG.")
    if pixels.shape[:2] == (1, 1):  # OpenCV 4.5 refuses to work on a single colour pixel
        return np.tile(pixels, (2, 2, 1))
    if (factor := _shrinking(pixels.shape[:2])) > 1:
        return cv2.resize(pixels, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
    return pixels


def _shrinking(sides: tuple[int, ...]) -> int:
    """The whole factor that brings a picture within the longest side, unless it would lose its other one."""
    factor = -(-max(sides) // _LONGEST_SIDE)
    return factor if 0 < factor <= min(sides) else 1
