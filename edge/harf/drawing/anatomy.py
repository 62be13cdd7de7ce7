"""A pose fleshed out into tapering capsules. Lengths are in open-hand heights; z points away."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from harf.core.arrays import Floats
from harf.core.hand import FINGERS, WRIST
from harf.core.poses import KNUCKLES, is_flat, palm_axes, unit

# Parts. Finger n is ROOT + n up to its middle joint, then FINGER + n, with NAIL + n on its last bone.
EMPTY, PALM, CUFF, ROOT, FINGER, TIP, NAIL, PARTS = 0, 1, 2, 3, 8, 13, 18, 23

_RADII = {
    "thumb": (0.090, 0.074, 0.061, 0.052),
    "index": (0.062, 0.055, 0.050, 0.045),
    "middle": (0.062, 0.056, 0.051, 0.046),
    "ring": (0.060, 0.053, 0.048, 0.044),
    "little": (0.056, 0.048, 0.044, 0.040),
}
_WEB = 0.3  # how far up a finger's first bone the palm reaches
_DOWN = np.array([0, 1, 0], np.float32)


class Capsule(NamedTuple):
    start: Floats
    end: Floats
    start_radius: float
    end_radius: float
    part: int
    back: Floats | None = None
    """On a fingertip, the direction that its nail faces."""


class Anatomy(NamedTuple):
    palm: list[Capsule]
    """These melt into one surface."""
    fingers: list[Capsule]
    cuff: tuple[Floats, Floats]
    """Where the sleeve starts, and the arm's direction in the picture."""
    creases: list[Floats]
    """Curves on the palm; none unless it faces the viewer."""


def flesh_out(pose: Floats) -> Anatomy:
    """`pose` has unit size."""
    flat = is_flat(pose)
    if flat:
        # With no depth known, each joint lies a little over the one before, and the thumb over all.
        depth = -0.05 * np.array([0, 0, 1, 3, 5, *(0, 1, 2, 3) * 4], np.float32)
        pose = np.column_stack([pose, depth])
    across, along, out = palm_axes(pose)
    arm = unit(unit(-along * (1, 1, 0)) + 0.35 * _DOWN)
    cuff = pose[WRIST] + 0.12 * arm
    return Anatomy(
        list(_palm(pose, across, cuff)),
        [capsule for name in FINGERS for capsule in _finger(pose, name, None if flat else (across, out))],
        (cuff, arm),
        _creases(pose, out) if out[2] < -0.45 and not flat else [],
    )


def _palm(pose: Floats, across: Floats, cuff: Floats) -> Iterator[Capsule]:
    wrist = pose[WRIST]
    middle = 0.7 * wrist + 0.3 * pose[KNUCKLES].mean(axis=0)
    for side in (-1.0, 0.0, 1.0):
        yield Capsule(middle + 0.09 * side * across, cuff + 0.025 * side * across, 0.1, 0.1, PALM)
    for knuckle, side in zip(KNUCKLES, (0.04, 0.015, -0.02, -0.045), strict=True):
        heel = wrist + side * across + 0.25 * (pose[knuckle] - wrist)
        web = pose[knuckle] + _WEB * (pose[knuckle + 1] - pose[knuckle])
        yield Capsule(heel, pose[knuckle], 0.098, 0.066, PALM)
        yield Capsule(pose[knuckle], web, 0.062, 0.054, PALM)
    yield Capsule(wrist + 0.025 * across, pose[1], 0.095, _RADII["thumb"][0], PALM)
    yield Capsule(pose[1], pose[2], *_RADII["thumb"][:2], PALM)
    yield Capsule(pose[2], 0.75 * pose[5] + 0.25 * wrist, 0.05, 0.05, PALM)
    yield Capsule(pose[1], 0.75 * pose[5] + 0.25 * wrist, 0.08, 0.05, PALM)


def _finger(pose: Floats, name: str, axes: tuple[Floats, Floats] | None) -> Iterator[Capsule]:
    number, radii = list(FINGERS).index(name), _RADII[name]
    first, second, third, tip = pose[list(FINGERS[name])]
    pointing = unit(tip - third)
    back = None
    if axes is not None:
        across, out = axes
        # Fingers hinge about the line of the knuckles; the thumb is rolled toward its own side.
        hinge = unit(0.55 * across + 0.85 * out) if name == "thumb" else across
        back = unit(np.cross(pointing, hinge))
    if name == "thumb":
        yield Capsule(second, third, radii[1] * 0.92, radii[2], ROOT + number)
    else:
        yield Capsule(first, second, radii[0] * 0.95, radii[1], ROOT + number)
        yield Capsule(second, third, radii[1], radii[2], FINGER + number)
    yield Capsule(third, tip - 0.25 * radii[3] * pointing, radii[2], radii[3], TIP + number, back)


def _creases(pose: Floats, out: Floats) -> list[Floats]:
    wrist, thumb, index, middle, little = pose[[WRIST, 2, 5, 9, 17]]
    curves = (
        (
            0.76 * little + 0.24 * wrist,
            0.72 * middle + 0.28 * wrist,
            0.5 * index + 0.4 * middle + 0.1 * wrist,
        ),
        (
            0.7 * index + 0.15 * thumb + 0.15 * wrist,
            0.55 * middle + 0.45 * wrist,
            0.14 * middle + 0.86 * wrist,
        ),
    )
    along = np.linspace(0, 1, 10)[:, None]
    return [
        (1 - along) ** 2 * a + 2 * along * (1 - along) * b + along**2 * c + 0.05 * out for a, b, c in curves
    ]
