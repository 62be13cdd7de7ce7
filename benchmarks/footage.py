"""The frames that the benchmarks play."""

import itertools

import cv2
import numpy as np

from benchmarks import ROOT
from harf.core.frame import Frame
from harf.media.recordings import read_video

FPS = 30
CAMERA_SIZE = (640, 480)
CACHE = ROOT / "build/footage"
EMPTY_ROOM = "clips/no-sign/one-by-one-person-detection.mp4"  # nobody is in its first frame


def clips(data, name):
    return [read_video(path) for path in sorted((data / "clips" / name).glob("*.mp4"))]


def retimed(frames):
    """The same frames at 30 a second. No frame is repeated, so slower footage moves faster than life."""
    return (Frame(frame.pixels, index / FPS) for index, frame in enumerate(frames))


def resized(frames, size):
    """Cut to the shape of `size` about the middle, as a camera's other modes are, then scaled."""
    for pixels, time in frames:
        height, width = pixels.shape[:2]
        scale = min(width / size[0], height / size[1])
        top, left = round((height - size[1] * scale) / 2), round((width - size[0] * scale) / 2)
        cut = pixels[top : height - top, left : width - left]
        yield Frame(
            cv2.resize(cut, size, interpolation=cv2.INTER_AREA if scale > 1 else cv2.INTER_LINEAR), time
        )


def empty_room(data, size=CAMERA_SIZE):
    return next(resized(read_video(data / EMPTY_ROOM), size)).pixels


def noisy(frames, sigma, seed=0):
    """With fresh Gaussian sensor noise, in grey levels, on every frame."""
    cv2.setRNGSeed(seed)
    for pixels, time in frames:
        noise = cv2.randn(np.empty(pixels.shape, np.int16), (0,) * 3, (sigma,) * 3)
        yield Frame(cv2.add(pixels, noise, dtype=cv2.CV_8U), time)


def still(pixels, seconds):
    return retimed(itertools.repeat(Frame(pixels, 0), round(seconds * FPS)))


def signing(data, seconds, size=CAMERA_SIZE):
    """The dictionary's signer, clip after clip and round again: a hand is up for about half of the time."""
    rounds = (frame for _ in itertools.count() for clip in clips(data, "dictionary") for frame in clip)
    return retimed(resized(itertools.islice(rounds, round(seconds * FPS)), size))


def signing_video(data, seconds):
    return cached_video(f"signing-{seconds}s.mp4", signing(data, seconds), "mp4v")


def cached_video(name, frames, codec):
    """Written once, under build/; `frames` is not read again after that."""
    path = CACHE / name
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        partial = path.with_stem("partial-" + path.stem)
        writer = cv2.VideoWriter(
            str(partial), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*codec), FPS, CAMERA_SIZE
        )
        for frame in frames:
            writer.write(frame.pixels)
        writer.release()
        partial.replace(path)
    return path
