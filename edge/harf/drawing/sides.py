"""Which side of a sign to show first. Both have the same outline, but one may hide the thumb."""

from functools import lru_cache
from typing import Literal

import numpy as np

from harf.core.arrays import Floats
from harf.core.poses import from_behind, to_unit_size
from harf.drawing.anatomy import flesh_out
from harf.drawing.painting import seen_share
from harf.drawing.relief import Relief

Side = Literal["mirror", "own"]

_HEIGHT = 48  # pixels
_THUMB_SHOWS = 0.3  # in a mirror, ح and ع show under 0.05 of theirs, and every other letter over 0.3


def clear_side(pose: Floats) -> Side:
    """As in a mirror, like the live picture, unless only the signer's own side shows the thumb."""
    return _clear_side(tuple(map(tuple, pose.tolist())))


@lru_cache(maxsize=256)
def _clear_side(points: tuple[tuple[float, ...], ...]) -> Side:
    pose = to_unit_size(np.array(points, np.float32))
    in_mirror = _thumb_share(pose)
    return "own" if in_mirror < _THUMB_SHOWS and _thumb_share(from_behind(pose)) > in_mirror else "mirror"


def _thumb_share(pose: Floats) -> float:
    anatomy = flesh_out(pose)
    return seen_share(Relief(anatomy, _HEIGHT), anatomy, "thumb")[0]
