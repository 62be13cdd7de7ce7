"""Options that the host commands share."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path

from harf.alphabets.vocabulary import load_vocabulary, shipped_vocabularies
from harf.core.errors import InputError
from harf_training.data.labels import CLASS_NAMES
from harf_training.runs.architectures import ARCHITECTURES
from harf_training.runs.training import Plan
from harf_training.signs.job import OBJECTIVES, OPTIMISERS, RESAMPLERS, Settings

DATA_HELP = "a zip or folder of class folders, a folder with labels.csv, or a CSV table of landmarks"


def add_class_names(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--class-names",
        choices=(*CLASS_NAMES, "vocabulary"),
        help="whose Latin class names the labels are; needed only where that is ambiguous",
    )


def add_training_options(parser: argparse.ArgumentParser) -> None:
    shipped = ", ".join(shipped_vocabularies())
    parser.add_argument("--vocabulary", help=f"{shipped} or a JSON file (default: by the labels)")
    add_class_names(parser)
    parser.add_argument("--seed", type=whole_number(0), help="for the split and the training (default: 0)")
    parser.add_argument(
        "--epochs", type=whole_number(1), help="default: by the architecture and the amount of data"
    )
    parser.add_argument("--resample", choices=RESAMPLERS, help="even out the training part's classes")
    parser.add_argument(
        "--input", choices=("crop", "frame"), help="what a picture model sees (default: crop)"
    )
    parser.add_argument(
        "--glove", type=Path, metavar="PHOTO", help="the open gloved hand, to set the colours"
    )
    search = parser.add_argument_group("hybrid's search for the weights of its heads")
    search.add_argument("--objective", choices=OBJECTIVES, help=f"default: {Settings.objective}")
    search.add_argument("--optimisers", choices=OPTIMISERS, nargs="+", help="default: all")
    search.add_argument("--runs", type=whole_number(1), help=f"of each optimiser (default: {Settings.runs})")
    search.add_argument(
        "--evaluations", type=whole_number(50), help=f"in each run (default: {Settings.evaluations})"
    )


def make_plans(arguments: argparse.Namespace, architectures: Sequence[str]) -> list[Plan]:
    """An option that none of the architectures heeds is refused, not passed over."""
    given = {f.name: value for f in fields(Settings) if (value := getattr(arguments, f.name)) is not None}
    heeded = {"seed"}.union(*(ARCHITECTURES[name].settings for name in architectures))
    if idle := [name for name in given if name not in heeded and given[name] != getattr(Settings, name)]:
        raise InputError(f"--{idle[0]} does not apply to {' or '.join(architectures)}; leave it out.")
    if "optimisers" in given:
        given["optimisers"] = tuple(dict.fromkeys(given["optimisers"]))
    vocabulary = load_vocabulary(arguments.vocabulary) if arguments.vocabulary else None
    return [
        Plan(
            architecture=name,
            settings=Settings(
                **{k: v for k, v in given.items() if k in ("seed", *ARCHITECTURES[name].settings)}
            ),
            vocabulary=vocabulary,
            class_names=arguments.class_names,
        )
        for name in architectures
    ]


def whole_number(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) < 2**31:
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {2**31 - 1}")
        return int(text)

    return number
