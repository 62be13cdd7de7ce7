"""Finding a file's video track, and making sure that no part of it is missing.

FFmpeg plays on past a hole, and the letters in it would be lost without a word. Going through the packets
first takes little time, since none is decoded, and refuses most such files before any frame is used.
FFmpeg's log would tell of more, but it belongs to the whole process, and PyAV can crash when it is on.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from harf.core.errors import InputError
from harf.core.limits import MAX_PIXELS
from harf.media.containers import format_name, not_a_video, open_container
from harf.media.endings import PACKET_HEADER_BYTES, Extent, ends_early, is_tightly_packed
from harf.media.files import too_large

if TYPE_CHECKING:
    from av import Packet, VideoStream
    from av.container import InputContainer

_IMPOSSIBLE_ZEROS = {"h264": 512, "hevc": 512, "gif": 1024}  # bytes in a row; a GIF's palette has 768
_HARMLESS_GAP_SECONDS = 0.1


@dataclass
class Track:
    index: int
    packets: int = 0
    end: float = 0.0
    """When its last frame stops being shown, in seconds on the file's own clock."""


def whole_track(path: Path) -> Track:
    import av

    with open_container(path, decoding=False) as container:
        try:
            tracks, last_byte = _tracks(container, path)
        except (av.FFmpegError, OSError) as error:
            raise _incomplete(path) from error
        # Cover art and thumbnails are video tracks too.
        stream = max(container.streams.video, key=lambda stream: tracks[stream.index].packets, default=None)
        if stream is None or stream.codec_context is None:
            raise not_a_video(path)
        video = tracks[stream.index]
        if video.packets <= (1 if container.streams.audio else 0):
            raise not_a_video(path)
        require_small_frames(stream, path)
        extent = Extent(video.packets, video.end, max(track.end for track in tracks), last_byte)
        if ends_early(path, container, stream, extent):
            raise _incomplete(path)
    return video


def require_small_frames(stream: "VideoStream", path: Path) -> None:
    if stream.codec_context.width * stream.codec_context.height > MAX_PIXELS:
        raise too_large(path)


def _tracks(container: "InputContainer", path: Path) -> tuple[list[Track], int]:
    """Every track, and where in the file the last packet ends."""
    tracks = [Track(stream.index) for stream in container.streams]
    previous, last_byte = None, 0
    kind, is_packed = format_name(container), is_tightly_packed(container)
    for packet in container.demux():
        # A broadcast may be padded with zeros, to keep its bit rate.
        if packet.is_corrupt or (kind != "mpegts" and _holds_a_lost_sector(packet)):
            raise _incomplete(path)
        if not packet.size and packet.pts is None:  # PyAV's sign of the end
            continue
        track, position = tracks[packet.stream_index], packet.pos or 0
        if packet.pts is not None and not packet.is_discard:
            start = float(packet.pts * packet.time_base)
            # A pause alone may be a still picture.
            has_skipped = is_packed and position - last_byte > PACKET_HEADER_BYTES
            if has_skipped and track.packets and start - track.end > _HARMLESS_GAP_SECONDS:
                raise _incomplete(path)
            track.end = max(track.end, start + float((packet.duration or 0) * packet.time_base))
        track.packets += 1
        if position == previous:  # Matroska may put several packets of sound in one block
            last_byte += packet.size
        previous, last_byte = position, max(last_byte, position + _stored_size(packet))
    return tracks, last_byte


def _stored_size(packet: "Packet") -> int:
    if not hasattr(packet, "iter_sidedata") or not packet.has_sidedata("matroska_block_additional"):
        return packet.size
    return packet.size + packet.get_sidedata("matroska_block_additional").data_size


def _holds_a_lost_sector(packet: "Packet") -> bool:
    """It reads as zeros, which these decoders pass over."""
    decoder = packet.stream.codec_context if packet.stream else None
    if decoder is None:
        return False
    if decoder.name in _IMPOSSIBLE_ZEROS:
        return bytes(_IMPOSSIBLE_ZEROS[decoder.name]) in bytes(packet)
    return decoder.name == "libdav1d" and bytes(packet).startswith(bytes(4))


def _incomplete(path: Path) -> InputError:
    return InputError(f"{path} is damaged or cut short; copy or record it again.")
