import numpy as np
import pytest

from harf_training.evaluation.scores import MISREAD, score, score_outputs, wilson_interval


def test_figures_by_sign_of_a_case_worked_by_hand():
    """c is guessed but never signed, and d is signed but never guessed."""
    a, b, c, d, no_sign = range(5)
    pairs = [
        (a, a),
        (a, a),
        (a, b),
        (a, MISREAD),
        (b, b),
        (b, c),
        (d, no_sign),
        (no_sign, no_sign),
        (no_sign, b),
    ]
    scores = score(*np.transpose(pairs), "abcd")
    assert (scores.right, scores.count, scores.confusion[a].tolist()) == (4, 9, [2, 1, 0, 0, 0, 1])
    assert scores.by_sign() == {
        "a": {"count": 4, "precision": 1, "recall": 1 / 2, "f1": 2 / 3},
        "b": {"count": 2, "precision": 1 / 3, "recall": 1 / 2, "f1": 2 / 5},
        "d": {"count": 1, "precision": 0, "recall": 0, "f1": 0},
        "": {"count": 2, "precision": 1 / 2, "recall": 1 / 2, "f1": 1 / 2},
    }


@pytest.mark.parametrize(
    ("right", "count", "interval"), [(0, 5, (0, 0.4345)), (26, 29, (0.7361, 0.9642)), (29, 29, (0.8830, 1))]
)
def test_the_interval_is_wilsons_at_95_percent(right, count, interval):
    assert wilson_interval(right, count) == pytest.approx(interval, abs=1e-4)


def test_an_unsure_best_guess_counts_and_no_hand_is_right_only_for_no_sign():
    unsure, sure, no_sign = [0.2, 0.1], [0.9, 0.1], 2
    scores = score_outputs(
        np.array([unsure, unsure, sure]), np.array([0, no_sign, no_sign]), [1, no_sign], "ab"
    )
    assert scores.confusion.tolist() == [[1, 0, 0, 0], [0, 0, 1, 0], [1, 0, 2, 0]]
