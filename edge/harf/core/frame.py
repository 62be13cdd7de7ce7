from typing import NamedTuple

from harf.core.arrays import Image


class Frame(NamedTuple):
    pixels: Image
    time: float
    """Seconds on the source's own clock, which never runs backwards."""
