"""What runs under QEMU. Each line on standard input is a question, and each line of output its answer."""

import json
import os
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from benchmarks.arm.counter import Counter, arm_loop, check_counter, count, open_counter
from benchmarks.arm.metering import FrameCount
from benchmarks.arm.profiling import Share
from harf.models.tflite import TFLiteNetwork

if TYPE_CHECKING:
    from benchmarks.arm.playing import Player


class Answers:
    def __init__(self, counter: Counter) -> None:
        self._counter = counter
        self._player = cache(self._open_player)

    def loop(self) -> tuple[int, int]:
        return check_counter(self._counter, arm_loop())

    def network(self, path: str) -> tuple[int, tuple[int, ...]]:
        """The count of one call, and the shape of its input."""
        content = Path(path).read_bytes()
        network = TFLiteNetwork(content)
        dtype = Interpreter(model_content=content).get_input_details()[0]["dtype"]
        values = np.random.default_rng(0).uniform(0, 255 if dtype == np.uint8 else 1, network.input_shape)
        values = values.astype(dtype)
        network.run(values)  # the first call also sets the kernels up
        return count(self._counter, network.run, values), network.input_shape

    def frames(self, model: str, clip: str, skip_unchanged: bool) -> list[FrameCount]:
        return self._player(model).count(Path(clip), skip_unchanged=skip_unchanged)

    def functions(self, model: str, clip: str, skip_unchanged: bool) -> list[Share]:
        return self._player(model).profile(Path(clip), skip_unchanged=skip_unchanged)

    def _open_player(self, model: str) -> "Player":
        from benchmarks.arm.playing import Player  # OpenCV is slow to load, and a network needs none

        return Player(Path(model), self._counter)


def serve(answers: Answers, replies: TextIO) -> None:
    for line in sys.stdin:
        question, arguments = json.loads(line)
        print(json.dumps(getattr(answers, question)(**arguments)), file=replies, flush=True)


if __name__ == "__main__":
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a library prints must not be taken for a reply
    serve(Answers(open_counter(Path(sys.argv[1]))), replies)
