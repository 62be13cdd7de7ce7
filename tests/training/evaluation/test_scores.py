import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import precision_recall_fscore_support

from harf_training.evaluation.scores import score, score_outputs, wilson_interval


def test_figures_by_sign_equal_scikit_learn():
    targets, guesses = np.random.default_rng(0).integers(0, 4, (2, 200))
    ours = [list(figures.values()) for figures in score(targets, guesses, "abc").by_sign().values()]
    precision, recall, f1, count = precision_recall_fscore_support(targets, guesses)
    np.testing.assert_allclose(ours, np.column_stack([count, precision, recall, f1]))


@pytest.mark.parametrize(("right", "count"), [(0, 5), (26, 29), (29, 29)])
def test_the_interval_equals_scipy(right, count):
    assert wilson_interval(right, count) == pytest.approx(
        binomtest(right, count).proportion_ci(method="wilson")
    )


def test_an_unsure_best_guess_counts_and_no_hand_is_right_only_for_no_sign():
    unsure, sure, no_sign = [0.2, 0.1], [0.9, 0.1], 2
    scores = score_outputs(
        np.array([unsure, unsure, sure]), np.array([0, no_sign, no_sign]), [1, no_sign], "ab"
    )
    assert scores.confusion.tolist() == [[1, 0, 0, 0], [0, 0, 1, 0], [1, 0, 2, 0]]
