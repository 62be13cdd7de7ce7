"""On a real GPU: `pytest -m gpu`."""

from contextlib import closing

import pytest

from harf.core.errors import BackendError
from harf.kiosk.self_test import self_test
from harf.models.bundle import open_bundle
from harf.models.runtime import open_runtime
from harf.reader import FileReader
from harf.recognition.reader.text import to_text
from harf.recognition.recogniser import Pipeline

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
    bundle = open_bundle()
    self_test(bundle, Pipeline(bundle, gpu))
    assert len(list(cache.rglob("*.engine"))) == 3


def test_it_reads_the_same_letters_as_tflite(gpu, data):
    bundle, clips = open_bundle(), sorted((data / "clips/dictionary").glob("*.mp4"))
    on_gpu, on_cpu = (
        {clip.name: to_text(reader.read(clip), " ") for clip in clips}
        for reader in (FileReader(bundle, gpu), FileReader(bundle, open_runtime("tflite")))
    )
    assert clips and on_gpu == on_cpu
