"""`harf bench`: latency on this machine, by stage."""

import argparse
import itertools
import json
import sys
from pathlib import Path
from typing import Any

from harf.cameras.sources import SOURCE_HELP
from harf.commands.bench.plot import check_plot, write_plot
from harf.commands.bench.report import table
from harf.commands.bench.saved import read_saved
from harf.commands.bench.trial import Result, Trial, run_apart
from harf.core.errors import HarfError, InputError
from harf.models.bundle import DEFAULT_BUNDLE
from harf.models.runtime import BACKENDS

MAX_SECONDS = 3600
MAX_THREADS = 64


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Give several models, back ends or thread counts to compare every combination."
    parser.add_argument("--source", help=f"{SOURCE_HELP}; default: the drawn hand, with no frame skipped")
    several: dict[str, Any] = {"nargs": "+", "action": "extend"}
    parser.add_argument("--model", type=Path, help=".harf bundles, such as int8 and float", **several)
    parser.add_argument("--backend", choices=("auto", *BACKENDS), help="inference runtimes", **several)
    parser.add_argument("--threads", type=int, metavar="N", help="default 1", **several)
    parser.add_argument("--seconds", type=float, default=10.0, help="to measure each run for; default 10")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each run")
    parser.add_argument("--compare", type=Path, nargs="+", metavar="FILE", help="show runs saved with --json")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="also draw the runs (.png, .svg or .pdf)")


def run(arguments: argparse.Namespace) -> int:
    if arguments.plot:
        check_plot(arguments.plot)
    runs = [saved for path in arguments.compare or () for saved in read_saved(path)]
    trials = _trials(arguments)
    measured = _measure(trials)
    runs += measured
    if runs:
        print(
            "\n".join(json.dumps(run, ensure_ascii=False) for run in runs) if arguments.json else table(runs)
        )
        if arguments.plot:
            write_plot(arguments.plot, runs)
    return 0 if len(measured) == len(trials) else 1


def _trials(arguments: argparse.Namespace) -> list[Trial]:
    """Saved runs are only shown, unless something to measure is named beside them."""
    models, backends, threads = arguments.model, arguments.backend, arguments.threads
    if arguments.compare and not (arguments.source or models or backends or threads):
        return []
    if not 0 < arguments.seconds <= MAX_SECONDS:
        raise InputError(
            f"--seconds cannot be {arguments.seconds:g}; give a number above 0, up to {MAX_SECONDS}."
        )
    if not all(1 <= count <= MAX_THREADS for count in threads or ()):
        raise InputError(f"--threads is out of range; give numbers from 1 to {MAX_THREADS}.")
    choices = itertools.product(models or [DEFAULT_BUNDLE], backends or ["auto"], threads or [1])
    return [
        Trial(arguments.source, str(model), backend, count, arguments.seconds)
        for model, backend, count in choices
    ]


def _measure(trials: list[Trial]) -> list[Result]:
    """A back end that this machine lacks is reported, and the other runs are still made."""
    results, errors = [], []
    for trial in trials:
        try:
            results.append(run_apart(trial))
        except HarfError as error:
            if str(error) not in errors:
                print(f"harf: {error}", file=sys.stderr)
            errors.append(str(error))
    return results
