"""Near copies. Frames of one video burst are all but equal, and flatter any split that parts them."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from harf.core.arrays import Floats
from harf.core.errors import InputError
from harf.core.progress import progress_bar
from harf_training.data.sources import Source

NEAR_COPY_LEVELS = 6
"""The mean difference, in grey levels of 64x64 pictures, below which two examples are near copies."""
MAX_CHECKED = 12_000
_HAND_LEVELS = 1200  # so that near copies of a hand differ by under 0.5% of its size
_BLOCK = 2048

log = logging.getLogger(__name__)


class Survey(NamedTuple):
    source: Source
    """Without the files that cannot be read."""
    bursts: Floats
    """One number an example, which it shares with the neighbours of its class that it nearly copies."""
    sketches: Floats
    """A few values an example, for finding its likeliest copy."""

    def select(self, rows: Floats) -> "Survey":
        return Survey(self.source.select(rows), self.bursts[rows], self.sketches[rows])


class NearCopies(NamedTuple):
    found: int
    checked: int


def survey(source: Source) -> Survey:
    """Reads every example once. A damaged file is reported and left out."""
    rows, bursts, sketches = [], [], []
    latest: dict[str, tuple[Floats, int]] = {}
    for row, label in enumerate(progress_bar(source.labels, f"reading {source.name}")):
        try:
            likeness = _likeness(source, row)
        except InputError as error:
            log.warning("Left out: %s", error)
            continue
        before, burst = latest.get(label, (None, row))
        if before is None or not are_near_copies(before, likeness):
            burst = row
        latest[label] = likeness, burst
        rows.append(row)
        bursts.append(burst)
        is_picture = source.points is None
        sketches.append(
            cv2.resize(likeness, (16, 16), interpolation=cv2.INTER_AREA) if is_picture else likeness
        )
    if not rows:
        raise InputError(f"{source.path} has no example that can be used; give other data.")
    return Survey(source.select(rows), np.array(bursts), np.array(sketches).reshape(len(rows), -1))


def are_near_copies(first: Floats, second: Floats) -> bool:
    return cv2.norm(first, second, cv2.NORM_L1) < NEAR_COPY_LEVELS * first.size


def count_near_copies(training: Sequence[Survey], test: Sequence[Survey]) -> NearCopies:
    """How many test examples nearly copy their nearest training example. Large parts are sampled."""
    step = max(1, -(-sum(len(part.source) for part in test) // MAX_CHECKED))
    found = checked = 0
    for part in test:
        sample = part.select(np.arange(0, len(part.source), step))
        copied = np.zeros(len(sample.source), bool)
        for other in training:
            if len(other.source) and other.sketches.shape[1] == sample.sketches.shape[1]:
                for row, nearest in enumerate(_nearest(sample.sketches, other.sketches)):
                    pair = _likeness(sample.source, row), _likeness(other.source, nearest)
                    copied[row] |= are_near_copies(*pair)
        found, checked = found + int(copied.sum()), checked + len(copied)
    return NearCopies(found, checked)


def _nearest(queries: Floats, candidates: Floats) -> Floats:
    """Block by block, so that memory does not grow with the number of candidates."""
    queries = queries.astype(np.float32)
    places, best = np.zeros(len(queries), int), np.full(len(queries), -np.inf)
    for start in range(0, len(candidates), _BLOCK):
        block = candidates[start : start + _BLOCK].astype(np.float32)
        closeness = queries @ block.T
        closeness -= (block**2).sum(axis=1) / 2
        closest = closeness.max(axis=1)
        places = np.where(closest > best, start + closeness.argmax(axis=1), places)
        best = np.maximum(closest, best)
    return places


def _likeness(source: Source, row: int) -> Floats:
    if source.points is not None:
        points = source.points[row]
        return (points - points.mean(axis=0)) * (_HAND_LEVELS / np.ptp(points, axis=0).max())
    pixels = next(source.frames(row)).pixels if source.is_clip(row) else source.picture(row)
    return cv2.resize(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), (64, 64), interpolation=cv2.INTER_AREA)
