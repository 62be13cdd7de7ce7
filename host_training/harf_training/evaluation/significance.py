"""Whether one model is better than another, and which."""

from typing import NamedTuple

import numpy as np
import scipy  # which loads `stats` at its first use, and so keeps --help quick

from harf.core.arrays import Floats

LEVEL = 0.05
_DECIMALS = 10  # 98.35 - 96.89 and 97.35 - 95.89 must tie, though as floats they differ


class Comparison(NamedTuple):
    test: str
    symbol: str
    statistic: float
    p: float
    first_mean: float
    second_mean: float
    lead: int
    """1 where the first model is ahead, -1 where the second is, 0 for neither."""

    @property
    def is_significant(self) -> bool:
        return bool(self.p < LEVEL)


def combined_f_test(first: Floats, second: Floats) -> Comparison:
    """Alpaydin's test, on each model's accuracy in 5 rounds by 2 folds."""
    differences = np.round(first - second, _DECIMALS)
    squares, variances = (differences**2).sum(), 2 * differences.var(axis=1).sum()
    statistic = squares / (2 * variances) if variances else np.inf if squares else 0.0
    p, lead = scipy.stats.f.sf(statistic, 10, 5), np.sign(differences.sum().round(_DECIMALS))
    return Comparison("combined 5x2cv F test", "F", statistic, p, first.mean(), second.mean(), int(lead))


def wilcoxon_test(first: Floats, second: Floats) -> Comparison:
    """On each model's accuracy by class: two-sided, by the normal approximation, without the ties."""
    differences = np.round(first - second, _DECIMALS)
    differences = differences[differences != 0]
    statistic, p = 0.0, 1.0
    if len(differences):
        result = scipy.stats.wilcoxon(differences, method="approx")
        statistic, p = result.zstatistic, result.pvalue
    # The test weighs ranks, so its direction is theirs, whatever the means say.
    lead = np.sign(scipy.stats.rankdata(np.abs(differences)) @ np.sign(differences))
    return Comparison("Wilcoxon signed-rank test", "Z", statistic, p, first.mean(), second.mean(), int(lead))
