"""Photos, upright and in the pipeline's pixel format."""

import io
import struct
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import cv2
import numpy as np

from harf.core.arrays import Image
from harf.core.errors import InputError
from harf.core.limits import MAX_PHOTO_BYTES, MAX_PIXELS
from harf.core.native import muted_stderr
from harf.media.containers import holds_video
from harf.media.files import require_file, too_large
from harf.media.transparency import contrasting_colour, flatten

if TYPE_CHECKING:
    import PIL.Image

PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".bmp", ".webp", ".tif", ".tiff"}
    | {".avif", ".heic", ".heif", ".hif"}
)
# Left to guess, Pillow hands PostScript to Ghostscript. The common formats come first, and load quickest.
_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "PPM", "WEBP", "TIFF", "AVIF", "JPEG2000")
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
"""What Pillow's decoders raise for a bad file."""
_LONGEST_SIDE = 2048  # more detail than this only aliases in the networks' small crops
_WARNING_FILTERS = threading.Lock()  # two threads would each restore what the other had set


def is_photo(path: Path) -> bool:
    """Goes by the content. The name only decides what a file that is neither is refused as."""
    require_file(path)
    is_named_so = path.suffix.lower() in PHOTO_SUFFIXES
    if is_named_so and _format(path) not in (None, "GIF"):
        return True
    return not holds_video(path) and (is_named_so or _format(path) not in (None, "GIF"))


def read_photo(path: Path) -> Image:
    require_file(path)
    if path.stat().st_size > MAX_PHOTO_BYTES:
        raise InputError(f"{path} is larger than {MAX_PHOTO_BYTES >> 20} MB; save a smaller copy.")
    with path.open("rb") as file:
        return _decode(file, str(path))


def decode_photo(content: bytes, name: str) -> Image:
    return _decode(io.BytesIO(content), name)


def _format(path: Path) -> str | None:
    import PIL.Image

    with path.open("rb") as file:
        try:
            return _open(file).format
        except (*_DAMAGE, PIL.Image.DecompressionBombError):
            return None


def _open(file: BinaryIO) -> "PIL.Image.Image":
    """Reads the headers alone."""
    import PIL.Image

    with _no_warnings():
        try:
            return PIL.Image.open(file, formats=_FORMATS)
        except PIL.UnidentifiedImageError:
            from pillow_heif import HeifImageFile  # registering it would change the caller's Pillow too

            file.seek(0)
            return HeifImageFile(file)


def _decode(file: BinaryIO, name: str) -> Image:
    import PIL.Image

    try:
        picture = _open(file)
        if picture.width * picture.height > MAX_PIXELS:
            raise PIL.Image.DecompressionBombError
        return _pixels(picture)
    except PIL.Image.DecompressionBombError as error:
        raise too_large(name) from error
    except _DAMAGE as error:
        raise InputError(f"{name} is damaged or is not a picture; save it again as JPEG or PNG.") from error


def _pixels(picture: "PIL.Image.Image") -> Image:
    from PIL.Image import fromarray
    from PIL.ImageOps import exif_transpose

    # A JPEG can be decoded straight to a smaller size, which spares most of a phone photo's memory.
    factor = _shrinking(picture.size)
    picture.draft(None, (picture.width // factor, picture.height // factor))
    with muted_stderr() if picture.format == "TIFF" else nullcontext():  # libtiff reports damage there
        picture.load()
    with _no_warnings(), suppress(*_DAMAGE):  # broken EXIF data leaves the picture whole
        exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
        picture = fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode != mode:
        picture = picture.convert(mode)
    if (factor := _shrinking(picture.size)) > 1:
        picture = picture.reduce(factor)
    if picture.size == (1, 1):  # OpenCV 4.5 refuses to work on a single colour pixel
        picture = picture.resize((2, 2))
    if mode == "RGB":
        return cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR)
    bgra = cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGBA2BGRA)
    return flatten(bgra, contrasting_colour(bgra))


def _shrinking(sides: tuple[int, int]) -> int:
    """The whole factor that brings a picture within the longest side, unless it would lose its other one."""
    factor = -(-max(sides) // _LONGEST_SIDE)
    return factor if 0 < factor <= min(sides) else 1


@contextmanager
def _no_warnings() -> Iterator[None]:
    """Pillow warns of odd EXIF data, which does no harm, and of sizes that we refuse anyway."""
    with _WARNING_FILTERS, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="PIL")
        yield
