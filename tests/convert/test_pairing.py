"""A classifier is bundled with the hand network that it was trained with, whatever the default is by then."""

import json
import shutil

import cv2
import numpy as np
import pytest

from harf.models.bundle import MEDIAPIPE_LITE, open_bundle
from harf.models.tflite import TFLiteNetwork
from harf_training.distillation.originals import ORIGINALS
from harf_training.hands.networks import read_hand_files
from tests.support import FIRST_RELEASE
from tests.training.conftest import OTHER_NETWORK


def train(harf, folder):
    assert (
        harf("train", FIRST_RELEASE / "hands.csv", "--arch", "feedforward", "--epochs", 1, "--out", folder)[0]
        == 0
    )
    return folder


def convert(harf, folder, out):
    status, _, errors = harf("convert", folder, "--precision", "float", "--out", out)
    assert status == 0, errors
    return open_bundle(out)


def test_googles_network_is_named_after_the_pinned_weights():
    assert f"mediapipe-lite-{ORIGINALS['landmarks'].sha256[:12]}" == MEDIAPIPE_LITE.id


def test_a_folder_keeps_its_hand_network_when_the_default_changes(harf, tmp_path, other_default):
    with other_default() as other:
        folder = train(harf, tmp_path / "model")
    bundle = convert(harf, folder, tmp_path / "m.harf")
    assert (bundle.hand_network, bundle.manifest.credits) == (OTHER_NETWORK, OTHER_NETWORK.credits)
    assert read_hand_files(bundle) == read_hand_files(other)
    assert json.loads((folder / "report.json").read_bytes())["hand_network"] == OTHER_NETWORK.id


@pytest.mark.parametrize("replaced", [False, True])
def test_a_folder_that_lost_its_hand_network_is_refused(harf, tmp_path, other_default, replaced):
    with other_default():
        folder = train(harf, tmp_path / "model")
    (folder / "hands.harf").unlink()
    if replaced:
        shutil.copy(open_bundle().path, folder / "hands.harf")
    status, _, error = harf("convert", folder, "--out", tmp_path / "m.harf")
    assert status == 1 and f"hand network {OTHER_NETWORK.id}" in error and error.count("\n") == 1
    assert not (tmp_path / "m.harf").exists()


def test_a_folder_of_0_1_0_gets_googles_network_rebuilt_where_the_default_is_another(
    harf, tmp_path, other_default
):
    with other_default():
        bundle = convert(harf, FIRST_RELEASE / "trained", tmp_path / "m.harf")
    assert (bundle.hand_network, bundle.manifest.credits) == (
        MEDIAPIPE_LITE,
        ("Drawn hands", *MEDIAPIPE_LITE.credits),
    )
    assert (
        json.loads(harf("read", FIRST_RELEASE / "hand.png", "--model", bundle.path, "--json")[1])["text"]
        == "ش"
    )

    content = bundle.read("landmarks.tflite")
    rebuilt = TFLiteNetwork(content).run(cv2.imread(str(FIRST_RELEASE / "hand.png")))
    shipped = np.load(FIRST_RELEASE / "hand.npz")  # what the network of 0.1.0 makes of that picture
    shift = np.linalg.norm((rebuilt["points"] - shipped["points"]).reshape(21, 3)[:, :2], axis=1).mean()
    drift = np.linalg.norm(rebuilt["embedding"] - shipped["embedding"]) / np.linalg.norm(shipped["embedding"])
    assert shift < 1 and drift < 0.03
    assert len(content) < 1.5e6  # int8; in float it is 4 MB
