"""A program's arrays, timed frames and cameras, as the frames that the recogniser takes."""

import math
from collections.abc import Iterable, Iterator
from numbers import Real

import cv2
import numpy as np

from harf.cameras.capture import Capture
from harf.cameras.sources import Opener
from harf.core.arrays import Image
from harf.core.errors import InputError
from harf.core.frame import Frame
from harf.core.limits import MAX_PIXELS

_TAKE_SECONDS = 0.1
_PAIRS = "give (seconds, picture) pairs, such as (time.monotonic(), frame)"


def checked_picture(pixels: object) -> Image:
    """A grey picture is taken too. Four channels are not, as the fourth may be transparency or padding."""
    if not isinstance(pixels, np.ndarray):
        raise InputError(f"A picture cannot be {type(pixels).__name__}; give a path or a NumPy array.")
    if pixels.dtype != np.uint8 or pixels.ndim < 2 or pixels.shape[2:] not in ((), (3,)) or pixels.size < 4:
        raise InputError(
            f"This array is {pixels.dtype} of shape {pixels.shape}; "
            "give uint8 of shape (height, width, 3), in blue-green-red order."
        )
    if pixels.shape[0] * pixels.shape[1] > MAX_PIXELS:
        raise InputError(f"This array has more than {MAX_PIXELS // 10**6} megapixels; make it smaller.")
    return cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR) if pixels.ndim == 2 else np.ascontiguousarray(pixels)


def checked_frames(pairs: Iterable[tuple[float, Image]]) -> Iterator[Frame]:
    last = -math.inf
    for pair in pairs:
        if not (isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[0], Real)):
            raise InputError(f"A frame has no time before it; {_PAIRS}.")
        time = float(pair[0])
        if not (math.isfinite(time) and time >= last):
            raise InputError(f"A frame's time is {time}, after {last}; {_PAIRS}.")
        last = time
        yield Frame(checked_picture(pair[1]), time)


def live_frames(opener: Opener) -> Iterator[Frame]:
    """The newest frame each time, in seconds from the first. A camera's fault is raised."""
    start = None
    with Capture(opener) as capture:
        while True:
            if captured := capture.take(_TAKE_SECONDS):
                start = captured.frame.time if start is None else start
                yield Frame(captured.frame.pixels, captured.frame.time - start)
            if fault := capture.fault:
                raise fault
