"""Runs the real Harf 0.1.0, from the repository's history, beside today's. The hands are drawn."""

import json
import os
import subprocess
import sys
import zipfile
from dataclasses import asdict

import numpy as np
import pytest

from harf.models.bundle import MEDIAPIPE_LITE, open_bundle
from harf_training.runs.folders import load_trained
from harf_training.signs.trained import predict
from tests.support import FIRST_RELEASE, unpack_first_release
from tests.training.conftest import default_bundle, write_drawn_crops

OPTIONS = {
    "landmarks": ["--epochs", "20"],
    "hybrid": ["--epochs", "1", "--runs", "1", "--evaluations", "50", "--optimisers", "swarm"],
    "hog-svm": [],
    "small-cnn": ["--epochs", "1", "--input", "frame"],
    **{
        name: ["--epochs", "1"]
        for name in ("compact", "arsl-cnn", "feedforward", "elman", "jordan", "recurrent")
    },
}
TRAIN_ALL = f"""
from pathlib import Path
import numpy as np
from edge.cli import main
from host_training.trained import load_trained, predict

for name, options in {OPTIONS}.items():
    assert main(["train", "crops", "--arch", name, "--split", "random", "--out", name, *options]) == 0
    trained = load_trained(Path(name)).trained
    np.save(name + ".npy", predict(trained.model, trained.test.inputs))
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """A folder with the code of 0.1.0."""
    folder = tmp_path_factory.mktemp("release")
    unpack_first_release(folder)
    return folder


def run_in(release, *words):
    environment = {**os.environ, "PYTHONPATH": str(release)}
    done = subprocess.run(
        [sys.executable, *words], cwd=release, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-1000:]
    return done.stdout


@pytest.fixture(scope="module")
def trained(release, poses):
    """The same folder, with a model of each architecture and its answers."""
    write_drawn_crops(release / "crops", poses, 7)
    run_in(release, "-c", TRAIN_ALL)
    return release


@pytest.mark.parametrize("name", OPTIONS)
def test_its_trained_models_answer_as_they_did_and_convert(harf, trained, name, tmp_path):
    saved = load_trained(trained / name)
    answers = predict(saved.trained.model, saved.trained.test.inputs)
    np.testing.assert_allclose(answers, np.load(trained / f"{name}.npy"), atol=1e-5)
    assert (saved.hand_network, set(saved.trained.poses)) == (MEDIAPIPE_LITE, set("شمب"))
    with default_bundle(
        trained / "edge/models/default.harf"
    ):  # spares each model a rebuild of the hand networks
        status, _, errors = harf(
            "convert", trained / name, "--precision", "float", "--out", tmp_path / "m.harf"
        )
    assert status == 0, errors
    accuracy = json.loads((trained / name / "report.json").read_bytes())["accuracy"]
    assert set(open_bundle(tmp_path / "m.harf").manifest.accuracy.values()) == {accuracy}


def test_its_default_architecture_converts_to_a_bundle_that_both_releases_read(harf, trained, tmp_path):
    out, shipped = tmp_path / "m.harf", trained / "edge/models/default.harf"
    with default_bundle(shipped):
        assert harf("convert", trained / "landmarks", "--out", out)[0] == 0
    assert open_bundle(out).read("landmarks.tflite") == open_bundle(shipped).read("landmarks.tflite")
    assert json.loads(harf("evaluate", trained / "crops", "--model", out, "--json")[1])["accuracy"] == 1
    read = run_in(trained, "-m", "edge", "read", FIRST_RELEASE / "hand.png", "--model", out, "--json")
    assert json.loads(read)["text"] == "ش"


def test_its_reports_are_compared(harf, trained):
    status, lines, _ = harf("compare", *(trained / name for name in OPTIONS), "--json")
    assert status == 0 and len(lines.splitlines()) == len(OPTIONS) - 1


def test_its_default_bundle_opens_whole_and_reads(harf, release):
    bundle = open_bundle(release / "edge/models/default.harf")
    bundle.verify()
    stored = json.loads(zipfile.ZipFile(bundle.path).read("manifest.json"))
    opened = json.loads(json.dumps({**asdict(bundle.manifest), "checksums": bundle.checksums}))
    assert opened.pop("hand_network")["id"] == MEDIAPIPE_LITE.id
    assert {"format_version": 1, **opened} == stored and len(bundle.poses) == 31
    assert (
        json.loads(harf("read", FIRST_RELEASE / "hand.png", "--model", bundle.path, "--json")[1])["text"]
        == "ش"
    )
