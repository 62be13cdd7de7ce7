"""The accounts of `make bench-arm`, on a pretended counter. Nothing here needs QEMU or the arm64 root."""

import sys
from types import ModuleType

import numpy as np
import pytest

from benchmarks.arm import rows
from benchmarks.arm.counter import check_counter
from benchmarks.arm.emulator import started
from benchmarks.arm.metering import FrameCount, Meter, MeteredNetwork
from benchmarks.arm.playing import Player, save_clip
from benchmarks.arm.profiling import Share, profile
from benchmarks.arm.root import made_once
from harf.core.errors import HarfError
from harf.drawing.animation import Animation
from harf.models.bundle import DEFAULT_BUNDLE, open_bundle, write_bundle


class Processor:
    def __init__(self):
        self.instructions = 0

    def spend(self, instructions):
        self.instructions += instructions

    def count(self):
        return self.instructions


class Doubler:
    input_shape = (1,)

    def __init__(self, processor):
        self.processor, self.runs = processor, 0

    def run(self, values):
        self.processor.spend(100 if self.runs else 5000)
        self.runs += 1
        return {"twice": 2 * values}


def test_the_loop_is_counted_without_the_cost_of_calling_it():
    cpu = Processor()
    counted, length = check_counter(cpu.count, lambda turns: cpu.spend(9000 + 2 * turns))
    assert counted == length


@pytest.mark.parametrize("each_turn", [0, 1, 3])
def test_a_counter_that_miscounts_the_loop_is_refused(each_turn):
    cpu = Processor()
    with pytest.raises(HarfError, match="was counted as"):
        check_counter(cpu.count, lambda turns: cpu.spend(each_turn * turns))


def test_a_frame_is_split_between_its_networks_and_the_rest_without_their_setting_up():
    cpu = Processor()
    meter = Meter(cpu.count)
    network = MeteredNetwork("palm", Doubler(cpu), meter)

    def process(searches):
        cpu.spend(7)
        return bool([network.run(np.array([number])) for number in range(searches)])

    assert meter.count_frames(process, [2, 0, 1]) == [
        FrameCount([("palm", 100)] * 2, 7, True),
        FrameCount([], 7, False),
        FrameCount([("palm", 100)], 7, True),
    ]


def test_only_the_same_input_is_answered_from_memory_and_its_answer_cannot_be_spoiled():
    cpu = Processor()
    doubler = Doubler(cpu)
    network = MeteredNetwork("palm", doubler, Meter(cpu.count))
    network.run(np.array([1]))["twice"][0] = 0
    runs = doubler.runs
    assert network.run(np.array([1]))["twice"] == [2]
    assert doubler.runs == runs
    assert network.run(np.array([3]))["twice"] == [6]


def test_library_calls_are_charged_to_our_function_and_the_profiler_to_nobody():
    cpu, ours = Processor(), ModuleType("ours.crops")

    def slow_counter():
        cpu.instructions += 50
        return cpu.instructions

    ours.cpu, ours.network = cpu, Doubler(cpu)
    source = (
        "def inner(): cpu.spend(300)\ndef outer(): cpu.instructions += 20; inner(); network.run(1); inner()"
    )
    exec(source, vars(ours))
    shares = profile(ours.outer, slow_counter, package="ours", without="Doubler.run", total=620)
    assert {share[:2]: share.instructions for share in shares} == {
        ("crops.outer", ""): 20,
        ("crops.inner", ""): 0,
        ("crops.inner", "Processor.spend"): 600,
    }


def test_the_real_recogniser_runs_its_networks_on_the_meter(tmp_path, poses):
    frames = list(Animation([[next(iter(poses))]], poses).frames())
    save_clip(frames, tmp_path)
    counts = Player(DEFAULT_BUNDLE, Processor().count).count(tmp_path, skip_unchanged=False)
    assert len(counts) == len(frames)
    assert {name for count in counts for name, _ in count.calls} == {
        "palm",
        "tracker",
        "landmarks",
        "classifier",
        "faces",
    }
    with_hand = [count for count in counts if count.has_hand]
    assert with_hand and all("tracker" in dict(count.calls) for count in with_hand)


def test_every_tflite_file_of_a_bundle_is_counted(tmp_path):
    shipped = open_bundle()
    files = {"palm.tflite": b"int8", "palm.float.tflite": b"float", "palm.onnx": b"other"}
    write_bundle(tmp_path / "two.harf", shipped.manifest, files, shipped.poses)
    counted = rows.network_files(open_bundle(tmp_path / "two.harf"), alone=True)
    assert set(counted) == {"palm.tflite", "palm.float.tflite", "faces.tflite"}
    assert counted["palm.float.tflite"] == b"float"


def test_the_worst_frame_is_split_as_one_frame():
    frames = [FrameCount([("palm", 9_000_000)], 1_000_000, False), FrameCount([], 4_000_000, True)]
    assert [figure.value for figure in rows.frame_figures(frames)] == [7, 4.5, 2.5, 10, 9, 1]


def test_functions_that_are_not_listed_are_summed():
    shares = [Share(f"f{number}", callee, 1000 * number) for number in range(30) for callee in ("", "resize")]
    figures = list(rows.function_figures(shares))
    assert figures[0].name == "f29" and len(figures) < 30
    assert sum(figure.value for figure in figures) == 2 * sum(range(30))


def test_an_interrupted_unpacking_is_done_again_and_a_whole_one_is_not(tmp_path):
    attempts = []

    def unpack(target):
        attempts.append(target)
        (target / f"attempt-{len(attempts)}").touch()
        if len(attempts) == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        made_once(tmp_path / "root", unpack)
    for _ in range(2):
        assert [path.name for path in made_once(tmp_path / "root", unpack).iterdir()] == ["attempt-2"]


def test_a_guest_that_dies_is_reported_with_its_last_words(tmp_path):
    command = [sys.executable, "-c", "raise SystemExit('no such library')"]
    with started(command, tmp_path) as guest, pytest.raises(HarfError, match="status 1:\nno such library"):
        guest.ask("loop")
