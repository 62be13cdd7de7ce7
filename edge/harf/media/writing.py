"""Frames to a video file."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

import cv2

from harf.core.errors import InputError
from harf.core.frame import Frame
from harf.core.native import muted_stderr

CODECS = {".mp4": "mp4v", ".mov": "mp4v", ".mkv": "mp4v", ".avi": "MJPG", ".webm": "VP80"}


def write_video(path: Path, frames: Iterable[Frame], fps: float, size: tuple[int, int]) -> None:
    """The suffix picks the format. A file already at `path` is replaced only by a whole video."""
    suffix = path.suffix.lower()
    if suffix not in CODECS:
        raise InputError(f"{path} does not name a kind of video; end it with one of {', '.join(CODECS)}.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}; make it first, or write the video elsewhere.")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a file; give the video another name.")
    try:
        scratch = tempfile.TemporaryDirectory(prefix=".harf-", dir=path.parent)
    except OSError as error:
        raise InputError(
            f"{path.parent} cannot be written to ({error.strerror}); choose another folder."
        ) from error
    with scratch as folder:
        partial = Path(folder) / f"video{suffix}"
        with muted_stderr():  # OpenCV calls WebM's codec unsupported, and then uses it
            writer = cv2.VideoWriter(
                str(partial), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*CODECS[suffix]), fps, size
            )
        if not writer.isOpened():
            raise InputError(f"This OpenCV cannot write {suffix} at {fps:g} frames a second; try .avi.")
        written = 0
        try:
            for frame in frames:
                writer.write(frame.pixels)
                written += 1
        finally:
            writer.release()
        # OpenCV does not report a failed write, so count what reached the file.
        if _stored_frames(partial) != written:
            raise InputError(f"Only part of {path} could be written; free some space on its disk.")
        partial.replace(path)


def _stored_frames(path: Path) -> int:
    video = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG)
    video.set(cv2.CAP_PROP_FORMAT, -1)  # packets as they are, without decoding
    count = sum(1 for _ in iter(video.grab, False))
    video.release()
    return count
