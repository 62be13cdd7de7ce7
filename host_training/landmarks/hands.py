"""The hands in a source, as the classifier learns from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from tqdm import tqdm

from edge.arrays import Floats, Image
from edge.classifying.landmarks import normalise, shape_features
from edge.tracking.hand import Hand
from edge.vocabulary import Vocabulary
from host_training.data.sources import Source
from host_training.examples import Examples

MOST_PICTURES_A_SIGN = 400
"""Large sets are bursts of near copies; more of them adds time and no accuracy."""


@dataclass(frozen=True, eq=False)
class Hands:
    poses: Floats
    """N x 21 x 3 right hands from pictures, or N x 21 x 2 of either hand from a table; normalised."""
    targets: Floats
    missed: Floats
    """The targets of pictures in which no hand was found."""

    @property
    def has_depth(self) -> bool:
        return self.poses.shape[2] == 3


def find_hands(source: Source, vocabulary: Vocabulary, find: Callable[[Image], Hand | None]) -> Hands:
    targets = source.targets(vocabulary)
    if source.points is not None:
        return Hands(normalise(source.points), targets, targets[:0])
    poses, found = [], np.zeros(len(source), bool)
    for row in tqdm(
        range(len(source)), f"finding hands in {source.name}", delay=2, leave=False, disable=None
    ):
        # The landmark network errs differently on left and right hands; the classifier should know both.
        pixels = source.picture(row)
        if hand := find(cv2.flip(pixels, 1) if row % 2 else pixels):
            poses.append(hand.right_pose)
            found[row] = True
    return Hands(normalise(np.array(poses, np.float32).reshape(-1, 21, 3)), targets[found], targets[~found])


def thin_out(source: Source) -> Source:
    """Evenly spread pictures of each sign. Tables cost nothing to read and stay whole."""
    if source.points is not None or not len(source):
        return source
    labels = np.array(source.labels)
    by_sign = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    kept = [
        rows[np.linspace(0, len(rows) - 1, min(len(rows), MOST_PICTURES_A_SIGN), dtype=int)]
        for rows in by_sign
    ]
    return source.select(np.sort(np.concatenate(kept)))


def as_examples(parts: Sequence[Hands]) -> Examples:
    return Examples(
        np.concatenate([shape_features(part.poses[..., :2]) for part in parts]),
        np.concatenate([part.targets for part in parts]),
        np.concatenate([part.missed for part in parts]),
    )
