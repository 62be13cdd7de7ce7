"""Compares bundles' hand networks on the tune signers. docs/hand-networks.md gives the method.

make networks ARGS="old.harf new.harf"
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

import cv2

from benchmarks import real_data
from benchmarks.footage import noisy
from benchmarks.networks import frames, measures, pairs, signers
from benchmarks.networks.edits import EDITS
from harf.core.frame import Frame
from harf.models.bundle import DEFAULT_BUNDLE, open_bundle
from harf.models.runtime import open_runtime
from harf.recognition.model import Model, load_model
from harf_training.distillation.pack import Scene
from harf_training.distillation.teacher import Teacher

_PARTS = ("signers", "frames", "rooms", "pairs")
Measure = Callable[..., Counter[str]]


def _totals(
    measure: Measure, models: Mapping[str, Model], samples: Sequence[frames.Sample]
) -> Iterator[tuple[str, str, Counter[str]]]:
    for title, (edit, noise) in EDITS.items():
        totals: dict[str, Counter[str]] = {name: Counter() for name in models}
        edited = (Frame(edit(sample), 0) for sample in samples)
        for number, frame in enumerate(noisy(edited, noise) if noise else edited):
            for name, model in models.items():
                totals[name].update(measure(model, frame.pixels, samples[number], Random(number)))
        yield from ((title, name, counts) for name, counts in totals.items())


def _print(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n| {' | '.join(heading)} |\n{'|---' * len(heading)}|")
    for row in rows:
        print(
            f"| {' | '.join(f'{cell:.1f}' if isinstance(cell, float) else str(cell) for cell in row)} |",
            flush=True,
        )


def print_reading(models: Mapping[str, Model], samples: Sequence[frames.Sample]) -> None:
    rows = (
        (
            title,
            name,
            *(n[key] for key in ("right", "wrong", "lost", "best", "side")),
            *(float(n[key] / max(n["held"], 1)) for key in ("shift", "jitter")),
        )
        for title, name, n in _totals(measures.read, models, samples)
    )
    _print(
        (
            f"{len(samples)} frames",
            "Bundle",
            "Right",
            "Wrong",
            "Lost",
            "Best guess right",
            "Same handedness",
            "Shift, px",
            "Jitter, px",
        ),
        rows,
    )


def print_search(models: Mapping[str, Model], samples: Sequence[frames.Sample]) -> None:
    keys = (*map(str, measures.HAND_SIZES), "others")
    rows = (
        (title, name, *(n[key] for key in keys))
        for title, name, n in _totals(measures.search, models, samples)
    )
    _print(
        (f"{len(samples)} frames", "Bundle", *(f"Found at {size} px" for size in keys[:-1]), "Other palms"),
        rows,
    )


def print_false_hands(models: Mapping[str, Model], rooms: Sequence[Scene]) -> None:
    totals = {
        name: sum((measures.false_hands(model, room, Random(n)) for n, room in enumerate(rooms)), Counter())
        for name, model in models.items()
    }
    rows = ((name, n["places"], n["taken"], n["kept"]) for name, n in totals.items())
    _print(("Bundle", "Crops with no hand", "Taken for one", "Kept by tracking"), rows)


def print_signers(models: Mapping[str, Model], folders: Sequence[Path]) -> None:
    def row(name: str) -> tuple[str, ...]:
        scores = [signers.read_signer(folder, models[name]) for folder in folders]
        return name, *(
            " / ".join(map(str, score)) for score in (*scores, map(sum, zip(*scores, strict=True)))
        )

    _print(("Right / wrong / silent", *(folder.name for folder in folders), "All"), map(row, models))


def print_pairs(models: Mapping[str, Model], clips: Sequence[pairs.Clip]) -> None:
    def row(name: str) -> tuple[object, ...]:
        counts = sum((pairs.follow(models[name], clip) for clip in clips), Counter[tuple[int, int]]())
        return name, *(counts[key] for key in ((2, 2), (2, 1), (2, 0), (1, 1), (1, 0), (1, -1)))

    heading = ("Two hands: both followed", "one", "none", "One hand: followed", "not", "with a second")
    _print(("Frames", *heading), map(row, models))


def main() -> None:
    parser = argparse.ArgumentParser(prog="make networks ARGS=", usage=__doc__)
    parser.add_argument("bundles", type=Path, nargs="*", default=[DEFAULT_BUNDLE])
    parser.add_argument("--parts", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--test", action="store_true", help="add the test signers to `signers`")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    data, teacher = real_data.require(), Teacher()
    models = {str(path): load_model(open_bundle(path), open_runtime("tflite")) for path in arguments.bundles}
    if "signers" in arguments.parts:
        print_signers(models, [data / name for name in signers.TUNE + signers.TEST * arguments.test])
    if "frames" in arguments.parts:
        samples = list(frames.samples(data, teacher))
        print_reading(models, samples)
        print_search(models, samples[::3])
    if "rooms" in arguments.parts:
        print_false_hands(models, list(frames.rooms(data, teacher)))
    if "pairs" in arguments.parts:
        print_pairs(models, list(pairs.clips(data, teacher)))


if __name__ == "__main__":
    main()
