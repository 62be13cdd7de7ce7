"""Floors under the figures of docs/accuracy.md, so that a change cannot lose them unnoticed."""

import pytest

from benchmarks.accuracy.bench import Bench
from benchmarks.accuracy.drawn_rows import edit_distance
from harf.media.recordings import read_video
from harf.models.bundle import DEFAULT_BUNDLE
from harf_training.data.sources import open_source


@pytest.fixture(scope="module")
def bench(data):
    return Bench(data, DEFAULT_BUNDLE)


def read(bench, name):
    clips = open_source(bench.data / "clips" / name)
    return [
        (bench.text(read_video(clips.path / file)), label)
        for file, label in zip(clips.names, clips.labels, strict=True)
    ]


def test_a_stranger_is_read(bench):
    assert sum(text == label for text, label in read(bench, "dictionary")) >= 24


def test_people_who_are_not_signing_write_nothing(bench):
    assert {text for text, _ in read(bench, "no-sign")} == {""}


def test_letter_error_counts_each_kind_of_mistake():
    assert [edit_distance("abc", got) for got in ("abc", "ac", "abbc", "axc", "")] == [0, 1, 1, 1, 3]
