"""On a real GPU: `pytest -m gpu`."""

from contextlib import closing

import pytest

import harf
from harf.core.errors import BackendError
from harf.kiosk.self_test import self_test
from harf.models.bundle import open_bundle
from harf.models.runtime import open_runtime
from harf.recognition.model import load_model
from tests.models.parity import assert_same_as_tflite

pytestmark = pytest.mark.gpu


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    """Empty, so that the engines are really built."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder := tmp_path_factory.mktemp("cache")))
        yield folder


@pytest.fixture(scope="module")
def gpu(cache):
    try:
        runtime = open_runtime("tensorrt")
    except BackendError as error:
        pytest.skip(str(error))
    with closing(runtime):
        yield runtime


def test_engines_build_and_pass_the_self_test(gpu, cache):
    self_test(load_model(open_bundle(), gpu))
    assert len(list(cache.rglob("*.engine"))) == 4


@pytest.mark.parametrize("sign", ["ش", "ل", "ع"])
def test_it_finds_the_same_hand_and_sign_as_tflite(gpu, sign):
    assert_same_as_tflite(load_model(open_bundle(), gpu), sign)


def test_it_reads_real_photos_as_tflite_does(gpu, data):
    photos = sorted((data / "photos").rglob("*.jpg"))
    with harf.Reader(backend="tensorrt") as on_gpu, harf.Reader(backend="tflite") as on_cpu:
        pairs = [(on_gpu.read(photo).text, on_cpu.read(photo).text) for photo in photos]
    assert sum(ours == theirs != "" for ours, theirs in pairs) >= 0.96 * len(pairs) > 0
