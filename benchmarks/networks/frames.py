"""Frames of the tune signers, with the teacher's opinion of them."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from benchmarks.networks.signers import TUNE
from harf.alphabets.vocabulary import load_vocabulary
from harf.core.arrays import Floats, Image
from harf.core.regions import Region
from harf.media.recordings import read_video
from harf.recognition.hands.landmarks import region_of
from harf_training.data.sources import open_source
from harf_training.distillation.outlines import outline
from harf_training.distillation.pack import Scene
from harf_training.distillation.teacher import Teacher

_ROOMS = ("clips/asl-words", "clips/asl-spelling", "clips/idle-hands", "clips/word-signs")
_MOMENTS = (0.4, 0.5, 0.6)  # of a clip
_TALLEST = 480


class Sample(NamedTuple):
    pixels: Image
    mask: Image
    points: Floats
    rightness: float
    label: str

    @property
    def region(self) -> Region:
        return region_of(self.points)


def samples(data: Path, teacher: Teacher) -> Iterator[Sample]:
    signs = load_vocabulary("arabic").signs
    for source in (open_source(data / name) for name in TUNE):
        for row, label in enumerate(source.labels):
            if label not in signs:
                continue
            if source.is_clip(row):
                frames = list(source.frames(row))
                pictures = [frames[int(moment * len(frames))].pixels for moment in _MOMENTS]
            else:
                pictures = [source.picture(row)]
            for pixels in map(_reduced, pictures):
                if (hand := teacher.label(pixels)) and not (region := region_of(hand.points)).points_down:
                    mask = outline(pixels, hand.points, region.size)
                    yield Sample(pixels, mask, hand.points, hand.rightness, label)


def rooms(data: Path, teacher: Teacher) -> Iterator[Scene]:
    """An early frame of each clip. Those of `word-signs` that begin with `asl` were trained on."""
    for folder in _ROOMS:
        clips = [p for p in sorted((data / folder).iterdir()) if p.suffix != ".csv"]
        for path in [p for p in clips if not p.name.startswith("asl-")][:20]:
            *_, frame = islice(read_video(path), 10)
            yield teacher.survey(_reduced(frame.pixels))


def _reduced(pixels: Image) -> Image:
    scale = min(_TALLEST / len(pixels), 1)
    return np.asarray(cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
