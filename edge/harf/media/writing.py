"""Frames to a video file."""

import errno
import tempfile
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import cast

from harf.core.errors import InputError
from harf.core.frame import Frame

CODECS = {".mp4": "mpeg4", ".mov": "mpeg4", ".mkv": "mpeg4", ".avi": "mjpeg", ".webm": "libvpx"}


def write_video(path: Path, frames: Iterable[Frame], fps: float, size: tuple[int, int]) -> None:
    """The suffix picks the format. A file already at `path` is replaced only by a whole video."""
    import av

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
        try:
            _encode(partial, frames, fps, size)
        except av.FFmpegError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise InputError(
                    f"Only part of {path} could be written; free some space on its disk."
                ) from error
            raise InputError(
                f"{path} cannot be written ({error.strerror}); try another kind of video."
            ) from error
        partial.replace(path)


def _encode(path: Path, frames: Iterable[Frame], fps: float, size: tuple[int, int]) -> None:
    import av

    codec = CODECS[path.suffix]
    rate = Fraction(fps).limit_denominator(500)  # MPEG-4 counts at most 65,535 ticks a second
    with av.open(str(path.resolve()), "w") as container:  # absolute, so that it is taken for no URL
        stream = cast("av.VideoStream", container.add_stream(codec, rate))
        encoder = stream.codec_context
        encoder.width, encoder.height = size
        encoder.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p"
        encoder.bit_rate = min(round(size[0] * size[1] * fps), 10**8)  # so ample that qmin sets the quality
        encoder.options = {"qmin": "3", **({"deadline": "realtime"} if codec == "libvpx" else {})}
        for count, frame in enumerate(frames):
            picture = av.VideoFrame.from_ndarray(frame.pixels, "bgr24")
            picture.pts = count
            container.mux(stream.encode(picture))
        container.mux(stream.encode())
