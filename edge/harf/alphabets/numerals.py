"""The numbers 1 to 9. Several have a letter's shape, so they are never read beside letters."""

import functools
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType

import numpy as np

from harf.core.arrays import Floats

NUMERALS = tuple("١٢٣٤٥٦٧٨٩")
POSES_FILE = Path(__file__).with_name("numeral_poses.npy")


def numeral_of(label: str) -> str | None:
    """The one of `NUMERALS` that a label stands for, whichever keyboard typed it."""
    return NUMERALS[int(label) - 1] if len(label) == 1 and label.isdecimal() and int(label) else None


@functools.cache
def numeral_poses() -> Mapping[str, Floats]:
    """A right hand for each number, as in `Bundle.poses`. Callers share them, so they are read-only."""
    poses = np.load(POSES_FILE)
    poses.flags.writeable = False
    return MappingProxyType(dict(zip(NUMERALS, poses, strict=True)))
