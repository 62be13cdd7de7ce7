"""Which examples train, which validate and which test."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from harf.core.arrays import Floats
from harf.core.errors import InputError
from harf_training.data.copies import Survey

SPLITS = ("capture", "random", "source", "none")
TRAINING, VALIDATION, TEST = range(3)


class Shares(NamedTuple):
    validation: float
    test: float


CAPTURE_SHARES = Shares(0.1, 0.1)


class Split(NamedTuple):
    """Each part has one entry a source, which may hold no examples."""

    training: tuple[Survey, ...]
    validation: tuple[Survey, ...]
    test: tuple[Survey, ...]


def split(surveys: Sequence[Survey], method: str, *, shares: Shares, seed: int) -> Split:
    """`shares` is for the random split. Every class of a source that trains keeps an example in training."""
    generator = np.random.default_rng(seed)
    if method == "capture":
        parts = [_cut(survey, survey.bursts, CAPTURE_SHARES) for survey in surveys]
    elif method == "random":
        parts = [_cut(survey, generator.permutation(len(survey.source)), shares) for survey in surveys]
    elif method == "source":
        if len(surveys) < 2:
            raise InputError(
                "--split source tests on the last DATA and trains on the rest; give two or more."
            )
        parts = [_cut(survey, survey.bursts, CAPTURE_SHARES._replace(test=0)) for survey in surveys[:-1]]
        parts.append(np.full(len(surveys[-1].source), TEST))
    else:
        parts = [np.full(len(survey.source), TRAINING) for survey in surveys]
    return _gather(surveys, parts)


def five_by_two(surveys: Sequence[Survey], *, seed: int) -> Iterator[Split]:
    """Five random halvings, each used both ways. A tenth of the training half validates."""
    generator = np.random.default_rng(seed)
    for _ in range(5):
        orders = [generator.permutation(len(survey.source)) for survey in surveys]
        for direction in (1, -1):
            parts = []
            for survey, order in zip(surveys, orders, strict=True):
                is_test = (_cut(survey, order, Shares(0, 0.5)) == TEST) == (direction == 1)
                part = _cut(survey, direction * order, Shares(0.55, 0))
                parts.append(np.where(is_test, TEST, part))
            yield _gather(surveys, parts)


def _cut(survey: Survey, order: Floats, shares: Shares) -> Floats:
    """Cuts each class along `order`. Examples that are equal in it stay together."""
    labels = np.array(survey.source.labels)
    parts = np.zeros(len(labels), int)
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        ranked = np.sort(order[rows])
        start, end = (np.searchsorted(ranked, order[rows], side) for side in ("left", "right"))
        middle = np.where(start == 0, 0, (start + end) / 2 / len(rows))
        parts[rows] = np.digitize(middle, [1 - shares.validation - shares.test, 1 - shares.test])
    return parts


def _gather(surveys: Sequence[Survey], parts: Sequence[Floats]) -> Split:
    def gather(wanted: int) -> tuple[Survey, ...]:
        return tuple(s.select(np.flatnonzero(p == wanted)) for s, p in zip(surveys, parts, strict=True))

    return Split(gather(TRAINING), gather(VALIDATION), gather(TEST))
