"""Splits the count of each frame between the networks and everything else."""

import copy
import hashlib
from collections.abc import Callable, Iterable
from typing import NamedTuple

from benchmarks.arm.counter import Counter
from harf.core.arrays import Floats
from harf.core.frame import Frame
from harf.models.runtime import Network


class FrameCount(NamedTuple):
    calls: list[tuple[str, int]]
    """The name and the instructions of each network that ran."""
    rest: int
    has_hand: bool

    @property
    def networks(self) -> int:
        return sum(instructions for _, instructions in self.calls)

    @property
    def total(self) -> int:
        return self.networks + self.rest


class Meter:
    def __init__(self, counter: Counter) -> None:
        self.counter = counter
        self.calls: list[tuple[str, int]] = []
        self.left_out = 0
        """Instructions so far in the networks, and in keeping their accounts."""

    def rest(self) -> int:
        """A counter that stands still while a network runs."""
        return self.counter() - self.left_out

    def count_frames(self, has_hand: Callable[[Frame], bool], frames: Iterable[Frame]) -> list[FrameCount]:
        counts = []
        for frame in frames:
            self.calls = []
            start = self.rest()
            found = has_hand(frame)
            counts.append(FrameCount(self.calls, self.rest() - start, found))
        return counts


class MeteredNetwork:
    """Emulating a network is slow, so an input that comes again gets its earlier outputs and count."""

    def __init__(self, name: str, network: Network, meter: Meter) -> None:
        self.input_shape = network.input_shape
        self._name, self._network, self._meter = name, network, meter
        self._known: dict[bytes, tuple[dict[str, Floats], int]] = {}

    def run(self, values: Floats) -> dict[str, Floats]:
        meter = self._meter
        entered = meter.counter()
        key = hashlib.md5(values.tobytes()).digest()
        if not self._known:
            self._network.run(values)  # the first call also sets the kernels up
        if key not in self._known:
            start = meter.counter()
            self._known[key] = self._network.run(values), meter.counter() - start
        outputs, instructions = self._known[key]
        outputs = copy.deepcopy(outputs)  # the caller may write to them
        meter.calls.append((self._name, instructions))
        meter.left_out += meter.counter() - entered
        return outputs
