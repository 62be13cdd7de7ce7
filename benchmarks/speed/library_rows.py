"""`import harf`, called as a program would. Each figure is the time that the caller waits."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import cv2

import harf
from benchmarks import footage
from benchmarks.figures import Figure, Settings


def library(settings: Settings) -> Iterator[Figure]:
    """One `harf.Reader`, in a program that has its libraries loaded; the median of five"""
    yield _timed("open a Reader", lambda: harf.Reader(settings.model).close())
    photo = settings.data / "photos/100.jpg"
    small = cv2.imread(str(photo))
    pairs = [(seconds, pixels) for pixels, seconds in footage.signing(settings.data, 10)]
    with harf.Reader(settings.model) as reader:
        yield _timed("read: a photo of 800 px", partial(reader.read, photo))
        yield _timed("read: an array of 800 px", partial(reader.read, small))
        for name, large in (
            ("12 megapixels", cv2.resize(small, (3000, 4000))),
            ("12 megapixels, no hand", footage.empty_room(settings.data, (4000, 3000))),
        ):
            yield _timed(f"read: {name}", partial(reader.read, large))
        yield _timed(
            "read: a clip of 2 s", partial(reader.read, settings.data / "clips/asl-spelling/bear.mp4")
        )
        yield _timed(f"watch: {len(pairs)} frames of 640x480", lambda: list(reader.watch(pairs)))


def _timed(name: str, call: Callable[[], object]) -> Figure:
    seconds = []
    for _ in range(5):
        start = time.perf_counter()
        call()
        seconds.append(time.perf_counter() - start)
    return Figure(name, median(seconds) * 1000, "ms")
