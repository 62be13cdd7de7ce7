"""The pictures of a report."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from harf_training.evaluation.scores import NO_SIGN_NAME, Scores

_MAX_NUMBERED_SIGNS = 48


def plot_confusion(scores: Scores, path: Path) -> None:
    """Shaded by share of each true sign, so that small classes show as clearly as large ones."""
    names = np.array([*scores.signs, NO_SIGN_NAME, "other"])
    rows = np.flatnonzero(scores.confusion.sum(axis=1))
    columns = np.union1d(rows, np.flatnonzero(scores.confusion.sum(axis=0)))
    counts = scores.confusion[np.ix_(rows, columns)]
    shares = counts / counts.sum(axis=1, keepdims=True)
    inches = min(3 + 0.28 * len(columns), 30)
    figure = Figure((inches, inches), layout="constrained")
    axes = figure.subplots()
    axes.imshow(shares**0.5, cmap="Blues", vmin=0, vmax=1)
    axes.set_xticks(range(len(columns)), names[columns], parse_math=False)
    axes.set_yticks(range(len(rows)), names[rows], parse_math=False)
    for label in axes.get_xticklabels():
        label.set_rotation(90 if len(label.get_text()) > 2 else 0)
    if len(columns) <= _MAX_NUMBERED_SIGNS:
        for row, column in np.argwhere(counts).tolist():
            colour = "white" if shares[row, column] > 0.35 else "black"
            axes.text(column, row, counts[row, column], ha="center", va="center", size=7, color=colour)
    axes.set(xlabel="read as", ylabel="signed", title=f"{scores.right:,} of {scores.count:,} right")
    figure.savefig(path, dpi=110)


def plot_curves(history: Mapping[str, Sequence[float]], path: Path) -> None:
    figure = Figure((10, 4), layout="constrained")
    for axes, measure in zip(figure.subplots(1, 2), ("loss", "accuracy"), strict=True):
        for name, part in ((measure, "training"), (f"val_{measure}", "validation")):
            if name in history:
                axes.plot(range(1, len(history[name]) + 1), history[name], ".-", label=part)
                axes.legend()
        axes.set(xlabel="epoch", ylabel=measure)
        axes.xaxis.get_major_locator().set_params(integer=True)
    figure.savefig(path, dpi=110)


def plot_search(search: Mapping[str, Any], path: Path) -> None:
    """Each optimiser's mean convergence, and the spread of its runs' results."""
    figure = Figure((11, 4), layout="constrained")
    convergence, boxes = figure.subplots(1, 2)
    results = search["optimisers"]
    for name, result in results.items():
        spent = np.linspace(0, search["evaluations"], len(result["convergence"]) + 1)[1:]
        convergence.plot(spent, result["convergence"], label=name)
    measure = f"validation {search['objective']}"
    convergence.set(xlabel="evaluations", ylabel=f"{measure}, mean of runs")
    convergence.legend()
    boxes.boxplot([result["runs"] for result in results.values()], tick_labels=list(results))
    boxes.set(ylabel=f"{measure} of each run")
    figure.savefig(path, dpi=110)
