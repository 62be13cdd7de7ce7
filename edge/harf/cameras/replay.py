"""A video file as a camera: it plays in real time, over and over."""

import time
from collections.abc import Generator
from pathlib import Path

from harf.cameras.camera import FRAMES_PER_SECOND
from harf.core.frame import Frame
from harf.media.recordings import read_video

MAX_LAG_SECONDS = 0.25


class VideoCamera:
    kind = "video"

    def __init__(self, path: Path) -> None:
        self.name = f"The video {path.name}"
        self._frames = _play(path)

    def read(self) -> Frame:
        return next(self._frames)

    def close(self) -> None:
        self._frames.close()


def _play(path: Path) -> Generator[Frame, None, None]:
    while True:
        start = None
        for frame in read_video(path):
            now = time.monotonic()
            # A machine that decodes too slowly plays slowly; it does not rush to catch up later.
            if start is None or now - (start + frame.time) > MAX_LAG_SECONDS:
                start = now - frame.time
            time.sleep(max(0.0, start + frame.time - now))
            yield Frame(frame.pixels, start + frame.time)
        time.sleep(1 / FRAMES_PER_SECOND)
