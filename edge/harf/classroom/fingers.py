"""Which finger of a pupil's hand differs most from the sign. Blind to mirroring, turning and size."""

import numpy as np

from harf.core.arrays import Floats
from harf.core.hand import FINGERS, WRIST

_NOTICEABLE = 0.25  # few correct signs among the training photos differ by this much
_CHAINS = np.array([(WRIST, *joints) for joints in FINGERS.values()])


def differing_finger(points: Floats, pose: Floats) -> str | None:
    """None when the fingers agree, so that it is the hand's turn that differs."""
    gaps = np.abs(_openness(points[:, : pose.shape[1]]) - _openness(pose))
    return list(FINGERS)[int(gaps.argmax())] if gaps.max() > _NOTICEABLE else None


def _openness(points: Floats) -> Floats:
    """For each finger, its tip's reach over its length: 1 when straight, about 0.4 when curled."""
    chains = points[_CHAINS]
    lengths = np.linalg.norm(np.diff(chains, axis=1), axis=2).sum(axis=1)
    # A thumb hardly curls. It closes by crossing the palm, toward the little finger's knuckle.
    origins = points[[FINGERS["little"][0], WRIST, WRIST, WRIST, WRIST]]
    reach = np.linalg.norm(chains[:, -1] - origins, axis=1) / np.maximum(lengths, 1e-9)
    return reach * (0.6, 1, 1, 1, 1)
