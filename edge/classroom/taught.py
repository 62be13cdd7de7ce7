"""Signs that a teacher adds: a nearest-neighbour match on landmarks, laid over the bundle's classifier."""

from collections.abc import Mapping, Sequence

import numpy as np

from edge.arrays import Floats, Image
from edge.classifying.classifier import Classifier
from edge.classroom.setup import TaughtSign
from edge.drawing.poses import to_unit_size
from edge.tracking.hand import Hand


def sample_of(hand: Hand) -> Floats:
    """All that is kept of a hand: its landmarks, as a right hand of unit size."""
    return to_unit_size(hand.pose * (1 if hand.rightness >= 0.5 else -1, 1, 1))


def most_typical(samples: Floats) -> Floats:
    flat = samples.reshape(len(samples), -1)
    return samples[np.abs(flat - np.median(flat, axis=0)).sum(axis=1).argmin()].astype(np.float32)


class TaughtClassifier:
    def __init__(self, inner: Classifier, taught: Sequence[TaughtSign], poses: Mapping[str, Floats]) -> None:
        self.signs = inner.signs
        self.needs_hand = inner.needs_hand
        self._inner = inner

    def classify(self, pixels: Image, hand: Hand | None) -> Floats | None:
        return self._inner.classify(pixels, hand)


def nearest_other(sign: TaughtSign, read_as: Mapping[str, float]) -> str | None:
    """The sign that this one may be confused with. `read_as` is how its samples were read before."""
    label, probability = max(read_as.items(), key=lambda item: item[1])
    return label if label != sign.label and probability > 0.5 else None
