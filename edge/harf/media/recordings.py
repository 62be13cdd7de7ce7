"""Video files as timed frames, upright and in the pipeline's pixel format."""

import errno
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile
from pathlib import Path
from typing import TYPE_CHECKING, cast

import numpy as np

from harf.core.errors import InputError
from harf.core.frame import Frame
from harf.core.limits import MAX_PIXELS
from harf.media.containers import RAW_STREAMS, format_name, not_a_video, open_container
from harf.media.display import Display
from harf.media.files import require_file
from harf.media.tracks import require_small_frames, whole_track

if TYPE_CHECKING:
    from av import Packet, VideoFrame, VideoStream
    from av.container import InputContainer

VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".3gp", ".mkv", ".webm", ".avi", ".gif"}
    | {".mpg", ".mpeg", ".mts", ".m2ts", ".ts", ".wmv", ".flv", ".ogv"}
    | {".h264", ".264", ".h265", ".265", ".hevc", ".mjpeg", ".mjpg"}
)
_UNSTATED_FRAMES_PER_SECOND = 30  # the Pi camera's default
_DECODER_THREADS = 2  # with more, PyAV drops the errors in a file's last frames
_REPEAT_SECONDS, _LONGEST_REPEAT = 0.1, 3.0


def read_video(path: Path) -> Iterator[Frame]:
    """Times start at 0. Damage that only decoding shows raises its InputError after the frames before it."""
    import av

    require_file(path)
    track = whole_track(path)
    frame = None
    with open_container(path, decoding=True) as container:
        stream = cast("VideoStream", container.streams[track.index])
        require_small_frames(stream, path)  # a raw stream's size is known only now
        try:
            for frame in _as_played(container, stream, track.end):
                yield frame
        except av.FFmpegError as error:
            if frame is not None:
                cause = f"is damaged after {frame.time:.1f} s"
                raise InputError(f"{path} {cause}; copy or record it again.") from error
    if frame is None:
        raise not_a_video(path)


def _as_played(container: "InputContainer", stream: "VideoStream", end: float) -> Iterator[Frame]:
    kind, time_base = format_name(container), stream.time_base or 1
    rate = stream.codec_context.framerate if kind in RAW_STREAMS else stream.guessed_rate
    period = 1 / max(float(rate or _UNSTATED_FRAMES_PER_SECOND), 1)
    display, last, start = None, None, 0.0
    for stored in _decoded(container, stream):
        # AVI knows only the order of decoding, and FFmpeg makes up the times of a raw stream.
        stamp = None if kind in RAW_STREAMS else stored.dts if kind == "avi" else stored.pts
        time = None if stamp is None else float(stamp * time_base)
        if display is None or last is None:
            display, start, time = Display(stream, stored), time or 0.0, 0.0
        else:
            time = time - start if time is not None and time - start > last.time else last.time + period
            yield from _repeats(last, time, period)
        yield (last := Frame(display.pixels(stored), time))
    if last and last.time and kind not in RAW_STREAMS:
        yield from _repeats(last, end - start, period)


def _repeats(frame: Frame, until: float, period: float) -> Iterator[Frame]:
    """A GIF or a screen recording stores a still hand once. Here it lasts for as long as it is shown."""
    seconds = until - frame.time
    if seconds > max(1.5 * _REPEAT_SECONDS, 2.5 * period):
        delays = np.arange(_REPEAT_SECONDS, min(seconds, _LONGEST_REPEAT) - 1e-3, _REPEAT_SECONDS)
        yield from (Frame(frame.pixels, frame.time + delay) for delay in delays.tolist())


def _decoded(container: "InputContainer", stream: "VideoStream") -> Iterator["VideoFrame"]:
    import av

    decoder = stream.codec_context
    # Slice threads, PyAV's default, turn off H.264's marking of damaged frames.
    decoder.thread_type, decoder.thread_count = "FRAME", _DECODER_THREADS
    # The other decoders hide damage unless told to fail. Told so, H.264's fails on a trimmed video too.
    strictness = "crccheck" if decoder.name == "h264" else "crccheck+explode"
    decoder.options = {"err_detect": strictness, "max_pixels": str(MAX_PIXELS)}
    for packet in chain(_from_first_keyframe(container.demux(stream)), [None]):
        for frame in stream.decode(packet):
            if frame.is_corrupt:
                raise av.InvalidDataError(errno.EINVAL, "a frame is damaged")
            yield frame


def _from_first_keyframe(packets: Iterable["Packet"]) -> Iterator["Packet"]:
    """A trimmed video may begin with frames that lean on others which were cut away."""
    rest = dropwhile(lambda packet: not packet.is_keyframe, (packet for packet in packets if packet.size))
    if (key := next(rest, None)) is not None:
        yield key
        yield from dropwhile(lambda packet: packet.pts is not None and packet.pts < (key.pts or 0), rest)
