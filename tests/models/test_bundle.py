import json
import zipfile
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harf.alphabets.vocabulary import Vocabulary
from harf.core.errors import BundleError
from harf.models import bundle as bundles
from harf.models.bundle import (
    DEFAULT_BUNDLE,
    MEDIAPIPE_LITE,
    HandNetwork,
    Manifest,
    open_bundle,
    write_bundle,
)

MANIFEST = Manifest(
    vocabulary=Vocabulary(name="two", signs=("a", "b")),
    input={"kind": "landmarks"},
    hand_network=HandNetwork(id="mine", credits=("By me",)),
)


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


def test_format_1_stays_readable_and_has_googles_hand_network_unless_it_names_one(tmp_path):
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
    assert open_bundle(tmp_path / "a.harf").manifest == replace(MANIFEST, hand_network=MEDIAPIPE_LITE)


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
    ("change", "field"),
    [
        ({"format_version": "one"}, "format_version"),
        ({"vocabulary": {"name": "x", "signs": ["a", "a"]}}, "vocabulary.signs"),
        ({"vocabulary": {"name": "x", "signs": ["a"], "colour": 1}}, "vocabulary.colour"),
        ({"hand_network": {"id": ""}}, "hand_network.id"),
        ({"hand_network": None}, "hand_network"),
        ({"input": "crop"}, "input"),
        ({"accuracy": {"test": "high"}}, "accuracy.test"),
        ({"credits": "me"}, "credits"),
        ({"checksums": []}, "checksums"),
    ],
)
def test_a_malformed_manifest_gets_one_sentence_that_names_the_field(tmp_path, change, field):
    with pytest.raises(BundleError, match=rf"^.* is damaged .*\({field}: .*\); copy or convert it again\.$"):
        open_bundle(with_fields(small_bundle(tmp_path / "a.harf"), **change))


@pytest.mark.parametrize("pose", [np.zeros((20, 3)), np.zeros((21, 4)), np.full((21, 3), np.nan)])
def test_a_pose_that_is_no_hand_is_refused(tmp_path, pose):
    write_bundle(tmp_path / "a.harf", MANIFEST, {}, {"a": pose})
    with pytest.raises(BundleError, match="a: a pose must be 21 points"):
        open_bundle(tmp_path / "a.harf")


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
