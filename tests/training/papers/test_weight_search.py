import numpy as np
import pytest
from scipy.special import softmax

from harf_training.papers.weight_search import BOUNDS, combine, error_rate, mean_absolute_error, run_once
from harf_training.signs.job import OPTIMISERS


@pytest.fixture(scope="module")
def ballots():
    """One good head and four that guess on half of the examples."""
    generator = np.random.default_rng(0)
    targets = generator.integers(0, 3, 300)
    guesses = np.tile(targets[:, None], 5)
    guesses[:150, 1:] = generator.integers(0, 3, (150, 4))
    return softmax(generator.normal(8 * np.eye(3)[guesses]), axis=2).astype(np.float32), targets


def test_the_shortcuts_equal_the_definitions(ballots):
    votes, targets = ballots
    for weights in np.random.default_rng(1).choice(BOUNDS, (50, 5, 3)):
        outputs = softmax(combine(weights, votes), axis=1)
        assert error_rate(*ballots)(weights) == np.mean(outputs.argmax(axis=1) != targets)
        wanted = np.abs(outputs - np.eye(3)[targets]).mean()
        assert mean_absolute_error(*ballots)(weights) == pytest.approx(wanted, rel=1e-4)


@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_each_optimiser_beats_equal_weights_within_the_same_budget(ballots, optimiser):
    objective, tried = error_rate(*ballots), []

    def watched(weights):
        tried.append(weights)
        return objective(weights)

    run = run_once(optimiser, watched, (5, 3), 300, seed=0)
    assert len(tried) == 300 and BOUNDS[0] <= run.weights.min() <= run.weights.max() <= BOUNDS[1]
    assert objective(run.weights) == run.values[-1] < 0.8 * objective(np.ones((5, 3)))
    np.testing.assert_array_equal(run.weights, run_once(optimiser, objective, (5, 3), 300, seed=0).weights)
