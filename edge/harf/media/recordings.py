"""Video files as timed frames, upright and in the pipeline's pixel format."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from harf.core.errors import InputError
from harf.core.frame import Frame
from harf.core.limits import MAX_PIXELS
from harf.core.native import muted_stderr
from harf.media.containers import is_cut_short
from harf.media.files import native_name, require_file, too_large

VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".3gp", ".mkv", ".webm", ".avi", ".gif"}
    | {".mpg", ".mpeg", ".mts", ".wmv", ".flv", ".ogv"}
)
_HARMLESS_FAILURES, _FAILURES_AT_THE_END = 3, 600  # frames in a row
_REPEAT_SECONDS, _LONGEST_REPEAT = 0.1, 3.0

# Left to guess, FFmpeg plays text files as video and follows playlists onto the network.
os.environ.setdefault(
    "OPENCV_FFMPEG_CAPTURE_OPTIONS", "format_whitelist;mov,matroska,avi,gif,mpeg,mpegvideo,mpegts,asf,flv,ogg"
)


def read_video(path: Path) -> Iterator[Frame]:
    require_file(path)
    if is_cut_short(path):
        raise InputError(f"{path} is cut short; copy or record it again.")
    with muted_stderr():  # older OpenCVs let FFmpeg report damage there
        video = cv2.VideoCapture(native_name(path), cv2.CAP_FFMPEG)
    try:
        if video.get(cv2.CAP_PROP_FRAME_WIDTH) * video.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_PIXELS:
            raise too_large(path)
        video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # not the default in every OpenCV
        yield from _as_played(_decoded(video, path), period=1 / max(video.get(cv2.CAP_PROP_FPS), 1))
    finally:
        video.release()


def _decoded(video: cv2.VideoCapture, path: Path) -> Iterator[Frame]:
    """OpenCV gives the same answer for the file's end and for a frame that it cannot decode."""
    # Theora writes a repeated frame as an empty one, which OpenCV fails on.
    may_fail = video.get(cv2.CAP_PROP_FOURCC) == int.from_bytes(b"theo", "little")
    stretch, failures, time = _pixel_shape(video), 0, None
    while failures < _FAILURES_AT_THE_END:
        if (pixels := video.read()[1]) is None:
            failures += 1
            continue
        if failures > _HARMLESS_FAILURES and time is not None and not may_fail:
            raise InputError(f"{path} is damaged after {time:.1f} s; copy or record it again.")
        failures, time = 0, video.get(cv2.CAP_PROP_POS_MSEC) / 1000
        yield Frame(cv2.resize(pixels, None, fx=stretch[0], fy=stretch[1]) if stretch else pixels, time)
    if time is None:
        raise InputError(f"{path} is damaged or is not a video; save it again as MP4 with H.264.")


def _pixel_shape(video: cv2.VideoCapture) -> tuple[float, float] | None:
    """The scaling that makes a camcorder's oblong pixels square, if it has such."""
    wide, tall = video.get(cv2.CAP_PROP_SAR_NUM), video.get(cv2.CAP_PROP_SAR_DEN)
    if not (0 < wide <= 4 * tall and tall <= 4 * wide) or wide == tall:
        return None
    return (1, wide / tall) if video.get(cv2.CAP_PROP_ORIENTATION_META) % 180 else (wide / tall, 1)


def _as_played(frames: Iterable[Frame], *, period: float) -> Iterator[Frame]:
    """A GIF or a screen recording stores a still hand once. Here it lasts for as long as it is shown."""
    last = None
    for frame in frames:
        if last and frame.time <= last.time:  # older OpenCVs stamp the last few frames 0
            frame = frame._replace(time=last.time + period)
        elif last and frame.time - last.time > max(1.5 * _REPEAT_SECONDS, 2.5 * period):
            repeats = np.arange(
                _REPEAT_SECONDS, min(frame.time - last.time, _LONGEST_REPEAT) - 1e-3, _REPEAT_SECONDS
            )
            yield from (Frame(last.pixels, last.time + later) for later in repeats.tolist())
        yield (last := frame)
