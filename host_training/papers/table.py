"""The table of results, from the reports and bundles of finished runs."""

import re
import statistics
import time
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from convert.bundling import CONVERTED_ACCURACY
from edge.bundle import open_bundle
from edge.runtimes.tflite import TFLiteNetwork
from host_training.papers.systems import SYSTEMS, System
from host_training.reports import read_report, table

_HEADS = (
    "System",
    "Data",
    "Paper",
    "Ours, random split",
    "The same, converted",
    "Near copies in that test",
    "Ours, capture order",
    "Dictionary clips",
    "Epochs",
    "Size",
    "Latency",
)
_ROUNDS, _CALLS = 10, 50
_PLACE = re.compile(r"(?<=<!-- make papers -->\n).*?(?=<!-- end -->)", re.DOTALL)


def results_table(runs: Path) -> str:
    latencies = _latencies({system.name: runs / f"{system.name}-random" for system in SYSTEMS})
    return table(_HEADS, [_row(system, runs, latencies[system.name]) for system in SYSTEMS])


def replace_table(page: Path, results: str) -> None:
    page.write_text(_PLACE.sub(lambda _: f"{results}\n", page.read_text("utf-8")), "utf-8")


def _row(system: System, runs: Path, latency: float) -> list[str]:
    folder = runs / f"{system.name}-random"
    reports = {split: read_report(runs / f"{system.name}-{split}") for split in system.splits}
    random, clips, bundle = (
        reports["random"],
        read_report(folder / "dictionary"),
        open_bundle(folder / "model.harf"),
    )
    accuracy = f"{random['accuracy']:.2%}"
    if exact := random.get("accuracy_before_distilling"):
        accuracy = f"{exact['ensemble']:.2%}; distilled {accuracy}"
    number_format = "int8" if bundle.manifest.parity["classifier.tflite"]["bits"] == 8 else "float32"
    return [
        system.name,
        system.data.title,
        system.published,
        accuracy,
        f"{bundle.manifest.accuracy[CONVERTED_ACCURACY]:.2%} {number_format}",
        f"{random['near_copies']['found'] / random['near_copies']['checked']:.0%}",
        f"{reports['capture']['accuracy']:.2%}" if "capture" in reports else "not run",
        f"{clips['right']} of {clips['count']}",
        " / ".join(dict.fromkeys(str(report["epochs"]) for report in reports.values() if report["epochs"])),
        f"{len(bundle.read('classifier.tflite')) / 1000:,.0f} kB",
        f"{latency * 1000:.3f} ms",
    ]


def _latencies(folders: Mapping[str, Path]) -> dict[str, float]:
    """Median seconds a call. The networks take turns, so that a busy moment slows them all."""
    networks = {
        n: TFLiteNetwork(open_bundle(f / "model.harf").read("classifier.tflite")) for n, f in folders.items()
    }
    seconds: dict[str, list[float]] = {name: [] for name in networks}
    for _ in range(_ROUNDS):
        for name, network in networks.items():
            for values in np.load(folders[name] / "calibration.npy")[:_CALLS]:
                start = time.perf_counter()
                network.run(values)
                seconds[name].append(time.perf_counter() - start)
    return {name: statistics.median(samples) for name, samples in seconds.items()}
