"""Opening a video file, and nothing but that file."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from harf.core.errors import InputError

if TYPE_CHECKING:
    from av.container import InputContainer

JPEG_STREAMS = ("mjpeg", "jpeg_pipe")
RAW_STREAMS = ("h264", "hevc", "mpegvideo", *JPEG_STREAMS)
"""FFmpeg's names for the formats that hold frames alone, with no times."""
_CONTAINERS = ("mov", "matroska", "avi", "gif", "mpeg", "mpegts", "asf", "flv", "ogg")
# Left to guess, FFmpeg plays text files as video and follows playlists to other files and the network.
_OPTIONS = {"format_whitelist": ",".join(_CONTAINERS + RAW_STREAMS), "protocol_whitelist": "none"}
_MOST_PICTURES_IN_A_JPEG = 4  # phones append previews, and maps of depth and brightness


@contextmanager
def open_container(path: Path, *, decoding: bool) -> Iterator["InputContainer"]:
    """Without `decoding` it opens sooner, and knows only what the container itself says."""
    import av

    options = _OPTIONS if decoding else {**_OPTIONS, "codec_whitelist": "none"}
    # Before version 19, PyAV fails on a title that is not UTF-8, such as Arabic Windows writes.
    leniency: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}
    # By descriptor, so that FFmpeg has no name to take for a URL, a pattern or a format.
    with os.fdopen(os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0)), "rb") as file:
        try:
            container = av.open(file, "r", container_options=options, **leniency)
        except (av.FFmpegError, OSError) as error:
            raise not_a_video(path) from error
        with container:
            yield container


def format_name(container: "InputContainer") -> str:
    return container.format.name.partition(",")[0]


def holds_video(path: Path) -> bool:
    """FFmpeg opens a JPEG, HEIC or AVIF photo too, as a video of one frame or a few."""
    import av

    frames: Counter[int] = Counter()
    with suppress(InputError, av.FFmpegError), open_container(path, decoding=False) as container:
        most = _MOST_PICTURES_IN_A_JPEG if format_name(container) in JPEG_STREAMS else 1
        videos = {stream.index for stream in container.streams.video}
        for packet in container.demux():
            if packet.size and packet.stream_index in videos:
                frames[packet.stream_index] += 1
                if frames[packet.stream_index] > most:
                    return True
    return False


def not_a_video(path: Path) -> InputError:
    return InputError(f"{path} is damaged, cut short or not a video; save it again as MP4 with H.264.")
