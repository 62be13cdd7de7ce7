"""Signs that a teacher adds: a nearest-neighbour match on landmarks, laid over the bundle's classifier.

The bundle's classifier is sure of some letter for almost any shape, so it cannot say that a shape is new.
Distance can: a taught sign wins when the hand is close to it, and closer than to any pose of the bundle.
"""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.hand import FINGERS, WRIST, Hand
from harf.core.poses import KNUCKLES, is_flat, to_unit_size
from harf.recognition.signs.classifier import Classifier
from harf.recognition.signs.landmarks import normalise

# Distances between descriptions, chosen on the first half of the digit students and on the letter tables.
_REACH = 0.4
_TOO_NEAR = 0.33
_BLEND = 0.015

_TIPS = [joints[-1] for joints in FINGERS.values()]
_FROM, _TO = np.array(list(itertools.combinations((WRIST, KNUCKLES[0], KNUCKLES[-1], *_TIPS), 2))).T
_DIRECTION_WEIGHT = 0.25
_TURN_RADIANS = 0.3
_VIEWS = np.array(
    [
        cv2.Rodrigues(_TURN_RADIANS * np.array([*turn, 0.0]))[0][:2]
        for turn in itertools.product((-1, 0, 1), repeat=2)
    ]
)
_MATCHED_SAMPLES = 12


class Recording(Protocol):
    @property
    def label(self) -> str: ...

    @property
    def samples(self) -> Floats:
        """Nx21x3, each from `sample_of`."""


def sample_of(hand: Hand) -> Floats:
    """All that is kept of a hand: its landmarks, as a right hand of unit size."""
    return to_unit_size(hand.right_pose)


def most_typical(samples: Floats) -> Floats:
    flat = samples.reshape(len(samples), -1)
    return samples[np.abs(flat - np.median(flat, axis=0)).sum(axis=1).argmin()].astype(np.float32)


class TaughtClassifier:
    def __init__(self, inner: Classifier, taught: Sequence[Recording], poses: Mapping[str, Floats]) -> None:
        self._inner = inner
        self._taught = _Shapes(_matched_samples(taught))
        self._poses = _Shapes((sign, pose[None]) for sign, pose in poses.items())
        self.signs = tuple(dict.fromkeys((*inner.signs, *self._taught.labels)))
        self._places = [self.signs.index(label) for label in self._taught.labels]

    def classify(self, pixels: Image, hand: Hand | None) -> Floats | None:
        known = self._inner.classify(pixels, hand)
        if known is None:
            return None
        probabilities = np.zeros(len(self.signs), np.float32)
        probabilities[: len(known)] = known
        if hand is None:
            return probabilities
        description = _describe(hand.points)
        distances = self._taught.distances(description)
        nearest = self._taught.labels[int(distances.argmin())]
        others = zip(self._poses.labels, self._poses.distances(description).tolist(), strict=True)
        rival = min([_REACH, *(distance for sign, distance in others if sign != nearest)])
        scores = np.append(distances, [rival])
        shares = np.exp((scores.min() - scores) / _BLEND)
        shares /= shares.sum()
        probabilities *= shares[-1]
        probabilities[self._places] += shares[:-1]
        return probabilities


def too_near(new: Recording, taught: Sequence[Recording], poses: Mapping[str, Floats]) -> str | None:
    """Another sign that the new one may be confused with."""
    known = [*((sign, pose[None]) for sign, pose in poses.items()), *_matched_samples(taught)]
    others = _Shapes((label, shapes) for label, shapes in known if label != new.label)
    if not others.labels:
        return None
    distances = np.median([others.distances(each) for each in _describe(new.samples[..., :2])], axis=0)
    return others.labels[int(distances.argmin())] if distances.min() < _TOO_NEAR else None


class _Shapes:
    """Labelled hands, each also as seen from a little to every side."""

    def __init__(self, hands: Iterable[tuple[str, Floats]]) -> None:
        groups: dict[str, list[Floats]] = {}
        for label, shapes in hands:
            views = (
                shapes
                if is_flat(shapes[0])
                else np.einsum("vij,npj->vnpi", _VIEWS, shapes).reshape(-1, 21, 2)
            )
            groups.setdefault(label, []).extend(_describe(views))
        self.labels = tuple(groups)
        self._starts = np.cumsum([0, *map(len, groups.values())])[:-1]
        self._rows = np.array([row for rows in groups.values() for row in rows], np.float32)

    def distances(self, description: Floats) -> Floats:
        """To the nearest hand of each label."""
        if not self.labels:
            return np.empty(0)
        gaps = self._rows - description
        return np.sqrt(np.minimum.reduceat(np.einsum("ij,ij->i", gaps, gaps), self._starts))


def _matched_samples(taught: Sequence[Recording]) -> list[tuple[str, Floats]]:
    return [(sign.label, sign.samples[:: -(-len(sign.samples) // _MATCHED_SAMPLES)]) for sign in taught]


def _describe(points: Floats) -> Floats:
    """... x 21 x 2 to the fingertips' spacing and the way that the hand points. Blind to mirroring only."""
    points = normalise(points)
    spacing = np.linalg.norm(points[..., _FROM, :] - points[..., _TO, :], axis=-1) / np.sqrt(len(_FROM))
    along = points[..., KNUCKLES, :].mean(axis=-2) - points[..., WRIST, :]
    along = along * _DIRECTION_WEIGHT / np.maximum(np.linalg.norm(along, axis=-1, keepdims=True), 1e-9)
    return np.concatenate([spacing, np.abs(along[..., :1]), along[..., 1:]], axis=-1).astype(np.float32)
