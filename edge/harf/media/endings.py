"""Telling a cut from a file's real end, where FFmpeg takes the one for the other."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from harf.media.containers import format_name

if TYPE_CHECKING:
    from av import VideoStream
    from av.container import InputContainer

PACKET_HEADER_BYTES = 96
"""The most that a tightly packed file has between two packets."""
_PACKET_TRAILER_BYTES = 40
_MOST_PADDING_BYTES = 8192
_MATROSKA_SEGMENT = bytes.fromhex("18538067")
_TABLES = (
    *(b"mfra", b"sidx", b"free", b"skip", b"udta", b"uuid"),
    *map(bytes.fromhex, ("1c53bb6b", "1254c367", "114d9b74", "1043a770", "1941a469")),
)
"""What may follow the last frame: MP4's boxes, and Matroska's cues, tags, contents, chapters and files."""


class Extent(NamedTuple):
    """How far FFmpeg got."""

    frames: int
    video_seconds: float
    seconds: float
    last_byte: int


def is_tightly_packed(container: "InputContainer") -> bool:
    """Whether each packet follows the last, so that bytes between them were passed over as damage."""
    import av

    # WebM keeps transparency beside the packets, where an older PyAV cannot measure it.
    tags = {tag.lower() for video in container.streams.video for tag in video.metadata}
    is_measurable = hasattr(av.Packet, "iter_sidedata") or "alpha_mode" not in tags
    return format_name(container) in ("matroska", "flv") and is_measurable


def ends_early(path: Path, container: "InputContainer", stream: "VideoStream", read: Extent) -> bool:
    size = path.stat().st_size
    head, tail = (
        _bytes_at(path, 0, _MOST_PADDING_BYTES),
        _bytes_at(path, size - _MOST_PADDING_BYTES, _MOST_PADDING_BYTES),
    )
    after = _bytes_at(path, read.last_byte, PACKET_HEADER_BYTES)
    has_unread_frames = len(after) > _PACKET_TRAILER_BYTES and not any(name in after for name in _TABLES)
    tick = float(stream.time_base or 0)
    doubt = 2 * read.video_seconds / read.frames  # not every format says for how long its last frame is shown
    match format_name(container):
        case "mov" if stream.frames:  # an edit list leaves out frames too, but shortens the stated length
            return read.frames < stream.frames and (stream.duration or 0) * tick > read.video_seconds + doubt
        case "mov":  # fragments state no length
            return has_unread_frames
        case _ if tail.endswith(bytes(_MOST_PADDING_BYTES)):  # a copy that broke off had its full length
            return True
        case "matroska":
            return _matroska_size(head) > size or (is_tightly_packed(container) and has_unread_frames)
        case "avi" if stream.frames < 1 << 30:  # written to a pipe, it states a vast length
            return (stream.frames * tick - read.video_seconds) * float(stream.guessed_rate or 0) > 1.5
        case "flv":
            return (container.duration or 0) / 1e6 > read.seconds + doubt + 0.1
        case "mpegts":
            return all(size % packet_bytes for packet_bytes in (188, 192, 204))
        case "gif":
            return not tail.rstrip(b"\0").endswith(b"\0;")
    return False


def _matroska_size(head: bytes) -> int:
    """FFmpeg does not give it, and the stated duration is wrong in some sound files.

    0 for a browser's recording, which leaves it open by writing all ones.
    """
    before, _, length = head.partition(_MATROSKA_SEGMENT)
    width = 9 - int.from_bytes(length[:1], "big").bit_length()
    ones = (1 << 7 * width) - 1
    stated = int.from_bytes(length[:width], "big") & ones
    return 0 if stated == ones else len(before) + len(_MATROSKA_SEGMENT) + width + stated


def _bytes_at(path: Path, position: int, count: int) -> bytes:
    with path.open("rb") as file:
        file.seek(max(position, 0))
        return file.read(count)
