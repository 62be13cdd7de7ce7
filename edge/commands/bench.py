"""`harf bench`: latency on this machine, by stage."""

import argparse
import itertools
import json
import sys
from pathlib import Path
from typing import Any

from edge.bench.plot import check_plot, write_plot
from edge.bench.report import read_saved, table
from edge.bench.trial import Result, Trial, run_apart
from edge.bundle import DEFAULT_BUNDLE
from edge.cameras.sources import SOURCE_HELP
from edge.errors import HarfError, InputError
from edge.runtimes import BACKENDS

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


def run(args: argparse.Namespace) -> int:
    if args.plot:
        check_plot(args.plot)
    runs = [saved for path in args.compare or () for saved in read_saved(path)]
    trials = _trials(args)
    measured = _measure(trials)
    runs += measured
    if runs:
        print("\n".join(json.dumps(run, ensure_ascii=False) for run in runs) if args.json else table(runs))
        if args.plot:
            write_plot(args.plot, runs)
    return 0 if len(measured) == len(trials) else 1


def _trials(args: argparse.Namespace) -> list[Trial]:
    """Saved runs are only shown, unless something to measure is named beside them."""
    if args.compare and not (args.source or args.model or args.backend or args.threads):
        return []
    if not 0 < args.seconds <= MAX_SECONDS:
        raise InputError(f"--seconds cannot be {args.seconds:g}; give a number above 0, up to {MAX_SECONDS}.")
    if not all(1 <= count <= MAX_THREADS for count in args.threads or ()):
        raise InputError(f"--threads is out of range; give numbers from 1 to {MAX_THREADS}.")
    choices = itertools.product(args.model or [DEFAULT_BUNDLE], args.backend or ["auto"], args.threads or [1])
    return [
        Trial(args.source, str(model), backend, threads, args.seconds) for model, backend, threads in choices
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
