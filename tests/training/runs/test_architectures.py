"""Every architecture, from `harf train` to a bundle that reads. The hands are drawn."""

import json
import zipfile

import cv2
import keras
import numpy as np
import pytest

from harf.drawing.picture import Look, Placement, draw_hand
from harf_training.papers import arsl_cnn, glove
from harf_training.runs.architectures import ARCHITECTURES

OPTIONS = {
    "landmarks": ["--epochs", 30],
    "compact": ["--epochs", 40],
    "arsl-cnn": ["--epochs", 16, "--resample", "smote"],
    "hybrid": ["--epochs", 30, "--runs", 2, "--evaluations", 60],
    "hog-svm": [],
    "small-cnn": ["--epochs", 12, "--input", "frame"],
    **{name: ["--epochs", 60] for name in ("feedforward", "elman", "jordan", "recurrent")},
}
GLOVE = ((20, 220, 20), (20, 20, 220), (220, 20, 20), (20, 220, 220), (220, 20, 220), (220, 220, 20))


def train_and_convert(harf, data, folder, *options):
    status, _, errors = harf("train", data, "--split", "random", "--out", folder, *options)
    assert status == 0, errors
    status, _, errors = harf("convert", folder, "--out", folder / "model.harf")
    assert status == 0, errors
    return folder / "model.harf"


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_learns_and_converts(name, harf, tmp_path, drawn_crops, write_table):
    reads_tables = ARCHITECTURES[name].reads_tables
    data = write_table(tmp_path / "hands.csv", "شمب", 60) if reads_tables else drawn_crops
    bundle = train_and_convert(harf, data, tmp_path / "out", "--arch", name, *OPTIONS[name])

    assert json.loads((tmp_path / "out/report.json").read_bytes())["accuracy"] >= 0.9
    assert {"report.md", "confusion.png"} <= {path.name for path in (tmp_path / "out").iterdir()}
    assert {name.rpartition(".")[2] for name in zipfile.ZipFile(bundle).namelist()} == {
        "json",
        "onnx",
        "tflite",
    }
    assert json.loads(harf("evaluate", data, "--model", bundle, "--json")[1])["accuracy"] >= 0.9
    read = harf("read", drawn_crops / "ش/0.jpg", "--model", bundle, "--json")[1]
    assert json.loads(read)["text"] == "ش"
    if name == "compact":
        harf("spell", "شمب", "--out", tmp_path / "word.mp4", "--fps", 10)
        assert (
            json.loads(harf("read", tmp_path / "word.mp4", "--model", bundle, "--json")[1])["text"] == "شمب"
        )


def test_a_glove_model_learns_from_photos_by_the_colours_of_a_sample(harf, tmp_path, poses):
    generator = np.random.default_rng(0)
    for sign in "شبل":
        (tmp_path / "data" / sign).mkdir(parents=True)
        for number in range(10):
            placement = Placement(*generator.normal((0.5, 0.45, 0.6), 0.03))
            pixels = draw_hand(
                poses[sign], (320, 240), look=Look(glove=GLOVE, left=number % 2), placement=placement
            )
            (tmp_path / "data" / sign / f"{number}.png").write_bytes(
                cv2.imencode(".png", pixels)[1].tobytes()
            )
    options = "--arch", "elman", "--glove", tmp_path / "data/ش/0.png", "--epochs", 60
    bundle = train_and_convert(harf, tmp_path / "data", tmp_path / "out", *options)
    assert json.loads(harf("evaluate", tmp_path / "data", "--model", bundle, "--json")[1])["accuracy"] >= 0.9
    cv2.imwrite(str(tmp_path / "bare.png"), draw_hand(poses["ش"]))
    assert json.loads(harf("read", tmp_path / "bare.png", "--model", bundle, "--json")[1])["text"] == ""


def test_arsl_cnn_has_the_published_number_of_parameters():
    assert arsl_cnn.build(32, keras.layers.Identity()).count_params() == 2_697_600


def test_the_glove_networks_differ_by_their_feedback_links():
    plain = 31 * 15 + 16 * 30
    links = {"feedforward": 0, "elman": 15 * 15, "jordan": 30 * 15 + 30 * 30, "recurrent": 45 * 45}
    assert {name: glove.build(getattr(glove, name), 30).count_params() - plain for name in links} == links
