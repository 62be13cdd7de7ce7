"""Fits the network that names a number's shape."""

from typing import NamedTuple

import numpy as np
from sklearn.neural_network import MLPClassifier

from harf.core.arrays import Floats
from harf.recognition.signs.landmarks import shape_features
from harf.recognition.signs.numerals import SHAPE_OF_NUMERAL
from harf_training.hands.augmentation import augment_poses, rotate
from harf_training.hands.non_signs import make_non_signs
from harf_training.numerals.examples import NO_NUMBER, Examples

_CLASS_OF_TARGET = np.append(SHAPE_OF_NUMERAL, SHAPE_OF_NUMERAL.max() + 1)
_TWO, _EIGHT = 1, 7
_WIDTHS = (96, 48)
_HANDS_A_ROUND = 50_000
_MADE_UP = 5000


class _Part(NamedTuple):
    poses: Floats
    target: int
    share: float
    """Of each round, roughly."""


def fit_layers(examples: Examples, *, rounds: int = 8, seed: int = 0) -> list[Floats]:
    """As `NumeralClassifier` takes them. Each round varies the hands afresh."""
    generator = np.random.default_rng(seed)
    parts = _parts(examples, generator)
    counts = [round(part.share * _HANDS_A_ROUND) for part in parts]
    classes = np.repeat([_CLASS_OF_TARGET[part.target] for part in parts], counts)
    network = MLPClassifier(_WIDTHS, alpha=0.02, batch_size=256, learning_rate_init=2e-3, random_state=seed)
    for _ in range(rounds):
        drawn = [generator.choice(part.poses, count) for part, count in zip(parts, counts, strict=True)]
        views = augment_poses(np.concatenate(drawn), generator)
        network.partial_fit(shape_features(views), classes, classes=np.unique(classes))
    return [np.vstack(layer) for layer in zip(network.coefs_, network.intercepts_, strict=True)]


def _parts(examples: Examples, generator: np.random.Generator) -> list[_Part]:
    numerals, digits, letters = examples
    twos = numerals.of(_TWO).repeat(10, axis=0)
    # An 8 is a 2 upside down, and mostly leans.
    eights = rotate(twos, generator.normal((0, 0, np.pi), (0.2, 0.2, 0.4), (len(twos), 3)))
    signs = [_Part(eights, _EIGHT, 0.02)] + [
        _Part(source.of(target), target, share)
        for source, share in ((numerals, 0.05), (digits, 0.025), (letters, 0.025))
        for target in range(NO_NUMBER)
        if target in source.targets
    ]
    made_up = make_non_signs(np.concatenate([part.poses for part in signs]), _MADE_UP, generator)
    others = ((made_up, 0.25), (digits.of(NO_NUMBER), 0.06), (letters.of(NO_NUMBER), 0.13))
    return signs + [_Part(poses, NO_NUMBER, share) for poses, share in others]
