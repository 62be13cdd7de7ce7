"""Building TensorRT engines from a bundle's ONNX, and keeping them.

An engine fits only the GPU and the TensorRT that built it, so it is built on the board, which takes minutes.
"""

import fcntl
import hashlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from harf.core.cache import cache_folder
from harf.core.errors import BackendError
from harf.models.bundle import Bundle
from harf.models.runtime import Progress
from harf.models.tensorrt_gpu import Gpu

WORKSPACE_BYTES = 512 * 2**20
"""A Jetson's GPU shares its memory with the browser."""
KEPT_ENGINES = 12
LONGEST_BUILD_SECONDS = 45 * 60
_WAITING = "Preparing the GPU"


def engines_folder() -> Path:
    return cache_folder("engines")


def engine_path(gpu: Gpu, bundle: Bundle, network: str) -> Path:
    """The precision is in the ONNX file, so the file's checksum covers it."""
    checksum = bundle.checksums.get(f"{network}.onnx")
    if checksum is None:
        raise BackendError(f"{bundle.path.name} has no ONNX for TensorRT; make it again with `harf convert`.")
    key = hashlib.sha256(f"{checksum} {gpu.description}".encode()).hexdigest()[:16]
    return engines_folder() / f"{network}-{key}.engine"


def build_missing(gpu: Gpu, bundle: Bundle, progress: Progress) -> list[Path]:
    """Returns every engine of `bundle`. A second builder waits for the first, and finds its work done."""
    networks = sorted({name.partition(".")[0] for name in bundle.checksums if name.endswith(".tflite")})
    paths = {network: engine_path(gpu, bundle, network) for network in networks}
    folder = engines_folder()
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for number, (network, path) in enumerate(paths.items(), 1):
            if not path.exists():
                report = _reporter(f"Building GPU engine {number} of {len(paths)}", progress)
                _save(path, _build(gpu, bundle, network, report))
        (folder / "progress").unlink(missing_ok=True)
        others = sorted(
            set(folder.glob("*.engine")) - set(paths.values()), key=os.path.getmtime, reverse=True
        )
        for path in others[KEPT_ENGINES - len(paths) :]:
            path.unlink()
    return list(paths.values())


def build_apart(bundle: Bundle, progress: Progress | None) -> None:
    """In a process of its own: the builder's memory goes with it, and its crash is not the kiosk's."""
    command = [sys.executable, "-m", "harf", "engines", "--model", str(bundle.path)]
    deadline = time.monotonic() + LONGEST_BUILD_SECONDS
    with tempfile.TemporaryFile("w+", errors="replace") as complaints:
        builder = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=complaints)
        try:
            while builder.poll() is None and time.monotonic() < deadline:
                if progress:
                    progress(_read_progress())
                with suppress(subprocess.TimeoutExpired):
                    builder.wait(1)
        finally:
            builder.kill()
            builder.wait()
        if builder.returncode:
            complaints.seek(0)
            sentences = [
                line.removeprefix("harf: ").strip() for line in complaints if line.startswith("harf: ")
            ]
            crash = (
                f"The engine builder ended with status {builder.returncode}; run `harf engines` to see why."
            )
            raise BackendError(sentences[-1] if sentences else crash)


def _build(gpu: Gpu, bundle: Bundle, network: str, report: Callable[[float], None]) -> bytes:
    trt = gpu.trt
    report(0)
    with gpu.current():
        builder = trt.Builder(gpu.logger)
        # TensorRT 11 has no FP16 switch: there, and with this flag on 10, the ONNX's own types decide.
        definition = builder.create_network(1 << int(trt.NetworkDefinitionCreationFlag.STRONGLY_TYPED))
        parser = trt.OnnxParser(definition, gpu.logger)
        remedy = "convert the model again, or use the tflite back end"
        if not parser.parse(bundle.read(f"{network}.onnx")):
            cause = parser.get_error(0) if parser.num_errors else "no reason given"
            raise BackendError(
                f"TensorRT cannot parse {network}.onnx ({' '.join(str(cause).split())}); {remedy}."
            )
        config = builder.create_builder_config()
        config.set_memory_pool_limit(trt.MemoryPoolType.WORKSPACE, WORKSPACE_BYTES)
        monitor = _monitor(trt, report)  # named, so that it lives through the build
        config.progress_monitor = monitor
        plan = builder.build_serialized_network(definition, config)
        if plan is None:
            raise BackendError(f"TensorRT cannot build an engine from {network}.onnx; {remedy}.")
        return bytes(plan)


def _monitor(trt: Any, report: Callable[[float], None]) -> Any:
    class Monitor(trt.IProgressMonitor):
        """Phases nest: each fills one step of its parent."""

        def __init__(self) -> None:
            super().__init__()
            self.phases: dict[str, tuple[int, int]] = {}

        def phase_start(self, phase_name: str, parent_phase: str | None, num_steps: int) -> None:
            self.phases[phase_name] = (0, num_steps)

        def step_complete(self, phase_name: str, step: int) -> bool:
            self.phases[phase_name] = (step + 1, self.phases[phase_name][1])
            fraction = 0.0
            for done, total in reversed(self.phases.values()):
                fraction = (done + fraction) / total
            report(min(fraction, 1.0))
            return True

        def phase_finish(self, phase_name: str) -> None:
            self.phases.pop(phase_name, None)

    return Monitor()


def _reporter(title: str, progress: Progress) -> Callable[[float], None]:
    """Also leaves each line in a file, for a kiosk that waits in another process."""
    shown = -1

    def report(fraction: float) -> None:
        nonlocal shown
        if int(fraction * 100) > shown:
            shown = int(fraction * 100)
            (engines_folder() / "progress").write_text(f"{title}: {shown}%")
            progress(f"{title}: {shown}%")

    return report


def _read_progress() -> str:
    try:
        return (engines_folder() / "progress").read_text() or _WAITING
    except OSError:
        return _WAITING


def _save(path: Path, plan: bytes) -> None:
    partial = path.with_name("partial")
    with partial.open("wb") as file:
        file.write(plan)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
