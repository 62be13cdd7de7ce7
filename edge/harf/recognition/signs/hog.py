"""Histograms of oriented gradients. OpenCV 5 has none, and boards carry no scikit-image."""

import functools

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from harf.core.arrays import Floats

ORIENTATIONS = 9
CELL_PIXELS = 8
BLOCK_CELLS = 2
_CLIP = 0.2


def hog(grey: Floats) -> Floats:
    """As scikit-image's `hog` with L2-Hys blocks, for a uint8 picture. 256x256 gives 34,596 values."""
    levels = grey.astype(np.int32)
    down, across = np.zeros_like(levels), np.zeros_like(levels)
    down[1:-1] = levels[2:] - levels[:-2]
    across[:, 1:-1] = levels[:, 2:] - levels[:, :-2]
    rows, columns = (length // CELL_PIXELS for length in grey.shape)
    gradients = ((down + 255) * 511 + across + 255)[: rows * CELL_PIXELS, : columns * CELL_PIXELS]
    orientations, strengths = _gradient_tables()
    places = _first_bins(rows, columns) + orientations.take(gradients)
    sums = np.bincount(places.ravel(), strengths.take(gradients).ravel(), rows * columns * ORIENTATIONS)
    cells = sums.astype(np.float32).reshape(rows, columns, ORIENTATIONS) / CELL_PIXELS**2
    blocks = sliding_window_view(cells, (BLOCK_CELLS, BLOCK_CELLS, ORIENTATIONS))
    return _unit(np.minimum(_unit(blocks.reshape(-1, BLOCK_CELLS**2 * ORIENTATIONS)), _CLIP)).ravel()


@functools.cache
def _gradient_tables() -> tuple[Floats, Floats]:
    """The bin and the length of each of the 511x511 gradients that 8-bit pixels can give."""
    down, across = np.mgrid[-255:256, -255:256].reshape(2, -1)
    degrees = np.degrees(np.arctan2(down, across)) % 180
    return (degrees // (180 / ORIENTATIONS)).astype(np.uint8), np.hypot(down, across).astype(np.float32)


@functools.cache
def _first_bins(rows: int, columns: int) -> Floats:
    cells = np.arange(rows * columns).reshape(rows, columns) * ORIENTATIONS
    return cells.repeat(CELL_PIXELS, axis=0).repeat(CELL_PIXELS, axis=1)


def _unit(blocks: Floats) -> Floats:
    return blocks / np.sqrt(np.einsum("ij,ij->i", blocks, blocks) + np.float32(1e-10))[:, None]
