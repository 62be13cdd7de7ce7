"""harf train DATA... --out DIR"""

import argparse
from dataclasses import replace
from pathlib import Path

from harf.models.bundle import open_bundle
from harf_training.commands.options import DATA_HELP, add_training_options, make_plans
from harf_training.data.sources import open_source
from harf_training.data.splits import SPLITS
from harf_training.runs.architectures import ARCHITECTURES, DEFAULT_ARCHITECTURE
from harf_training.runs.training import train


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, nargs="+", metavar="DATA", help=DATA_HELP)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="an interrupted run resumes here"
    )
    parser.add_argument(
        "--arch", choices=ARCHITECTURES, default=DEFAULT_ARCHITECTURE, help="default: %(default)s"
    )
    parser.add_argument(
        "--split",
        choices=SPLITS,
        default=SPLITS[0],
        help="test on the end of each class (default), on a random share, on the last DATA, or on nothing",
    )
    parser.add_argument("--credit", action="append", default=[], help="a line of credit for the bundle")
    parser.add_argument(
        "--hands", type=Path, metavar="BUNDLE", help="use its hand networks, not the default's"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace the model that is in DIR")
    add_training_options(parser)


def run(arguments: argparse.Namespace) -> None:
    (plan,) = make_plans(arguments, [arguments.arch])
    plan = replace(plan, split=arguments.split, credits=tuple(arguments.credit))
    sources = [open_source(path) for path in arguments.data]
    hands = open_bundle(arguments.hands) if arguments.hands else None
    scores = train(sources, plan, arguments.out, overwrite=arguments.overwrite, hands=hands)
    print(f"Test part: {scores}" if scores else "No examples were held out, so there is no test figure.")
    print(f"Report: {arguments.out / 'report.md'}")
