"""Runs Harf and the peer in turn on the same decoded frames."""

import itertools
import json
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import ROOT

PEER_PYTHON = ROOT / "build/peer/bin/python"
TURN_FRAMES = 30  # short turns, so that a slow spell of the machine hits every contender alike


class Run(NamedTuple):
    """An entry a frame."""

    seconds: np.ndarray
    points: np.ndarray
    """21x2 in pixels; NaN where no hand was found."""

    @property
    def found(self):
        return ~np.isnan(self.points[:, 0, 0])


class Contender:
    def __init__(self, kind, **options):
        python = PEER_PYTHON if kind == "peer" else Path(sys.executable)
        if not python.exists():
            sys.exit("The peer is not installed; run `make build/peer/ready`.")
        self._log = tempfile.TemporaryFile("w+")  # noqa: SIM115 - closed on exit
        self._process = subprocess.Popen(
            [python, "-m", "benchmarks.worker", kind, json.dumps(options)],
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        self._log.close()

    def take_turn(self, path, times, *, reset):
        request = {"path": str(path), "times": times, "reset": reset}
        print(json.dumps(request), file=self._process.stdin, flush=True)
        if reply := self._process.stdout.readline():
            return json.loads(reply)
        self._log.seek(0)
        sys.exit(f"A contender has failed:\n{self._log.read()}")


def race(clips, entries):
    """`clips` are iterables of frames, and `entries` maps a name to a contender's kind and options.

    Gives each name's Run over all the clips, and the number of frames in each clip.
    """
    seconds, points, lengths = {name: [] for name in entries}, {name: [] for name in entries}, []
    nowhere = np.full((21, 2), np.nan).tolist()
    with ExitStack() as stack:
        path = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "frames.npy"
        contenders = {
            name: stack.enter_context(Contender(kind, **options)) for name, (kind, options) in entries.items()
        }
        for clip in map(iter, clips):
            lengths.append(0)
            while frames := list(itertools.islice(clip, TURN_FRAMES)):
                np.save(path, np.stack([frame.pixels for frame in frames]))
                times = [frame.time for frame in frames]
                for name, contender in contenders.items():
                    if not seconds[name]:
                        contender.take_turn(path, times, reset=True)  # warm-up
                    reply = contender.take_turn(path, times, reset=not lengths[-1])
                    seconds[name] += reply["seconds"]
                    points[name] += [hand or nowhere for hand in reply["points"]]
                lengths[-1] += len(frames)
    return {
        name: Run(np.array(seconds[name]), np.array(points[name], np.float32)) for name in entries
    }, lengths
