"""A hand's capsules as two maps: how near each pixel is to the viewer, and which part it shows."""

import copy
import math
from collections.abc import Iterable

import cv2
import numpy as np

from harf.core.arrays import Floats
from harf.drawing.anatomy import CUFF, EMPTY, NAIL, PALM, TIP, Anatomy, Capsule

_MARGIN = 0.03
_CUFF_LENGTH, _CUFF_RADIUS, _CUFF_CORNER = 0.15, 0.155, 0.04


class Relief:
    """In pixels, `scale` of them to an open hand's height, with the pose's origin at `origin`."""

    def __init__(self, anatomy: Anatomy, scale: float) -> None:
        capsules = anatomy.palm + anatomy.fingers
        cuff_start, arm = anatomy.cuff
        cuff_centre = cuff_start + arm * (_CUFF_LENGTH / 2)
        cuff_reach = math.hypot(_CUFF_RADIUS, _CUFF_LENGTH / 2)
        centres = np.array([cuff_centre, *(end for c in capsules for end in (c.start, c.end))])
        radii = np.array([cuff_reach, *(r for c in capsules for r in (c.start_radius, c.end_radius))])
        low = (centres - radii[:, None]).min(axis=0) - _MARGIN
        high = (centres + radii[:, None]).max(axis=0) + _MARGIN
        width, height = np.ceil((high - low)[:2] * scale).astype(int) + 2

        self.scale = scale
        self.origin = -low[:2] * scale
        self.nearness = np.zeros((height, width), np.float32)
        """Positive on the hand, 0 beside it."""
        self.parts = np.zeros((height, width), np.uint8)
        self._far = float(high[2]) + 0.2
        self._columns = np.arange(width, dtype=np.float32)
        self._rows = np.arange(height, dtype=np.float32)[:, None]

        for capsule in anatomy.palm:
            self._add(capsule)
        self._melt()
        self._add_cuff(cuff_centre, arm, cuff_reach)
        for capsule in anatomy.fingers:
            self._add(capsule)

    def of_only(self, capsules: Iterable[Capsule]) -> "Relief":
        """Some of the hand's capsules in the same place, with nothing in front of them."""
        alone = copy.copy(self)
        alone.nearness, alone.parts = np.zeros_like(self.nearness), np.zeros_like(self.parts)
        for capsule in capsules:
            alone._add(capsule)
        return alone

    def _place(self, point: Floats) -> tuple[float, float, float]:
        x, y, z = point.tolist()
        left, top = self.origin.tolist()
        return left + x * self.scale, top + y * self.scale, (self._far - z) * self.scale

    def _window(self, xs: tuple[float, ...], ys: tuple[float, ...], reach: float) -> tuple[slice, slice]:
        rows, columns = (slice(max(int(min(at) - reach), 0), int(max(at) + reach) + 2) for at in (ys, xs))
        return rows, columns

    def _add(self, capsule: Capsule) -> None:
        (x0, y0, near0), (x1, y1, near1) = self._place(capsule.start), self._place(capsule.end)
        radius0, radius1 = capsule.start_radius * self.scale, capsule.end_radius * self.scale
        window = self._window((x0, x1), (y0, y1), max(radius0, radius1))
        heading = math.atan2(y1 - y0, x1 - x0)
        cos, sin, length = math.cos(heading), math.sin(heading), max(math.hypot(x1 - x0, y1 - y0), 1e-3)
        x, y = self._columns[window[1]] - x0, self._rows[window[0]] - y0
        along, aside = x * cos + y * sin, y * cos - x * sin
        aside_squared = aside * aside
        # Of the spheres on the axis, the one that shows lies uphill of the pixel, by the axis's tilt.
        tilt = (near1 - near0) / math.hypot(length, near1 - near0)
        uphill = np.sqrt(np.maximum(min(radius0, radius1) ** 2 - aside_squared, 0)) * tilt
        share = ((along + uphill) * (1 / length)).clip(0, 1)
        radius, ahead = radius0 + share * (radius1 - radius0), along - share * length
        bulge_squared = radius * radius - aside_squared - ahead * ahead
        bulge = np.sqrt(np.maximum(bulge_squared, 0))
        nearness = bulge + share * (near1 - near0) + near0
        # Two capsules share the sphere at their joint: let the later one have all of it, not speckles.
        shows = (bulge_squared > 0) & (nearness + 0.01 > self.nearness[window])
        np.copyto(self.nearness[window], nearness, where=shows)
        np.copyto(self.parts[window], capsule.part, where=shows)
        if capsule.back is not None:
            axis = np.array([x1 - x0, y1 - y0, near1 - near0])
            back = capsule.back * (1, 1, -1)
            nail = _nail((x, y, nearness - near0), axis, back, radius1)
            np.copyto(self.parts[window], capsule.part - TIP + NAIL, where=shows & nail)

    def _melt(self) -> None:
        """Blurs within the outline, so that the palm's capsules become one surface."""
        side = int(0.075 * self.scale) | 1
        inside = (self.parts != EMPTY).astype(np.float32)
        total, weight = (cv2.blur(cv2.blur(m, (side, side)), (side, side)) for m in (self.nearness, inside))
        np.copyto(self.parts, PALM, where=weight > 0.6)  # fills the sharp notches between capsules
        np.divide(total, weight, out=self.nearness, where=self.parts != EMPTY)

    def _add_cuff(self, centre: Floats, arm: Floats, reach: float) -> None:
        centre_x, centre_y, near = self._place(centre)
        window = self._window((centre_x,), (centre_y,), reach * self.scale)
        x, y = (
            (self._columns[window[1]] - centre_x) / self.scale,
            (self._rows[window[0]] - centre_y) / self.scale,
        )
        cos, sin = arm[:2].tolist()
        along, aside = x * cos + y * sin, y * cos - x * sin
        past_end = np.maximum(np.abs(along) - (_CUFF_LENGTH / 2 - _CUFF_CORNER), 0)
        past_side = np.maximum(np.abs(aside) - (_CUFF_RADIUS - _CUFF_CORNER), 0)
        inside = past_end * past_end + past_side * past_side < _CUFF_CORNER**2
        bulge = np.sqrt(np.maximum(_CUFF_RADIUS**2 - aside * aside, 0))
        np.copyto(self.nearness[window], near + bulge * self.scale, where=inside)
        np.copyto(self.parts[window], CUFF, where=inside)
        # The arm's rounded end would show below the cuff.
        beyond = (along > 0) & ~inside & (self.parts[window] == PALM)
        self.nearness[window][beyond], self.parts[window][beyond] = 0, EMPTY


def _nail(surface: tuple[Floats, Floats, Floats], axis: Floats, back: Floats, radius: float) -> Floats:
    """Which points of a fingertip's surface, given from its joint, lie on the nail."""
    length = max(float(np.linalg.norm(axis)), 1e-3)
    x, y, near = surface
    along, aside, up = (
        x * a + y * b + near * c
        for a, b, c in np.array([axis / length, np.cross(axis / length, back), back]).tolist()
    )
    along, aside = (
        np.square((along - (length - 0.1 * radius)) / (0.8 * radius)),
        np.square(aside / (0.66 * radius)),
    )
    return (along * along + aside * aside < 1) & (up > 0)
