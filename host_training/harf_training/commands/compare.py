"""harf compare TABLE.csv  |  harf compare DIR DIR...  |  harf compare DATA... --arch A B..."""

import argparse
import json
import math
from pathlib import Path
from typing import Any

from harf.core.errors import InputError
from harf_training.commands.options import add_training_options, make_plans
from harf_training.data.sources import open_source
from harf_training.evaluation.significance import LEVEL, Comparison
from harf_training.runs import comparison
from harf_training.runs.architectures import ARCHITECTURES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The first model is compared with each of the others."
    parser.add_argument(
        "paths",
        type=Path,
        nargs="+",
        metavar="PATH",
        help="a CSV table of accuracies, two or more reports' folders, or with --arch the DATA to train on",
    )
    parser.add_argument("--arch", choices=ARCHITECTURES, nargs="+", help="train each in 5x2 cross-validation")
    parser.add_argument("--json", action="store_true", help="a line of JSON for each pair")
    add_training_options(parser)


def run(arguments: argparse.Namespace) -> None:
    accuracies, test = _pair_up(arguments)
    first, *others = accuracies
    for second in others:
        result = test(accuracies[first], accuracies[second])
        if arguments.json:
            figures = {name: accuracies[name].tolist() for name in (first, second)}
            print(json.dumps({**_fields(first, second, result), "accuracies": figures}, ensure_ascii=False))
        else:
            print(_sentences(first, second, result))


def _pair_up(arguments: argparse.Namespace) -> comparison.Paired:
    paths = arguments.paths
    if missing := [path for path in paths if not path.exists()]:
        raise InputError(f"There is nothing at {missing[0]}; check the path.")
    if arguments.arch:
        if len(set(arguments.arch)) < 2:
            raise InputError("One architecture has nothing to be compared with; give --arch a second.")
        plans = make_plans(arguments, list(dict.fromkeys(arguments.arch)))
        return comparison.from_training([open_source(path) for path in paths], plans)
    if len(paths) == 1 and paths[0].is_file():
        return comparison.from_table(paths[0])
    return comparison.from_reports(paths)


def _fields(first: str, second: str, result: Comparison) -> dict[str, Any]:
    return {
        "test": result.test,
        result.symbol: result.statistic if math.isfinite(result.statistic) else None,
        "p": result.p,
        "means": {first: result.first_mean, second: result.second_mean},
        "ahead": {1: first, -1: second, 0: None}[result.lead],
        "significant": result.is_significant,
    }


def _sentences(first: str, second: str, result: Comparison) -> str:
    ahead = {1: first, -1: second, 0: "neither"}[result.lead]
    verdict = "significant" if result.is_significant else "not significant"
    return (
        f"{first} (mean {result.first_mean:.4g}) against {second} (mean {result.second_mean:.4g}), "
        f"{result.test}: {result.symbol} = {result.statistic:.3f}, p = {result.p:.3g}. "
        f"Ahead: {ahead}; the difference is {verdict} at {LEVEL:.0%}."
    )
