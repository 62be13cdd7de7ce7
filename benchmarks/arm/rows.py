"""What is counted on each CPU, in millions of instructions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks import footage, real_data
from benchmarks.arm.emulator import Guest
from benchmarks.arm.metering import FrameCount
from benchmarks.arm.playing import save_clip
from benchmarks.arm.profiling import Share
from benchmarks.figures import Figure, at_most
from harf.core.frame import Frame
from harf.media.recordings import read_video
from harf.models.bundle import DEFAULT_BUNDLE, Bundle
from harf_training.distillation import originals

_TARGETS = {("a72", "tracker.tflite"): at_most(22), ("a72", "palm.tflite"): at_most(40)}
_MOVING, _DICTIONARY = "clips/asl-spelling/bear.mp4", "clips/dictionary/00.mp4"
_MILLION = 1e6
_MOST_FUNCTIONS, _MOST_CALLEES = 20, 3


class Trial(NamedTuple):
    guest: Guest
    cpu: str
    bundle: Bundle
    alone: bool
    """Without Google's networks."""


def networks(trial: Trial) -> Iterator[Figure]:
    """One call of each network, beside Google's"""
    path = trial.guest.folder / "network.tflite"
    for name, content in network_files(trial.bundle, alone=trial.alone).items():
        path.write_bytes(content)
        instructions, shape = trial.guest.ask("network", path=path)
        target = _TARGETS.get((trial.cpu, name))
        yield Figure(name, instructions / _MILLION, "M", target, "x".join(map(str, shape)))


def moving(trial: Trial) -> Iterator[Figure]:
    """A frame of a moving hand, with the tracker run on every frame"""
    return _frames(trial, _clip(_MOVING), skip_unchanged=False)


def dictionary(trial: Trial) -> Iterator[Figure]:
    """A frame of rest, sign, rest"""
    return _frames(trial, _clip(_DICTIONARY), skip_unchanged=True)


def room(trial: Trial) -> Iterator[Figure]:
    """A frame of a still, empty room, with sensor noise of 6 grey levels"""
    frames = footage.noisy(footage.still(footage.empty_room(real_data.require()), 10), 6)
    return _frames(trial, frames, skip_unchanged=True)


def functions(trial: Trial) -> Iterator[Figure]:
    """Everything but the networks in the mean frame of `moving`, by function, with its library calls"""
    shares = _play(trial, "functions", _clip(_MOVING), skip_unchanged=False)
    return function_figures([Share(*share) for share in shares])


def network_files(bundle: Bundle, *, alone: bool) -> dict[str, bytes]:
    files = {name: bundle.read(name) for name in sorted(bundle.checksums) if name.endswith(".tflite")}
    files["faces.tflite"] = DEFAULT_BUNDLE.with_name("faces.tflite").read_bytes()
    if not alone:
        for size, pair in (("lite", originals.ORIGINALS), ("full", originals.TEACHERS)):
            files |= {f"Google {size}: {name}": originals.fetch(pair[name]) for name in sorted(pair)}
    return files


def frame_figures(frames: Sequence[FrameCount]) -> Iterator[Figure]:
    hands = f"a hand in {sum(frame.has_hand for frame in frames)} of {len(frames)} frames"
    yield _mean("mean", [frame.total for frame in frames], hands)
    yield _mean("  networks", [frame.networks for frame in frames], _calls(frames))
    most = f"at most {max(frame.rest for frame in frames) / _MILLION:.1f} in a frame"
    yield _mean("  everything else", [frame.rest for frame in frames], most)
    worst = max(frames, key=lambda frame: frame.total)
    yield _mean("worst", [worst.total], f"frame {frames.index(worst)}")
    yield _mean("  networks", [worst.networks], _calls([worst]))
    yield _mean("  everything else", [worst.rest])


def function_figures(shares: Iterable[Share]) -> Iterator[Figure]:
    """In thousands of instructions."""
    parts: dict[str, dict[str, float]] = defaultdict(dict)
    for function, callee, instructions in shares:
        parts[function][callee or "own"] = instructions / 1000
    totals = {function: sum(part.values()) for function, part in parts.items()}
    ranked = sorted(totals, key=totals.__getitem__, reverse=True)
    for function in ranked[:_MOST_FUNCTIONS]:
        largest = Counter(parts[function]).most_common(_MOST_CALLEES)
        note = ", ".join(f"{callee} {thousands:.0f}" for callee, thousands in largest if thousands >= 1)
        yield Figure(function, totals[function], "k", note=note)
    if others := ranked[_MOST_FUNCTIONS:]:
        yield Figure(f"{len(others)} others", sum(totals[function] for function in others), "k")


def _clip(name: str) -> Iterable[Frame]:
    return footage.resized(read_video(real_data.require() / name), footage.CAMERA_SIZE)


def _frames(trial: Trial, frames: Iterable[Frame], *, skip_unchanged: bool) -> Iterator[Figure]:
    counts = _play(trial, "frames", frames, skip_unchanged=skip_unchanged)
    return frame_figures([FrameCount(*count) for count in counts])


def _play(trial: Trial, question: str, frames: Iterable[Frame], *, skip_unchanged: bool) -> Any:
    clip: Path = trial.guest.folder / "clip"
    save_clip(frames, clip)
    return trial.guest.ask(question, model=trial.bundle.path, clip=clip, skip_unchanged=skip_unchanged)


def _mean(name: str, instructions: Sequence[int], note: str = "") -> Figure:
    return Figure(name, fmean(instructions) / _MILLION, "M", note=note)


def _calls(frames: Sequence[FrameCount]) -> str:
    calls = Counter(name for frame in frames for name, _ in frame.calls)
    return "calls: " + (", ".join(f"{number} {name}" for name, number in calls.most_common()) or "none")
