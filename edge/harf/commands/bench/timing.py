"""Stopwatches that are put around the pipeline's parts, so that the pipeline itself holds no timing code."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from harf.models.bundle import Bundle
from harf.models.runtime import Network, Runtime


class Timings:
    def __init__(self) -> None:
        self.seconds: defaultdict[str, list[float]] = defaultdict(list)

    def around(
        self, target: Any, method: str, stage: str, clock: Callable[[], float] = time.perf_counter
    ) -> Any:
        """A stand-in for `target` that records, under `stage`, how long each call of `method` takes."""
        inner = getattr(target, method)

        def timed(*args: Any, **options: Any) -> Any:
            start = clock()
            result = inner(*args, **options)
            self.seconds[stage].append(clock() - start)
            return result

        stand_in = _StandIn(target)
        setattr(stand_in, method, timed)
        return stand_in


class _StandIn:
    def __init__(self, target: Any) -> None:
        self._target = target

    def __getattr__(self, name: str) -> Any:
        return getattr(self._target, name)


class TimedRuntime:
    def __init__(self, runtime: Runtime, timings: Timings) -> None:
        self.name, self.notice = runtime.name, runtime.notice
        self._runtime, self._timings = runtime, timings

    def load(self, bundle: Bundle, network: str) -> Network:
        return self._timings.around(self._runtime.load(bundle, network), "run", f"{network} network")

    def close(self) -> None:
        self._runtime.close()


def summarise(seconds: Sequence[float]) -> dict[str, float]:
    p50, p95, p99 = (np.percentile(seconds, (50, 95, 99)) * 1000).round(3).tolist()
    return {"calls": len(seconds), "p50_ms": p50, "p95_ms": p95, "p99_ms": p99}
