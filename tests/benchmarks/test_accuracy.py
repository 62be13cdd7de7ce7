"""Floors under the figures of docs/accuracy.md. Each leaves one clip for another CPU's 8-bit rounding."""

import pytest

from benchmarks.accuracy.bench import Bench
from benchmarks.accuracy.scoring import edit_distance, outcomes
from harf.drawing.animation import Animation
from harf.drawing.picture import Placement
from harf.media.recordings import read_video
from harf.models.bundle import DEFAULT_BUNDLE
from harf.recognition.reader.text import to_text
from harf_training.data.sources import open_source


@pytest.fixture(scope="module")
def bench():
    return Bench(None, DEFAULT_BUNDLE)


def read(bench, folder):
    clips = open_source(folder)
    return [bench.on_kiosk(read_video(folder / file)).text for file in clips.names], clips.labels


@pytest.mark.parametrize(("name", "right", "wrong"), [("dictionary", 25, 1), ("closeup", 15, 10)])
def test_a_stranger_is_read(bench, data, name, right, wrong):
    counts = outcomes(*read(bench, data / "clips" / name))
    assert counts.right >= right and counts.wrong <= wrong, counts


def test_people_who_are_not_signing_write_a_letter_at_most(bench, data):
    texts, _ = read(bench, data / "clips/no-sign")
    assert len("".join(texts)) <= 1, texts


def test_the_figures_pay_for_the_kiosks_edge_zones(bench, poses):
    frames = list(Animation(["ل"], poses).frames(10, placement=Placement(0.1, 0.43, 0.3)))
    assert (to_text(bench.as_file(frames)), bench.on_kiosk(frames).text) == ("ل", "")


def test_silence_is_no_right_answer_even_where_a_sign_has_no_base_letter():
    counts = outcomes(["", "ا", "أ", "ب", ""], "ءأأأآ", or_else=["", "ا", "ا", "ا", "ا"])
    assert counts == (2, 1, 2)


def test_letter_error_counts_each_kind_of_mistake():
    assert [edit_distance("abc", got) for got in ("abc", "ac", "abbc", "axc", "")] == [0, 1, 1, 1, 3]
