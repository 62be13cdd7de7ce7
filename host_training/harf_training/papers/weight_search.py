"""The search for each head's weight on each class, by the six optimisers of Mahmoud and others (2024)."""

import contextlib
from collections.abc import Callable
from typing import Any, NamedTuple

import mealpy
import numpy as np

from harf.core.arrays import Floats
from harf.core.progress import progress_bar
from harf_training.signs.job import Settings

BOUNDS = (0.2, 2.0)
POPULATION = 10
_CURVE_POINTS = 50
_OPTIMISERS = {
    "genetic": mealpy.GA.BaseGA,
    "swarm": mealpy.PSO.OriginalPSO,
    "evolution": mealpy.DE.OriginalDE,
    "sine-cosine": mealpy.SCA.OriginalSCA,
    "firefly": mealpy.FFA.OriginalFFA,
    "hawks": mealpy.HHO.OriginalHHO,
}

Objective = Callable[[Floats], float]


class Run(NamedTuple):
    weights: Floats
    """Heads by classes."""
    values: Floats
    """The best value so far, after each evaluation."""


class _BudgetSpentError(Exception):
    """mealpy stops only between iterations, whose cost differs widely from one optimiser to the next."""


def combine(weights: Floats, votes: Floats) -> Floats:
    """`votes` is examples by heads by classes."""
    return np.einsum("hc,nhc->nc", weights.astype(np.float32), votes)


def error_rate(votes: Floats, targets: Floats) -> Objective:
    # Most examples are right under any weights within the bounds, and need not be scored again.
    totals, rows = votes.sum(axis=1), np.arange(len(targets))
    support = totals[rows, targets]
    totals[rows, targets] = 0
    contested = BOUNDS[0] * support <= BOUNDS[1] * totals.max(axis=1)
    votes, truths = votes[contested], targets[contested]
    return lambda weights: np.count_nonzero(combine(weights, votes).argmax(axis=1) != truths) / len(targets)


def mean_absolute_error(votes: Floats, targets: Floats) -> Objective:
    rows = np.arange(len(targets))

    def objective(weights: Floats) -> float:
        odds = np.exp(combine(weights, votes))
        # Against a one-hot target the errors of a softmax add up to twice what the true class lacks.
        return float(2 * (1 - odds[rows, targets] / odds.sum(axis=1)).mean() / odds.shape[1])

    return objective


def search(votes: Floats, targets: Floats, settings: Settings) -> tuple[Floats, dict[str, Any]]:
    """The best weights that any run found, and what the report shows of all runs."""
    objective = {"error": error_rate, "mae": mean_absolute_error}[settings.objective](votes, targets)
    runs: dict[str, list[Run]] = {name: [] for name in settings.optimisers}
    tasks = [(name, settings.seed + number) for name in runs for number in range(settings.runs)]
    for name, seed in progress_bar(tasks, "searching for weights"):
        runs[name].append(run_once(name, objective, votes.shape[1:], settings.evaluations, seed))
    winner, best = min(
        ((name, run) for name in runs for run in runs[name]), key=lambda pair: pair[1].values[-1]
    )
    points = np.linspace(0, settings.evaluations - 1, _CURVE_POINTS + 1).astype(int)[1:]
    results = {
        name: {
            "runs": [float(run.values[-1]) for run in its_runs],
            "convergence": np.mean([run.values[points] for run in its_runs], axis=0).tolist(),
        }
        for name, its_runs in runs.items()
    }
    facts = {"objective": settings.objective, "bounds": BOUNDS, "evaluations": settings.evaluations}
    return best.weights, {**facts, "winner": winner, "optimisers": results, "weights": best.weights.tolist()}


def run_once(
    optimiser: str, objective: Objective, shape: tuple[int, ...], evaluations: int, seed: int
) -> Run:
    values: list[float] = []
    best = np.ones(shape)

    def counted(flat: Floats) -> float:
        nonlocal best
        if len(values) == evaluations:
            raise _BudgetSpentError
        value = objective(flat.reshape(shape))
        if not values or value < values[-1]:
            best = flat.reshape(shape).copy()
        values.append(min([value, *values[-1:]]))
        return value

    bounds = mealpy.FloatVar(lb=np.full(best.size, BOUNDS[0]), ub=np.full(best.size, BOUNDS[1]))
    problem = {"obj_func": counted, "bounds": bounds, "minmax": "min", "log_to": None}
    solver = _OPTIMISERS[optimiser](epoch=min(-(-evaluations // POPULATION), 100_000), pop_size=POPULATION)
    # mealpy divides by the population's diversity for its own records, and that can be zero.
    with contextlib.suppress(_BudgetSpentError), np.errstate(invalid="ignore"):
        solver.solve(problem, seed=seed)
    return Run(best, np.pad(values, (0, evaluations - len(values)), mode="edge"))
