"""What a file's headers say. OpenCV reads half a video or photo without complaint, and loses letters."""

from pathlib import Path
from typing import BinaryIO, NamedTuple

_MATROSKA_SEGMENT = b"\x18\x53\x80\x67"
_UNWRITTEN_BYTES = 8192  # more zeros than these containers pad their ends with
_JPEG_FRAME_MARKERS = (b"\xc0", b"\xc1", b"\xc2")


class Jpeg(NamedTuple):
    width: int
    height: int
    is_cut_short: bool


def examine_jpeg(content: bytes) -> Jpeg | None:
    """None for any other kind of file."""
    if not content.startswith(b"\xff\xd8"):
        return None
    # Walk the segments before the picture's first scan: a thumbnail in them has a size and an end too.
    at, width, height = 2, 0, 0
    while content[at : at + 1] == b"\xff" and (marker := content[at + 1 : at + 2]) not in (b"\xda", b"\xff"):
        if marker in _JPEG_FRAME_MARKERS:
            height, width = divmod(int.from_bytes(content[at + 5 : at + 9], "big"), 1 << 16)
        at += 2 + int.from_bytes(content[at + 2 : at + 4], "big")
    return Jpeg(width, height, is_cut_short=content.find(b"\xff\xd9", at) < 0)


def is_cut_short(path: Path) -> bool:
    size = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(128)
        if head[4:8] == b"ftyp":
            return _end_of_boxes(file, size) > size
        file.seek(max(size - _UNWRITTEN_BYTES, 0))
        if file.read() == bytes(_UNWRITTEN_BYTES):  # a copy that broke off had been given its full length
            return True
        if head.startswith(b"RIFF"):
            return 8 + int.from_bytes(head[4:8], "little") > size
        if head.startswith(b"\x1a\x45\xdf\xa3") and _MATROSKA_SEGMENT in head[:-12]:
            return _end_of_segment(head) > size
        if head.startswith(b"GIF8"):
            file.seek(max(size - 64, 0))
            return not file.read().rstrip(b"\0").endswith(b"\0;")
    return False


def _end_of_boxes(file: BinaryIO, size: int) -> int:
    """MP4 and MOV. Phones append private data, so only the boxes that hold video count."""
    end = 0
    while end + 8 <= size:
        file.seek(end)
        header = file.read(16)
        length = int.from_bytes(header[8:] if header[:4] == b"\0\0\0\1" else header[:4], "big")
        if length < 8 or (end + length > size and header[4:8] not in (b"mdat", b"moov", b"moof")):
            break
        end += length
    return end


def _end_of_segment(head: bytes) -> int:
    """MKV and WebM. A browser's recording leaves the length open, which is written as all ones."""
    start = head.index(_MATROSKA_SEGMENT) + len(_MATROSKA_SEGMENT)
    width = 9 - head[start].bit_length()
    ones = (1 << 7 * width) - 1
    length = int.from_bytes(head[start : start + width], "big") & ones
    return 0 if length == ones else start + width + length
