from typing import NamedTuple

from edge.arrays import Image


class Frame(NamedTuple):
    pixels: Image
    time: float
    """Seconds on the source's own clock, which never runs backwards."""
