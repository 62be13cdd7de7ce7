"""Accuracy, and precision, recall and F1 for each sign.

scikit-learn and scipy are imported where they are used: they are slow to load, and `harf collect`, which
shares its options with training, runs without them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from harf.core.arrays import Floats
from harf.recognition.reader.hold import LEAST_CONFIDENCE

NO_SIGN_NAME = "no sign"
MISREAD = -1
"""The guess for an example that was read as something other than one sign or none."""


@dataclass(frozen=True, eq=False)
class Scores:
    signs: tuple[str, ...]
    confusion: Floats
    """Truths by guesses. The last row is "no sign"; the last two columns are "no sign" and other text."""

    @property
    def count(self) -> int:
        return int(self.confusion.sum())

    @property
    def right(self) -> int:
        return int(self.confusion.trace())

    @property
    def accuracy(self) -> float:
        return self.right / self.count

    def by_sign(self) -> dict[str, dict[str, float]]:
        """Of the signs that occur among the truths."""
        from sklearn.metrics import precision_recall_fscore_support

        # Each cell of the matrix is one example, weighted by its count.
        targets, guesses = np.nonzero(self.confusion)
        places, names = np.unique(targets), (*self.signs, "")
        figures = precision_recall_fscore_support(
            targets, guesses, labels=places, sample_weight=self.confusion[targets, guesses], zero_division=0
        )
        return {
            names[place]: {"count": int(count), "precision": precision, "recall": recall, "f1": f1}
            for place, (precision, recall, f1, count) in zip(
                places, np.transpose(figures).tolist(), strict=True
            )
        }

    def to_json(self) -> dict[str, Any]:
        return {
            "count": self.count,
            "right": self.right,
            "accuracy": self.accuracy,
            "interval": wilson_interval(self.right, self.count),
            "signs": self.by_sign(),
            "confusion": {"signs": self.signs, "counts": self.confusion.tolist()},
        }

    def __str__(self) -> str:
        low, high = wilson_interval(self.right, self.count)
        interval = f"95% interval {low:.1%} to {high:.1%}"
        return f"{self.accuracy:.2%} right: {self.right:,} of {self.count:,} ({interval})"


def score(targets: Floats, guesses: Floats, signs: Sequence[str]) -> Scores:
    """Both are places among `signs`, where the place after the last means no sign or no hand."""
    from sklearn.metrics import confusion_matrix

    places = [*range(len(signs) + 1), MISREAD]
    confusion = confusion_matrix(np.asarray(targets, int), np.asarray(guesses, int), labels=places)
    return Scores(tuple(signs), confusion[:-1])  # no truth is a misreading


def best_guesses(probabilities: Floats, targets: Floats) -> Floats:
    """The likeliest sign, however unsure. A "no sign" example is right unless a sign would be written."""
    no_sign = probabilities.shape[1]
    is_declined = (targets == no_sign) & (probabilities.max(axis=1) < LEAST_CONFIDENCE)
    return np.where(is_declined, no_sign, probabilities.argmax(axis=1))


def score_outputs(probabilities: Floats, targets: Floats, missed: Floats, signs: Sequence[str]) -> Scores:
    """`missed` holds the targets of further examples in which no hand was found."""
    guesses = np.append(best_guesses(probabilities, targets), np.full(len(missed), len(signs)))
    return score(np.append(targets, missed), guesses, signs)


def wilson_interval(right: int, count: int) -> tuple[float, float]:
    """The 95% confidence interval of an accuracy, if the examples are independent."""
    from scipy.stats import binomtest

    low, high = binomtest(right, count).proportion_ci(method="wilson")
    return float(low), float(high)
