"""Pictures to calibrate the hand networks on."""

from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.drawing.picture import SKIN_TONES, Look, draw_hand
from harf.media.photos import is_photo, read_photo
from harf.media.recordings import read_video

_FRAME_STEP = 10  # neighbouring frames add nothing to a calibration
_DRAWN_COUNT = 124
_DRAWN_SIZE = (320, 320)


def read_pictures(paths: Iterable[Path]) -> Iterator[Image]:
    for path in paths:
        if is_photo(path):
            yield read_photo(path)
        else:
            yield from (frame.pixels for frame in islice(read_video(path), 0, None, _FRAME_STEP))


def drawn_pictures(poses: Iterable[Floats]) -> Iterator[Image]:
    """For a host that has no photos. Backgrounds from smooth to busy stand in for rooms."""
    generator = np.random.default_rng(0)
    for pose in islice(cycle(poses), _DRAWN_COUNT):
        look = Look(skin=SKIN_TONES[generator.integers(len(SKIN_TONES))], left=generator.random() < 0.5)
        cells = 2 ** generator.integers(1, 7)
        background = cv2.resize(generator.integers(256, size=(cells, cells, 3), dtype=np.uint8), _DRAWN_SIZE)
        yield draw_hand(pose, _DRAWN_SIZE, look=look, background=background)
