"""What happens to a scene after it is composed: bumps, switched lights, sensor noise and compression."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import av
import cv2

from benchmarks.classroom.light import exposed
from benchmarks.footage import CAMERA_SIZE, noisy
from harf.core.frame import Frame


def bumped(frames: Iterable[Frame], at: float, chance: Random) -> Iterator[Frame]:
    """The camera rings for half a second, and stays 10 to 35 px and up to 2 degrees from where it was."""
    distance, direction, turn = chance.uniform(10, 35), chance.uniform(0, math.tau), chance.uniform(-2, 2)
    for pixels, time in frames:
        if time > at:
            share = 1 - math.exp(-(time - at) / 0.08) * math.cos(math.tau * 5 * (time - at))
            matrix = cv2.getRotationMatrix2D((CAMERA_SIZE[0] / 2, CAMERA_SIZE[1] / 2), share * turn, 1)
            matrix[:, 2] += share * distance * math.cos(direction), share * distance * math.sin(direction)
            pixels = cv2.warpAffine(pixels, matrix, CAMERA_SIZE, borderMode=cv2.BORDER_REPLICATE)
        yield Frame(pixels, time)


def switched_on(frames: Iterable[Frame], at: float, before: float) -> Iterator[Frame]:
    """From `before` of the light to too much of it, until the exposure has caught up."""
    for pixels, time in frames:
        gain = before if time < at else 1 + 0.25 * math.exp(-(time - at) / 0.25)
        yield Frame(exposed(pixels, gain), time)


def record(frames: Iterable[Frame], path: Path, chance: Random, *, fps: int, noise: float) -> None:
    """As a USB camera's MJPEG, or as a phone's H.264, which freezes still areas and smears moving ones."""
    is_mjpeg = chance.random() < 0.5
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_stem(f"partial-{path.stem}")
    with av.open(str(partial), "w") as container:
        options = {"qmin": "5", "qmax": "5"} if is_mjpeg else {"crf": "24", "preset": "superfast", "g": "60"}
        stream = container.add_stream("mjpeg" if is_mjpeg else "libx264", fps, options)
        stream.width, stream.height = CAMERA_SIZE
        stream.pix_fmt, stream.thread_count = "yuvj420p" if is_mjpeg else "yuv420p", 1
        for count, frame in enumerate(noisy(frames, noise, seed=chance.getrandbits(30))):
            picture = av.VideoFrame.from_ndarray(frame.pixels, "bgr24")
            picture.pts = count
            container.mux(stream.encode(picture))
        container.mux(stream.encode())
    partial.replace(path)
