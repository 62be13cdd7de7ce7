"""One measurement. Each runs in a new process, so that start-up time and peak memory are its own."""

import itertools
import json
import logging
import math
import os
import platform
import resource
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from harf.cameras.capture import Capture
from harf.cameras.sources import Opener
from harf.commands.bench.timing import CAMERA, TimedCamera, TimedRuntime, Timings, summarise
from harf.core.errors import BackendError, CameraError, HarfError
from harf.core.machine import detect_board
from harf.core.progress import busy
from harf.drawing.animation import Animation
from harf.drawing.demo import DemoCamera, demo_animation
from harf.hardware import board
from harf.kiosk.sources import source_opener
from harf.models.bundle import Bundle, open_bundle
from harf.models.runtime import open_runtime
from harf.recognition.model import load_model
from harf.recognition.recogniser import Reading, Recogniser

FORMAT_VERSION = 1
_WARM_UP_SECONDS = 1.5
_PATIENCE_SECONDS = 10.0
_WORD_LENGTH = 8

Result = dict[str, Any]


class Trial(NamedTuple):
    source: str | None
    """None for the drawn hand, with the networks run on every frame."""
    model: str
    backend: str
    threads: int
    seconds: float


def run_apart(trial: Trial) -> Result:
    command = [sys.executable, "-m", __name__, json.dumps(trial), str(time.monotonic())]
    setup = f"{Path(trial.model).name}, {trial.backend}, threads: {trial.threads}"
    with busy(f"measuring for {trial.seconds:g} s ({setup})"):
        finished = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if finished.returncode:
        raise BackendError(f"The measurement ended with status {finished.returncode}; run `harf doctor`.")
    result = json.loads(finished.stdout.splitlines()[-1])
    if "error" in result:
        raise HarfError(result["error"])
    return result


def measure(trial: Trial, *, started: float) -> Result:
    """`started` is when this process was launched, on `time.monotonic()`."""
    bundle, timings = open_bundle(Path(trial.model)), Timings()
    opener = _busy_hand(bundle) if trial.source is None else source_opener(trial.source, bundle)
    with (
        Capture(lambda: TimedCamera(opener(), timings)) as capture,
        closing(open_runtime(trial.backend, threads=trial.threads)) as runtime,
    ):
        recogniser = Recogniser(
            load_model(bundle, TimedRuntime(runtime, timings)),
            # A drawn hand is stiller than any real one, and would let the tracker skip most of its work.
            skip_unchanged=trial.source is not None,
            stopwatch=timings.timed,
        )
        _, (height, width) = _read_frame(capture, recogniser, timings)
        startup, first_temperature = time.monotonic() - started, board.temperature_celsius()
        _read_for(min(_WARM_UP_SECONDS, trial.seconds), capture, recogniser, timings)

        timings.seconds.clear()
        dropped, cpu, wall = capture.dropped, time.process_time(), time.monotonic()
        frames, with_hand = _read_for(trial.seconds, capture, recogniser, timings)
        dropped, cpu, wall = capture.dropped - dropped, time.process_time() - cpu, time.monotonic() - wall
    # Drawing or decoding the picture stands in for a camera, and is no work of the recogniser's.
    cpu -= sum(timings.seconds.pop(CAMERA, ()))
    throttling = board.throttling()
    return {
        "format_version": FORMAT_VERSION,
        "board": detect_board().model,
        "cores": os.cpu_count(),
        "python": platform.python_version(),
        "governor": board.governor(),
        "power_mode": board.power_mode(),
        "temperature_start_celsius": first_temperature,
        "temperature_end_celsius": board.temperature_celsius(),
        "throttling": throttling and throttling._asdict(),
        "model": Path(trial.model).name,
        "runtime": runtime.name,
        "notice": runtime.notice,
        "threads": trial.threads,
        "source": capture.name,
        "synthetic": capture.is_demo,
        "network_on_every_frame": trial.source is None,
        "frame_size": [width, height],
        "seconds": round(wall, 2),
        "frames": frames,
        "frames_with_hand": with_hand,
        "dropped_frames": dropped,
        "fps": round(frames / wall, 1),
        "most_fps": round(frames / sum(timings.seconds["pipeline"]), 1),
        "cpu_ms_per_frame": round(1000 * cpu / frames, 3),
        "cpu_percent": round(100 * cpu / wall, 1),
        "peak_memory_mb": round(_peak_memory_bytes() / 1e6, 1),
        "startup_seconds": round(startup, 3),
        "stages": {stage: summarise(seconds) for stage, seconds in timings.seconds.items()},
    }


def _busy_hand(bundle: Bundle) -> Opener:
    """The drawn hand spelling quickly. The rests between its words show what a search costs."""
    demo_animation(bundle)  # refuses a bundle with no poses
    signs = itertools.cycle(sign for sign in bundle.vocabulary.signs if sign in bundle.poses)
    words = [list(itertools.islice(signs, _WORD_LENGTH)) for _ in range(4)]
    return partial(DemoCamera, bundle, animation=Animation(words, bundle.poses, letters_per_second=2))


def _read_for(seconds: float, capture: Capture, recogniser: Recogniser, timings: Timings) -> tuple[int, int]:
    """How many frames were read, and how many of them had a hand."""
    frames, with_hand, end = 0, 0, time.monotonic() + seconds
    while not frames or time.monotonic() < end:
        reading, _ = _read_frame(capture, recogniser, timings)
        frames, with_hand = frames + 1, with_hand + (reading.hand is not None)
    return frames, with_hand


def _read_frame(
    capture: Capture, recogniser: Recogniser, timings: Timings
) -> tuple[Reading, tuple[int, ...]]:
    for _ in range(math.ceil(_PATIENCE_SECONDS / 0.1)):
        if captured := capture.take(0.1):
            if captured.after_break:
                recogniser.finish()
            reading = timings.timed("pipeline", recogniser.process)(captured.frame)
            timings.seconds["frame to result"].append(time.monotonic() - captured.frame.time)
            return reading, captured.frame.pixels.shape[:2]
        if capture.fault:
            raise capture.fault
    raise CameraError("The camera sends no pictures; check it with `harf doctor`.")


def _peak_memory_bytes() -> int:
    status = Path("/proc/self/status")
    if status.exists():  # on Linux, getrusage also counts the parent's memory from before the exec
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _main(trial: str, started: str) -> None:
    logging.getLogger("harf.cameras").setLevel(logging.ERROR)  # a fault is reported once, by the parent
    try:
        print(json.dumps(measure(Trial(*json.loads(trial)), started=float(started))))
    except (HarfError, OSError) as error:
        print(json.dumps({"error": str(error)}))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    _main(*sys.argv[1:])
