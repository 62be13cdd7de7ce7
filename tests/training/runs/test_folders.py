import json
import shutil

import numpy as np
import pytest

from harf.core.errors import InputError
from harf.models.bundle import MEDIAPIPE_LITE
from harf_training.runs.folders import FORMAT_VERSION, load_trained
from harf_training.signs.trained import predict
from tests.support import FIRST_RELEASE

STORED = json.loads((FIRST_RELEASE / "trained/model.json").read_bytes())


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FIRST_RELEASE / "trained", tmp_path / "model")


def test_a_folder_of_0_1_0_opens_whole():
    vocabulary, hand_network, trained = load_trained(FIRST_RELEASE / "trained")
    assert (vocabulary.signs, vocabulary.demo_word, hand_network) == (tuple("بشم"), "بشم", MEDIAPIPE_LITE)
    assert (trained.input, trained.credits) == ({"kind": "glove", "colours": None}, ("Drawn hands",))
    assert trained.accuracy == {"hands.csv, test part of the random split": 1}
    assert {sign: pose.tolist() for sign, pose in trained.poses.items()} == STORED["poses"]
    assert (len(trained.calibration), len(trained.validation), len(trained.test)) == (27, 3, 30)
    np.testing.assert_equal(predict(trained.model, trained.test.inputs).argmax(axis=1), trained.test.targets)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": FORMAT_VERSION + 1, "input": 3}, "newer Harf"),
        ({"format_version": 0}, "format_version: "),
        ({"format_version": 2}, "hand_network: field required"),
        ({"architecture": "transformer"}, "architecture: this Harf has no transformer"),
        ({"input": {"kind": "crop"}}, "input.crop.side: field required"),
        ({"poses": {"ب": [[0, 0]]}}, "poses.ب: a pose must be 21 points"),
        ({"answers": {"../test": {"targets": [], "missed": []}}}, "answers."),
        ({"accuracy": {"test": "high"}}, "accuracy.test: "),
    ],
)
def test_a_bad_description_gets_one_sentence_that_names_the_field(folder, change, cause):
    (folder / "model.json").write_text(json.dumps({**STORED, **change}))
    with pytest.raises(InputError) as refusal:
        load_trained(folder)
    assert cause in str(refusal.value) and "\n" not in str(refusal.value)


@pytest.mark.parametrize("name", ["model.json", "model.keras", "test.npy", "calibration.npy"])
def test_a_truncated_file_is_damage(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:-40])
    with pytest.raises(InputError, match="damaged"):
        load_trained(folder)


def test_a_folder_without_a_description_holds_no_model(tmp_path):
    with pytest.raises(InputError, match="no trained model"):
        load_trained(tmp_path)
