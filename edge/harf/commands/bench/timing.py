"""Stopwatches for the recogniser's stages, its networks and the camera."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from harf.cameras.camera import Camera
from harf.models.bundle import Bundle
from harf.models.runtime import Network, Runtime

CAMERA = "camera"


class Timings:
    def __init__(self) -> None:
        self.seconds: defaultdict[str, list[float]] = defaultdict(list)

    def timed(
        self, stage: str, work: Callable[..., Any], clock: Callable[[], float] = time.perf_counter
    ) -> Callable[..., Any]:
        """`work`, with the length of each call recorded under `stage`."""

        def call(*arguments: Any, **options: Any) -> Any:
            start = clock()
            result = work(*arguments, **options)
            self.seconds[stage].append(clock() - start)
            return result

        return call


class TimedCamera:
    """Records CPU time, since a camera mostly waits."""

    def __init__(self, camera: Camera, timings: Timings) -> None:
        self.name, self.kind, self.close = camera.name, camera.kind, camera.close
        self.read = timings.timed(CAMERA, camera.read, time.thread_time)


class _TimedNetwork:
    def __init__(self, network: Network, stage: str, timings: Timings) -> None:
        self.input_shape, self.run = network.input_shape, timings.timed(stage, network.run)


class TimedRuntime:
    def __init__(self, runtime: Runtime, timings: Timings) -> None:
        self.name, self.notice, self.close = runtime.name, runtime.notice, runtime.close
        self._runtime, self._timings = runtime, timings

    def load(self, bundle: Bundle, network: str) -> Network:
        return _TimedNetwork(self._runtime.load(bundle, network), f"{network} network", self._timings)


def summarise(seconds: Sequence[float]) -> dict[str, float]:
    p50, p95, p99 = (np.percentile(seconds, (50, 95, 99)) * 1000).round(3).tolist()
    return {"calls": len(seconds), "p50_ms": p50, "p95_ms": p95, "p99_ms": p99}
