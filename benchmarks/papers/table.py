"""The table of results, from the reports and bundles of finished runs."""

import re
import statistics
import time
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from benchmarks.papers.systems import SYSTEMS, System
from harf.models.bundle import open_bundle
from harf.models.tflite import TFLiteNetwork
from harf_convert.bundling import CONVERTED_ACCURACY
from harf_training.evaluation.reports import REPORT, read_report, table

_HEADS = (
    "System",
    "Data",
    "Paper",
    "Ours, random split",
    "The same, converted",
    "Near copies",
    "Ours, capture order",
    "Dictionary clips",
    "Epochs",
    "Size",
    "Latency",
)
_ROUNDS, _CALLS = 10, 50
_PLACE = re.compile(r"(?<=<!-- make papers -->\n).*?(?=<!-- end -->)", re.DOTALL)


def rewrite_table(page: Path, runs: Path) -> str:
    """A figure whose run is not in `runs` stays as the page has it."""
    folders = {system.name: runs / f"{system.name}-random" for system in SYSTEMS}
    latencies = _latencies({name: f for name, f in folders.items() if (f / "model.harf").is_file()})
    text = page.read_text("utf-8")
    published = _read_table(_PLACE.findall(text)[0])
    rows = [published.get(s.name, {}) | _cells(s, runs, latencies.get(s.name)) for s in SYSTEMS]
    results = table(_HEADS, [[cells.get(head, "not run") for head in _HEADS] for cells in rows])
    page.write_text(_PLACE.sub(lambda _: f"{results}\n", text), "utf-8")
    return results


def _read_table(markdown: str) -> dict[str, dict[str, str]]:
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in markdown.splitlines()]
    return {row[0]: dict(zip(rows[0], row, strict=True)) for row in rows[2:]}


def _cells(system: System, runs: Path, latency: float | None) -> dict[str, str]:
    cells = {"System": system.name, "Data": system.data.title, "Paper": system.published}
    folder = runs / f"{system.name}-random"
    places = {"random": folder, "capture": runs / f"{system.name}-capture", "clips": folder / "dictionary"}
    reports = {name: read_report(place) for name, place in places.items() if (place / REPORT).is_file()}
    if random := reports.get("random"):
        exact = random.get("accuracy_before_distilling")
        before = f"{exact['ensemble']:.2%}; distilled " if exact else ""
        cells["Ours, random split"] = f"{before}{random['accuracy']:.2%}"
        cells["Near copies"] = f"{random['near_copies']['found'] / random['near_copies']['checked']:.0%}"
    if capture := reports.get("capture"):
        cells["Ours, capture order"] = f"{capture['accuracy']:.2%}"
    if random and capture:
        cells["Epochs"] = " / ".join(
            str(report["epochs"]) for report in (random, capture) if report["epochs"]
        )
    if clips := reports.get("clips"):
        cells["Dictionary clips"] = f"{clips['right']} of {clips['count']}"
    if latency is not None:
        bundle = open_bundle(folder / "model.harf")
        number_format = "int8" if bundle.manifest.parity["classifier.tflite"]["bits"] == 8 else "float32"
        cells["The same, converted"] = f"{bundle.manifest.accuracy[CONVERTED_ACCURACY]:.2%} {number_format}"
        cells["Size"] = f"{len(bundle.read('classifier.tflite')) / 1000:,.0f} kB"
        cells["Latency"] = f"{latency * 1000:.3f} ms"
    return cells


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
