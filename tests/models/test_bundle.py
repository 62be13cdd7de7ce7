import json
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harf.alphabets.vocabulary import Vocabulary
from harf.core.errors import BundleError
from harf.models import bundle as bundles
from harf.models.bundle import DEFAULT_BUNDLE, Manifest, open_bundle, write_bundle

MANIFEST = Manifest(vocabulary=Vocabulary(name="two", signs=("a", "b")), input={"kind": "landmarks"})


def small_bundle(path):
    write_bundle(path, MANIFEST, {"classifier.tflite": b"weights"}, {"a": np.arange(63).reshape(21, 3)})
    return path


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as archive:
        files = {entry: archive.read(entry) for entry in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for entry, content in {**files, name: change(files[name])}.items():
            archive.writestr(entry, content)
    return path


def with_fields(path, **fields):
    return rewrite(path, "manifest.json", lambda content: json.dumps({**json.loads(content), **fields}))


def test_the_default_bundle_is_whole_small_and_credited():
    bundle = open_bundle()
    bundle.verify()
    assert DEFAULT_BUNDLE.stat().st_size <= 10**7
    assert len(bundle.vocabulary.signs) == 31
    assert set(bundle.poses) == set(bundle.vocabulary.signs)
    assert all(
        name in " ".join(bundle.manifest.credits) for name in ("ArSL2018", "AASL", "ArSL21L", "MediaPipe")
    )


def test_what_is_written_is_read_back(tmp_path):
    bundle = open_bundle(small_bundle(tmp_path / "a.harf"))
    assert (bundle.manifest, bundle.read("classifier.tflite")) == (MANIFEST, b"weights")
    assert bundle.poses["a"][20].tolist() == [60, 61, 62]


def test_format_1_stays_readable(tmp_path):
    """Written out here, so that a change to the writer cannot hide a change to the format."""
    manifest = {
        "format_version": 1,
        "vocabulary": {"name": "two", "signs": ["a", "b"]},
        "input": {"kind": "landmarks"},
        "accuracy": {},
        "parity": {},
        "credits": [],
        "checksums": {"poses.json": "44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a"},
    }
    with zipfile.ZipFile(tmp_path / "a.harf", "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest))
        archive.writestr("poses.json", "{}")
    assert open_bundle(tmp_path / "a.harf").manifest == MANIFEST


def test_a_newer_format_asks_for_an_update(tmp_path):
    with pytest.raises(BundleError, match=r"format 2.*update Harf"):
        open_bundle(with_fields(small_bundle(tmp_path / "a.harf"), format_version=2, input=None))


def test_an_altered_network_is_noticed(tmp_path):
    bundle = open_bundle(rewrite(small_bundle(tmp_path / "a.harf"), "classifier.tflite", bytes.upper))
    with pytest.raises(BundleError, match="checksum"):
        bundle.read("classifier.tflite")


def test_a_bundle_that_unpacks_too_large_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(bundles, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(BundleError, match="unpacks to more"):
        open_bundle(small_bundle(tmp_path / "a.harf"))


@pytest.mark.parametrize(
    "change",
    [
        {"signs": []},
        {"signs": "ab"},
        {"signs": [1, 2]},
        {"signs": ["a", "a"]},
        {"folds": 3},
        {"separator": None},
    ],
)
def test_a_malformed_vocabulary_is_refused(tmp_path, change):
    path = with_fields(small_bundle(tmp_path / "a.harf"), vocabulary={"name": "x", "signs": ["a"], **change})
    with pytest.raises(BundleError, match="damaged"):
        open_bundle(path)


@given(
    st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 255)), min_size=1, max_size=4), st.floats(0.8, 1.4)
)
def test_damage_gives_a_bundle_error_or_the_same_bundle(tmp_path_factory, flips, kept):
    path = small_bundle(tmp_path_factory.mktemp("fuzz") / "a.harf")
    content = bytearray(path.read_bytes())
    for place, value in flips:
        content[int(place * len(content))] = value
    path.write_bytes(content[: int(kept * len(content))])
    with suppress(BundleError):
        bundle = open_bundle(path)
        assert (bundle.manifest, bundle.read("classifier.tflite")) == (MANIFEST, b"weights")
