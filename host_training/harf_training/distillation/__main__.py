"""Trains Harf's hand networks. `make hand-network` runs these steps; docs/hand-networks.md explains them."""

import argparse
import logging
import math
import os
import sys
from pathlib import Path

from harf.core.errors import HarfError, InputError


def _label(arguments: argparse.Namespace) -> None:
    from harf_training.distillation.labelling import make_pack

    make_pack(arguments.data, arguments.out)


def _start(arguments: argparse.Namespace) -> None:
    from harf_training.distillation.pack import Pack
    from harf_training.distillation.shapes import SHAPES, untrained

    if arguments.shape not in SHAPES:
        raise InputError(f"There is no shape {arguments.shape}; choose from {', '.join(SHAPES)}.")
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    untrained(arguments.shape, Pack(arguments.pack)).save(arguments.out)


def _train(arguments: argparse.Namespace) -> None:
    from harf_training.distillation.fitting import Course, train
    from harf_training.distillation.replay import load_replay

    starts = {path.stem: load_replay(path) for path in arguments.students}
    course = Course(
        steps=arguments.steps,
        batch_size=arguments.batch,
        peak_rate=arguments.rate,
        workers=arguments.workers,
        seconds=60 * arguments.minutes,
    )
    train(starts, arguments.pack, course, arguments.out)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m harf_training.distillation", description=__doc__)
    steps = parser.add_subparsers(required=True)
    label = steps.add_parser("label", help="label the training pictures with the teacher, into one pack")
    label.add_argument("data", type=Path, help="HARF_DATA")
    start = steps.add_parser("start", help="cut an untrained student from Google's lite network")
    start.add_argument("pack", type=Path)
    start.add_argument("shape")
    train = steps.add_parser("train", help="train students side by side; repeat it to resume")
    train.add_argument("pack", type=Path)
    train.add_argument("students", type=Path, nargs="+", help="new ones, or trained ones to continue from")
    train.add_argument("--steps", type=int, default=30_000)
    train.add_argument("--minutes", type=float, default=math.inf, help="hurry the schedule to end in time")
    train.add_argument("--batch", type=int, default=32)
    train.add_argument("--rate", type=float, default=5e-3)
    train.add_argument("--workers", type=int, default=max((os.cpu_count() or 1) - 2, 1))
    for step, run in ((label, _label), (start, _start), (train, _train)):
        step.add_argument("--out", type=Path, required=True)
        step.set_defaults(run=run)
    return parser


def main() -> None:
    arguments = _parser().parse_args()
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")  # twice as fast on a CPU, and off on most by default
    logging.basicConfig(format="%(message)s")
    logging.getLogger("harf_training").setLevel(logging.INFO)
    try:
        arguments.run(arguments)
    except (HarfError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
