"""Whether a converted classifier still says what its float original says."""

from typing import NamedTuple

import numpy as np

from harf.core.arrays import Floats
from harf.core.progress import progress_bar
from harf.models.runtime import Network
from harf_training.data.examples import Rows, each_row

MAX_DISTANCE = 0.04
MAX_OVERTURNED = 0.01
_TIE = 0.15
"""Signs whose probabilities are this close may swap places without counting as overturned."""


class Parity(NamedTuple):
    distance: float
    """The mean share of probability that has moved to another sign."""
    overturned: float
    """The share of inputs whose best guess is now a clearly worse one."""
    agreement: float
    """The share of inputs with the same best guess."""

    @property
    def is_close(self) -> bool:
        return self.distance <= MAX_DISTANCE and self.overturned <= MAX_OVERTURNED

    def __str__(self) -> str:
        return f"{self.agreement:.1%} of best guesses agree, and {self.distance:.1%} of probability moved"


def run_all(network: Network, inputs: Rows) -> Floats:
    rows = progress_bar(each_row(inputs), "checking", total=len(inputs))
    return np.array([network.run(row)["probabilities"] for row in rows])


def measure(original: Floats, converted: Floats) -> Parity:
    """Both are inputs by signs."""
    guesses = converted.argmax(axis=1)
    shortfall = original.max(axis=1) - original[np.arange(len(guesses)), guesses]
    return Parity(
        distance=float(np.abs(original - converted).sum(axis=1).mean() / 2),
        overturned=float(np.mean(shortfall > _TIE)),
        agreement=float(np.mean(guesses == original.argmax(axis=1))),
    )
