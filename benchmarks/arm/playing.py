"""Plays decoded frames through the real recogniser, with its networks on a meter."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from benchmarks.arm.counter import Counter
from benchmarks.arm.metering import FrameCount, Meter, MeteredNetwork
from benchmarks.arm.profiling import Share, profile
from harf.core.frame import Frame
from harf.models.bundle import Bundle, open_bundle
from harf.models.runtime import load_face_network
from harf.models.tflite import TFLiteNetwork
from harf.recognition.model import load_model
from harf.recognition.recogniser import Recogniser
from harf.recognition.signer.faces import FaceFinder


def save_clip(frames: Iterable[Frame], folder: Path) -> None:
    pixels, times = zip(*frames, strict=True)
    folder.mkdir(exist_ok=True)
    np.save(folder / "pixels.npy", pixels)
    np.save(folder / "times.npy", times)


def load_clip(folder: Path) -> list[Frame]:
    return list(map(Frame, np.load(folder / "pixels.npy"), np.load(folder / "times.npy").tolist()))


class MeteredRuntime:
    """Loads each network's plain file. A choice by timing would measure the emulator."""

    name = "tflite"
    notice: str | None = None

    def __init__(self, meter: Meter) -> None:
        self._meter = meter

    def load(self, bundle: Bundle, network: str) -> MeteredNetwork:
        return MeteredNetwork(network, TFLiteNetwork(bundle.read(f"{network}.tflite")), self._meter)

    def close(self) -> None:
        """Interpreters hold only memory."""


class Player:
    def __init__(self, model: Path, counter: Counter) -> None:
        self._meter = Meter(counter)
        faces = FaceFinder(MeteredNetwork("faces", load_face_network(), self._meter))
        self._model = load_model(open_bundle(model), MeteredRuntime(self._meter))._replace(faces=faces)

    def count(self, clip: Path, *, skip_unchanged: bool) -> list[FrameCount]:
        frames = load_clip(clip)
        self._play(frames, skip_unchanged)  # a kiosk has long since done its imports and built its tables
        return self._play(frames, skip_unchanged)

    def profile(self, clip: Path, *, skip_unchanged: bool) -> list[Share]:
        """Instructions outside the networks, in the mean frame."""
        total = sum(frame.rest for frame in self.count(clip, skip_unchanged=skip_unchanged))
        frames, recogniser = load_clip(clip), Recogniser(self._model, skip_unchanged=skip_unchanged)
        shares = profile(
            lambda: list(map(recogniser.process, frames)),
            self._meter.counter,
            package="harf",
            without=MeteredNetwork.run.__qualname__,
            total=total,
        )
        return [share._replace(instructions=share.instructions / len(frames)) for share in shares]

    def _play(self, frames: list[Frame], skip_unchanged: bool) -> list[FrameCount]:
        recogniser = Recogniser(self._model, skip_unchanged=skip_unchanged)
        return self._meter.count_frames(lambda frame: recogniser.process(frame).hand is not None, frames)
