"""Results as a table, with a column a run."""

from collections.abc import Callable, Sequence

from harf.commands.bench.trial import Result

END_TO_END = "frame to result"
STAGES = {  # and how deep each lies within the others
    END_TO_END: 0,
    "pipeline": 0,
    "tracking": 1,
    "palm network": 2,
    "tracker network": 2,
    "landmarks network": 2,
    "classifying": 1,
    "classifier network": 2,
    "segmenting": 1,
}
_UNKNOWN = "not reported"


def _source(run: Result) -> str:
    return "{}, {}x{}".format(
        "drawn hand (synthetic)" if run["synthetic"] else run["source"], *run["frame_size"]
    )


def _temperature(run: Result) -> str:
    start, end = run["temperature_start_celsius"], run["temperature_end_celsius"]
    return _UNKNOWN if None in (start, end) else f"{start:.0f} to {end:.0f} °C"


def _throttling(run: Result) -> str:
    if not run["throttling"]:
        return _UNKNOWN
    now, earlier = (", ".join(run["throttling"][when]) for when in ("now", "since_boot"))
    return f"now: {now}" if now else f"since boot: {earlier}" if earlier else "none"


_SETUP: dict[str, Callable[[Result], str]] = {
    "board": lambda run: f"{run['board']}, {run['cores']} cores",
    "governor": lambda run: run["governor"] or _UNKNOWN,
    "power mode": lambda run: run["power_mode"] or _UNKNOWN,
    "temperature": _temperature,
    "throttling": _throttling,
    "source": _source,
    "still frames": lambda run: "read again" if run["network_on_every_frame"] else "skipped, as in the kiosk",
    "model": lambda run: run["model"],
    "runtime": lambda run: run["runtime"],
    "threads": lambda run: str(run["threads"]),
}
_FIGURES = {
    "frames": "{frames} ({frames_with_hand} with a hand)",
    "dropped frames": "{dropped_frames}",
    "frames a second": "{fps:.1f} (room for {most_fps:.0f})",
    "CPU time a frame": "{cpu_ms_per_frame:.2f} ms ({cpu_percent:.0f}% of a core)",
    "peak memory": "{peak_memory_mb:.0f} MB",
    "start to first result": "{startup_seconds:.2f} s",
}


def table(runs: Sequence[Result]) -> str:
    """What all runs share is said once, above the columns."""
    setup = {name: [describe(run) for run in runs] for name, describe in _SETUP.items()}
    shared = [[name, values[0]] for name, values in setup.items() if len(set(values)) == 1]
    rows = [[name, *values] for name, values in setup.items() if len(set(values)) > 1]
    if len(runs) > 1:
        rows.insert(0, ["run", *(str(number + 1) for number in range(len(runs)))])
    rows += [[name, *(pattern.format(**run) for run in runs)] for name, pattern in _FIGURES.items()]
    rows += [[""], ["milliseconds", *[f"{'p50':>6} {'p95':>6} {'p99':>6} {'calls':>5}"] * len(runs)]]
    for stage, depth in STAGES.items():
        rows.append(["  " * depth + stage, *(_stage(run, stage) for run in runs)])
    widths = [
        max(len(row[column]) for row in rows if column < len(row)) + 3 for column in range(len(runs) + 1)
    ]
    lines = ["".join(map(str.ljust, row, widths)).rstrip() for row in (*shared, [""], *rows)]
    return "\n".join([*lines, *_remarks(runs)])


def label(run: Result, runs: Sequence[Result]) -> str:
    """What sets this run apart from the others."""
    names = ("board", "power mode", "source", "model", "runtime", "threads")
    differing = [name for name in names if len({_SETUP[name](other) for other in runs}) > 1]
    return ", ".join(f"{name} {_SETUP[name](run)}" for name in differing or ("runtime", "threads"))


def _stage(run: Result, stage: str) -> str:
    if stage not in run["stages"]:
        return f"{'not run':>26}"
    return "{p50_ms:6.2f} {p95_ms:6.2f} {p99_ms:6.2f} {calls:5}".format(**run["stages"][stage])


def _remarks(runs: Sequence[Result]) -> list[str]:
    remarks = []
    for run in runs:
        if run["notice"]:
            remarks.append(run["notice"])
        if run["throttling"] and run["throttling"]["now"]:
            remarks.append("The board was slowing itself; check its power supply and cooling.")
        if run["governor"] == "powersave":
            remarks.append("The powersave governor may be holding the processor back.")
        if "tracking" in run["stages"] and not run["frames_with_hand"]:
            remarks.append("No hand was in view, so the figures show only the search for one.")
    if len(runs) > 1:
        for quality, figure in (
            ("Quickest (p95, frame to result)", lambda run: run["stages"][END_TO_END]["p95_ms"]),
            ("Least CPU time", lambda run: run["cpu_ms_per_frame"]),
        ):
            best = min(runs, key=figure)
            remarks.append(f"{quality}: run {runs.index(best) + 1}, {label(best, runs)}.")
    return ["", *dict.fromkeys(remarks)] if remarks else []
