"""Results as a bar chart: a group of bars for each stage, a bar for each run."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from harf.commands.bench.report import STAGES, label
from harf.commands.bench.trial import Result
from harf.core.errors import InputError

SUFFIXES = (".png", ".svg", ".pdf")


def check_plot(path: Path) -> None:
    """Fails now for what would fail after the measuring."""
    if path.suffix.lower() not in SUFFIXES or not path.parent.is_dir():
        raise InputError(
            f"A plot cannot be saved as {path}; name a {', '.join(SUFFIXES)} file in a folder that exists."
        )
    if find_spec("matplotlib") is None:
        raise InputError(
            "--plot needs matplotlib; install Harf's [plot] extra, or save with --json and plot elsewhere."
        )


def write_plot(path: Path, runs: Sequence[Result]) -> None:
    from matplotlib.figure import Figure

    stages = [stage for stage in STAGES if any(stage in run["stages"] for run in runs)]
    figure = Figure(figsize=(8, 2 + len(stages) * (0.2 + 0.2 * len(runs))), layout="constrained")
    axes, thickness = figure.subplots(), 0.8 / len(runs)
    for number, run in enumerate(runs):
        ran = [(row, run["stages"][stage]) for row, stage in enumerate(stages) if stage in run["stages"]]
        rows = [row - 0.4 + (number + 0.5) * thickness for row, _ in ran]
        p50, p95, p99 = ([times[key] for _, times in ran] for key in ("p50_ms", "p95_ms", "p99_ms"))
        name = f"{number + 1}: {label(run, runs)}".replace("$", r"\$")
        axes.barh(rows, p50, thickness, label=name)
        axes.hlines(rows, p50, p99, color="black", linewidth=0.8)
        axes.plot(p95, rows, "k|")
    axes.set_yticks(range(len(stages)), stages)
    axes.invert_yaxis()
    axes.set_xlabel("milliseconds: bar p50, tick p95, line to p99")
    boards = "; ".join(dict.fromkeys(run["board"] for run in runs))
    axes.set_title(boards + (" (drawn hand, synthetic)" if any(run["synthetic"] for run in runs) else ""))
    figure.legend(loc="outside lower center")
    figure.savefig(path, dpi=120)
