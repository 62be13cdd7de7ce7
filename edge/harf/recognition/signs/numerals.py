"""The numbers 1 to 9, from landmarks alone, so that any bundle's hand networks will do.

A small network names the shape, blind to mirroring. 2 and 7 are one shape, and the side that shows decides.
"""

import functools
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from harf.alphabets.numerals import NUMERALS, numeral_of, numeral_poses
from harf.core.arrays import Floats, Image
from harf.core.hand import Hand
from harf.core.poses import palm_axes
from harf.recognition.signs.classifier import Classifier
from harf.recognition.signs.landmarks import MIRROR_SIGNS, shape_features
from harf.recognition.signs.taught import Recording, TaughtClassifier, most_typical

WEIGHTS_FILE = Path(__file__).with_name("numerals.npz")
SHAPE_OF_NUMERAL = np.array([0, 1, 2, 3, 4, 5, 1, 6, 7])
"""Each number's place in the network's output. The last place is "no sign"."""

_TWO, _SEVEN = 1, 6
# Of `_facing`. Every 2 and 7 in the training photos lies beyond 0.7.
_EDGE_ON, _PLAINLY = 0.25, 0.5


class NumeralClassifier:
    signs = NUMERALS

    def __init__(self, layers: Sequence[Floats] | None = None) -> None:
        """Each layer is inputs by outputs, with its biases as a last row. The default is the shipped ones."""
        self._layers = _shipped_layers() if layers is None else layers

    def classify(self, pixels: Image, hand: Hand | None) -> Floats | None:
        if hand is None:
            return None
        probabilities = self.shapes(hand.points)[SHAPE_OF_NUMERAL]
        # A left palm has the outline of a right hand's back, so the side is as doubtful as the hand.
        palm = (1 + math.tanh(_facing(hand.pose) / _EDGE_ON) * (2 * hand.rightness - 1)) / 2
        probabilities[_TWO] *= 1 - palm
        probabilities[_SEVEN] *= palm
        return probabilities

    def shapes(self, points: Floats) -> Floats:
        """From 21x2 landmarks, the probability of each shape and then of "no sign"."""
        features = shape_features(points)
        values = np.stack([features, features * MIRROR_SIGNS])
        for layer in self._layers:
            logits = values @ layer[:-1] + layer[-1]
            values = np.maximum(logits, 0)
        mean = logits.mean(axis=0)
        odds = np.exp(mean - mean.max())
        return odds / odds.sum()


def numeral_classifier(taught: Sequence[Recording]) -> Classifier:
    """With a teacher's recordings of numbers laid over it. Those of other signs are left out."""
    numbers = [_Number(numeral, sign.samples) for sign in taught if (numeral := numeral_of(sign.label))]
    return _TaughtNumerals(numbers) if numbers else NumeralClassifier()


class _Number(NamedTuple):
    label: str
    samples: Floats


class _TaughtNumerals:
    """A taught sign matches its mirror image too. A taught 2 would claim every 7, unless kept to its side."""

    signs = NUMERALS

    def __init__(self, taught: Sequence[Recording]) -> None:
        self._palm, self._back = (_seen_from(side, taught) for side in (1, -1))

    def classify(self, pixels: Image, hand: Hand | None) -> Floats | None:
        return (self._palm if hand and _facing(hand.right_pose) > 0 else self._back).classify(pixels, hand)


def _seen_from(side: int, taught: Sequence[Recording]) -> Classifier:
    """Without the recordings and poses that plainly show the other side."""

    def fits(pose: Floats) -> bool:
        return side * _facing(pose) > -_PLAINLY

    recordings = [sign for sign in taught if fits(most_typical(sign.samples))]
    poses = {sign: pose for sign, pose in numeral_poses().items() if fits(pose)}
    return TaughtClassifier(NumeralClassifier(), recordings, poses) if recordings else NumeralClassifier()


def _facing(pose: Floats) -> float:
    """1 where a right hand has its palm square to the camera, and -1 its back."""
    return -float(palm_axes(pose)[2, 2])


@functools.cache
def _shipped_layers() -> list[Floats]:
    with np.load(WEIGHTS_FILE) as saved:
        return [layer.astype(np.float32) for layer in saved.values()]
