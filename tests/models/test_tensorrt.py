"""The TensorRT back end, on a stand-in that runs the bundle's real ONNX."""

import importlib
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from harf.core.errors import BackendError
from harf.drawing.animation import Animation
from harf.models.bundle import open_bundle, write_bundle
from harf.models.runtime import open_runtime
from harf.recognition.model import load_model
from harf.recognition.reader.text import to_text
from harf.recognition.recogniser import Recogniser
from tests.models.parity import assert_same_as_tflite
from tests.support import harf_command, until

pytest.importorskip("onnxruntime", reason="the stand-in runs on onnxruntime")

STAND_IN = Path(__file__).with_name("stand_in")
MODULES = ("tensorrt", "pycuda", "pycuda.driver")
BUNDLE = open_bundle()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A cache that `harf engines` has filled."""
    cache = tmp_path_factory.mktemp("cache")
    environment = {**os.environ, "XDG_CACHE_HOME": str(cache), "PYTHONPATH": str(STAND_IN)}
    subprocess.run(harf_command("engines"), env=environment, check=True)
    return cache


@pytest.fixture
def engines(built, tmp_path, monkeypatch):
    """Installs the stand-in, here and in child processes, with a copy of that cache."""
    shutil.copytree(built, tmp_path / "cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PYTHONPATH", str(STAND_IN))
    monkeypatch.syspath_prepend(STAND_IN)
    for name in MODULES:
        monkeypatch.delitem(sys.modules, name, raising=False)
    yield tmp_path / "cache/harf/engines"
    for name in MODULES:
        sys.modules.pop(name, None)


def read_drawn_word(runtime):
    frames = Animation([list(BUNDLE.vocabulary.demo_word)], BUNDLE.poses).frames(fps=10)
    return to_text(Recogniser(load_model(BUNDLE, runtime)).read(frames), BUNDLE.vocabulary.separator).strip()


def bundle_with(path, changes):
    networks = {name: BUNDLE.read(name) for name in BUNDLE.checksums if name != "poses.json"} | changes
    write_bundle(path, BUNDLE.manifest, {name: data for name, data in networks.items() if data}, BUNDLE.poses)
    return open_bundle(path)


@pytest.mark.parametrize("version", ["10.3.0", "11.4.1"])
def test_it_reads_the_demo_word_on_either_version(engines, monkeypatch, version):
    monkeypatch.setenv("STAND_IN_TENSORRT", version)
    with closing(open_runtime("auto")) as runtime:
        assert read_drawn_word(runtime) == BUNDLE.vocabulary.demo_word
        assert (runtime.name, runtime.notice) == ("tensorrt", None)
    cuda = importlib.import_module("pycuda.driver")
    assert (cuda.memory, cuda.pushed, len(cuda.streams)) == ({}, [], 1)


@pytest.mark.parametrize("sign", ["ش", "ل", "ع"])
def test_it_finds_the_same_hand_and_sign_as_tflite(engines, sign):
    with closing(open_runtime("tensorrt")) as gpu:
        assert_same_as_tflite(load_model(BUNDLE, gpu), sign)


def test_a_result_is_not_overwritten_by_the_next_run(engines):
    with closing(open_runtime("tensorrt")) as gpu:
        network = gpu.load(BUNDLE, "classifier")
        first, second = (network.run(np.full(network.input_shape, level, np.float32)) for level in (0, 1))
    assert not np.array_equal(first["probabilities"], second["probabilities"])


def test_a_cached_engine_is_not_built_again(engines):
    lines = []
    with closing(open_runtime("tensorrt", progress=lines.append)) as runtime:
        load_model(BUNDLE, runtime)
    assert lines == []


def test_another_gpu_gets_its_own_engines_with_progress(engines, monkeypatch):
    monkeypatch.setenv("STAND_IN_GPU", "Thor")
    monkeypatch.setenv("STAND_IN_BUILD", "slow")
    lines = []
    with closing(open_runtime("tensorrt", progress=lines.append)) as runtime:
        load_model(BUNDLE, runtime)
    assert len(list(engines.glob("*.engine"))) == 8
    assert any(line.startswith("Building GPU engine") and line.endswith("%") for line in lines)


def test_a_damaged_engine_is_rebuilt(engines):
    (path,) = engines.glob("classifier-*.engine")
    whole = path.read_bytes()
    path.write_bytes(whole[:1000])
    with closing(open_runtime("tensorrt")) as runtime:
        runtime.load(BUNDLE, "classifier")
    assert path.read_bytes() == whole


def test_a_replaced_network_gives_its_memory_back(engines):
    with closing(open_runtime("tensorrt")) as runtime:
        memory = importlib.import_module("pycuda.driver").memory
        runtime.load(BUNDLE, "classifier")
        allocations = len(memory)
        runtime.load(BUNDLE, "classifier")
        assert len(memory) == allocations


def test_a_network_runs_on_one_thread_while_another_waits_for_a_build(engines, monkeypatch):
    monkeypatch.setenv("STAND_IN_BUILD", "slow")
    next(engines.glob("palm-*.engine")).unlink()
    during_the_build = []

    def read_elsewhere(_line):
        during_the_build.append(pool.submit(network.run, values).result(30)["probabilities"])

    with closing(open_runtime("tensorrt", progress=read_elsewhere)) as runtime, ThreadPoolExecutor() as pool:
        network = runtime.load(BUNDLE, "classifier")
        values = np.ones(network.input_shape, np.float32)
        runtime.load(BUNDLE, "palm")
        assert np.array_equal(during_the_build[0], network.run(values)["probabilities"])


@pytest.mark.parametrize(
    ("setting", "onnx", "cause"),
    [
        ("STAND_IN_GPU=none", None, "finds no GPU"),
        ("STAND_IN_TENSORRT=8.6.2", None, "too old"),
        ("STAND_IN_BUILD=fail", None, "cannot build"),
        ("STAND_IN_BUILD=crash", None, "status 139"),
        ("STAND_IN_BUILD=well", b"not ONNX", "cannot parse classifier.onnx"),
        ("STAND_IN_BUILD=well", b"", "has no ONNX"),
    ],
)
def test_auto_falls_back_visibly_and_a_named_back_end_never(
    engines, monkeypatch, tmp_path, setting, onnx, cause
):
    monkeypatch.setenv(*setting.split("="))
    next(engines.glob("classifier-*.engine")).unlink()
    bundle = BUNDLE if onnx is None else bundle_with(tmp_path / "odd.harf", {"classifier.onnx": onnx})
    with pytest.raises(BackendError, match=cause), closing(open_runtime("tensorrt")) as runtime:
        runtime.load(bundle, "classifier")
    with closing(open_runtime("auto")) as runtime:
        network = runtime.load(bundle, "classifier")
        assert network.run(np.zeros(network.input_shape, np.float32))
        assert runtime.name == "tflite" and cause in runtime.notice


def test_the_kiosk_ends_cleanly_on_sigterm(engines, tmp_path):
    from tests.kiosk.rig import get, harf_run

    with harf_run(tmp_path, "--source", "demo", "--backend", "tensorrt") as kiosk:
        until(lambda: get(kiosk.port, "/healthz")[1]["frames"] > 3)
        assert get(kiosk.port, "/healthz")[1]["backend"] == "tensorrt"
        kiosk.terminate()
        assert kiosk.wait(10) == 0
