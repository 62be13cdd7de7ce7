import json
import shutil

import pytest

from harf.models.bundle import MEDIAPIPE_LITE
from tests.support import FIRST_RELEASE
from tests.training.conftest import OTHER_NETWORK

COMMAND = "train", FIRST_RELEASE / "hands.csv", "--arch", "elman", "--epochs", 60, "--split", "random"


@pytest.fixture
def interrupted(tmp_path):
    """What Harf 0.1.0 left of COMMAND after one epoch."""
    return shutil.copytree(FIRST_RELEASE / "interrupted", tmp_path / "out")


def report(folder):
    return json.loads((folder / "report.json").read_bytes())


def test_a_run_of_0_1_0_resumes_to_the_result_that_it_would_have_had(
    harf, interrupted, other_default, caplog
):
    with other_default(MEDIAPIPE_LITE):  # a table needs only the network's name
        assert harf(*COMMAND, "--out", interrupted)[0] == 0
    assert "Resuming after epoch 1 of 60" in caplog.text
    unbroken = report(FIRST_RELEASE / "trained")["history"]["loss"]
    assert report(interrupted)["history"]["loss"] == pytest.approx(unbroken, rel=1e-3)


def test_a_run_never_resumes_with_another_hand_network(harf, interrupted, other_default, caplog):
    with other_default():
        status, _, error = harf(*COMMAND, "--out", interrupted)
        assert status == 1 and f"another hand network ({MEDIAPIPE_LITE.id})" in error
        assert harf(*COMMAND, "--out", interrupted, "--overwrite")[0] == 0
    assert "Training for 60 epochs" in caplog.text and "Resuming" not in caplog.text
    assert report(interrupted)["hand_network"] == OTHER_NETWORK.id


def test_an_interrupted_run_remembers_its_hand_network(harf, tmp_path, other_default, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("harf_training.runs.training.score_test", interrupt)
    with other_default():
        assert harf(*COMMAND, "--out", tmp_path / "out")[0] == 130
    assert f"another hand network ({OTHER_NETWORK.id})" in harf(*COMMAND, "--out", tmp_path / "out")[2]
