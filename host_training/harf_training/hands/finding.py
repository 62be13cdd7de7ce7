"""The hands in a source, as the classifier learns from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from harf.alphabets.vocabulary import Vocabulary
from harf.core.arrays import Floats, Image
from harf.core.hand import Hand
from harf.core.progress import progress_bar
from harf.recognition.signs.landmarks import INPUT_SIZE, hand_input, normalise, table_input
from harf_training.data.examples import Examples
from harf_training.data.sources import Source

MOST_PICTURES_A_SIGN = 400
"""Large sets are bursts of near copies; more of them adds time and no accuracy."""


@dataclass(frozen=True, eq=False)
class Hands:
    poses: Floats
    """N x 21 x 3 right hands from pictures, or N x 21 x 2 of either hand from a table; normalised."""
    inputs: Floats
    """What the device would give the classifier."""
    targets: Floats
    missed: Floats
    """The targets of pictures in which no hand was found."""

    @property
    def has_depth(self) -> bool:
        return self.poses.shape[2] == 3


def find_hands(source: Source, vocabulary: Vocabulary, find: Callable[[Image], Hand | None]) -> Hands:
    targets = source.targets(vocabulary)
    if source.points is not None:
        return Hands(normalise(source.points), table_input(source.points), targets, targets[:0])
    rows = progress_bar(range(len(source)), f"finding hands in {source.name}")
    # The landmark network errs differently on left and right hands; the classifier should know both.
    pictures = (cv2.flip(source.picture(row), 1) if row % 2 else source.picture(row) for row in rows)
    return gather([find(pixels) for pixels in pictures], targets)


def gather(hands: Sequence[Hand | None], targets: Floats) -> Hands:
    found = np.array([hand is not None for hand in hands], bool)
    poses = np.array([hand.right_pose for hand in hands if hand], np.float32).reshape(-1, 21, 3)
    inputs = np.array([hand_input(hand) for hand in hands if hand], np.float32).reshape(-1, INPUT_SIZE)
    return Hands(normalise(poses), inputs, targets[found], targets[~found])


def thin_out(source: Source, most: int = MOST_PICTURES_A_SIGN) -> Source:
    """Evenly spread pictures of each sign. Tables cost nothing to read and stay whole."""
    if source.points is not None or not len(source):
        return source
    labels = np.array(source.labels)
    by_sign = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    kept = [rows[np.linspace(0, len(rows) - 1, min(len(rows), most), dtype=int)] for rows in by_sign]
    return source.select(np.sort(np.concatenate(kept)))


def as_examples(parts: Sequence[Hands]) -> Examples:
    return Examples(
        np.concatenate([part.inputs for part in parts]),
        np.concatenate([part.targets for part in parts]),
        np.concatenate([part.missed for part in parts]),
    )
