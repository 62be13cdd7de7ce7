"""Finding a file's video track, and making sure that all of it is there.

FFmpeg plays on past a hole or a cut, and the letters in it would be lost without a word. Going through the
packets first takes little time, since none is decoded, and refuses most such files before any frame is used.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, cast

from harf.core.errors import InputError
from harf.core.limits import MAX_PIXELS
from harf.media.containers import format_name, not_a_video, open_container
from harf.media.files import too_large

if TYPE_CHECKING:
    from av import Packet, VideoStream
    from av.container import InputContainer

_REPORTED_IN_THE_LOG = ("matroska", "ogg", "asf", "flv")
"""These formats' readers skip damage, and say so nowhere else."""
_IMPOSSIBLE_ZEROS = {"h264": 512, "hevc": 512, "gif": 1024}  # bytes in a row; a GIF's palette has 768
_ASF_FILE_PROPERTIES = bytes.fromhex("a1dcab8c47a9cf118ee400c00c205365")
_ENDS_BYTES = 1 << 16  # as long as an Ogg page can be
_MOST_PADDING_BYTES = 8192
_LOG_SETTINGS = threading.Lock()  # two threads would each restore what the other had set


@dataclass
class Track:
    index: int
    packets: int = 0
    end: float = 0.0
    """When its last frame stops being shown, in seconds on the file's own clock."""
    last_byte: int = 0


def whole_track(path: Path) -> Track:
    import av

    with _logged_errors() as errors, open_container(path, decoding=False) as container:
        try:
            tracks = _tracks(container, path)
        except (av.FFmpegError, OSError) as error:
            raise _incomplete(path) from error
        if any(
            _tells_of_damage(text, container) for _, source, text in errors if source == container.format.name
        ):
            raise _incomplete(path)
        # Cover art and thumbnails are video tracks too.
        videos = [track for track in tracks if container.streams[track.index].type == "video"]
        video = max(videos, key=lambda track: track.packets, default=None)
        if video is None or (video.packets == 1 and container.streams.audio):
            raise not_a_video(path)
        stream = cast("VideoStream", container.streams[video.index])
        if stream.codec_context is None:  # FFmpeg has no decoder for it
            raise not_a_video(path)
        require_small_frames(stream, path)
        if _ends_early(stream, video, tracks, path):
            raise _incomplete(path)
    return video


def require_small_frames(stream: "VideoStream", path: Path) -> None:
    if stream.codec_context.width * stream.codec_context.height > MAX_PIXELS:
        raise too_large(path)


def _tells_of_damage(error: str, container: "InputContainer") -> bool:
    if format_name(container) == "mov":  # its other errors are about harmless oddities
        return "partial file" in error
    return format_name(container) in _REPORTED_IN_THE_LOG and "whitelist" not in error


def _tracks(container: "InputContainer", path: Path) -> list[Track]:
    tracks: dict[int, Track] = {}
    may_be_padded = format_name(container) == "mpegts"  # with zeros, to keep a broadcast's bit rate
    for packet in container.demux():
        if packet.is_corrupt or (not may_be_padded and _has_a_hole(packet)):
            raise _incomplete(path)
        if packet.size and packet.stream:
            track = tracks.setdefault(packet.stream.index, Track(packet.stream.index))
            track.packets += 1
            track.last_byte = max(track.last_byte, (packet.pos or 0) + packet.size)
            if packet.pts is not None and not packet.is_discard:
                track.end = max(track.end, float((packet.pts + (packet.duration or 0)) * packet.time_base))
    return list(tracks.values())


def _has_a_hole(packet: "Packet") -> bool:
    """A lost sector reads as zeros, which these decoders pass over."""
    decoder = packet.stream.codec_context if packet.stream else None
    if decoder is None:
        return False
    if decoder.name in _IMPOSSIBLE_ZEROS:
        return bytes(_IMPOSSIBLE_ZEROS[decoder.name]) in bytes(packet)
    return decoder.name == "libdav1d" and bytes(packet).startswith(bytes(4))


def _ends_early(stream: "VideoStream", video: Track, tracks: list[Track], path: Path) -> bool:
    """The cuts that FFmpeg takes for a file's end."""
    container, size = cast("InputContainer", stream.container), path.stat().st_size
    with path.open("rb") as file:
        head = file.read(_ENDS_BYTES)
        file.seek(max(size - _ENDS_BYTES, 0))
        tail = file.read()
    match format_name(container):
        case "mov":  # FFmpeg checks a whole file's index. Fragments have none, and a short table may follow.
            unread = size - max(track.last_byte for track in tracks)
            return not stream.frames and unread > 1024 + 32 * sum(track.packets for track in tracks)
        case _ if tail.endswith(bytes(_MOST_PADDING_BYTES)):  # a copy that broke off had its full length
            return True
        case "avi" if stream.frames < 1 << 30:  # written to a pipe, it states a vast length
            missing = float(stream.frames * (stream.time_base or 0)) - video.end
            return missing * float(stream.guessed_rate or 0) > 1.5
        case "flv":  # it states its length, but not for how long its last frame is shown
            missing = (container.duration or 0) / 1e6 - max(track.end for track in tracks)
            return missing > 0.1 + 2 * video.end / video.packets
        case "mpegts":
            return all(size % packet_bytes for packet_bytes in (188, 192, 204))
        case "gif":
            return not tail.rstrip(b"\0").endswith(b"\0;")
        case "ogg":  # the last page has a flag that says so
            return not int.from_bytes(tail.rpartition(b"OggS\0")[2][:1], "little") & 4
        case "asf":  # the header states the file's size
            return int.from_bytes(head.partition(_ASF_FILE_PROPERTIES)[2][24:32], "little") > size
    return False


@contextmanager
def _logged_errors() -> Iterator[list[tuple[int, str, str]]]:
    """This thread's messages from FFmpeg, as level, source and text. The caller's settings come back."""
    from av import logging

    with _LOG_SETTINGS, logging.Capture() as messages:
        level, skips_repeats = logging.get_level(), logging.get_skip_repeated()
        logging.set_level(logging.ERROR)
        logging.set_skip_repeated(False)  # or a file would be refused only the first time
        try:
            yield messages
        finally:
            logging.set_level(level)
            logging.set_skip_repeated(skips_repeats)


def _incomplete(path: Path) -> InputError:
    return InputError(f"{path} is damaged or cut short; copy or record it again.")
