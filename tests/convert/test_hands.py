import subprocess
import sys

import numpy as np
import pytest

from harf.core.errors import HarfError
from harf.drawing.picture import draw_hand
from harf.models.bundle import open_bundle
from harf.models.tflite import TFLiteNetwork
from harf_convert.export import OnnxNetwork
from harf_convert.hands.checks import check
from harf_training.distillation.originals import ORIGINALS, fetch
from tests.support import FIRST_RELEASE, ROOT

BUNDLE = open_bundle()


class Shifted:
    def __init__(self, network, output, by):
        self._network, self._output, self._by = network, output, by

    def run(self, values):
        outputs = self._network.run(values)
        return {**outputs, self._output: outputs[self._output] + self._by}


def networks(name):
    """The two files of a network, which are converted apart and run by different runtimes."""
    tflite = TFLiteNetwork(BUNDLE.read(f"{name}.tflite"))
    pictures = [draw_hand(BUNDLE.poses[sign], tflite.input_shape[:2]) for sign in "بسل"]
    return tflite, OnnxNetwork(BUNDLE.read(f"{name}.onnx")), pictures


@pytest.mark.parametrize(
    ("name", "measures", "most"),
    [
        ("landmarks", {"landmark_shift_px", "presence_error"}, 0.5),
        ("tracker", {"landmark_shift_px", "presence_error"}, 1.0),
        ("palm", {"palm_shift", "palm_score_error"}, 0.01),
    ],
)
def test_the_shipped_tflite_and_onnx_files_agree(name, measures, most):
    errors = check(name, *networks(name))
    assert errors.keys() == measures and 0 < max(errors.values()) < most


def test_the_check_measures_a_known_shift():
    _, network, pictures = networks("landmarks")
    errors = check("landmarks", Shifted(network, "points", np.tile([0.3, 0.4, 9], 21)), network, pictures)
    assert errors["landmark_shift_px"] == pytest.approx(
        224 / network.input_shape[0] / 2
    )  # depth does not count


@pytest.mark.parametrize(
    ("name", "output", "by", "measure"),
    [
        ("landmarks", "points", 2, "landmark_shift_px"),
        ("landmarks", "points", np.nan, "landmark_shift_px"),
        ("landmarks", "presence", -0.05, "presence_error"),
        ("palm", "boxes", 5, "palm_shift"),
        ("palm", "logits", -8, "palm_score_error"),
    ],
)
def test_a_network_that_disagrees_fails_the_check(name, output, by, measure):
    converted, original, pictures = networks(name)
    with pytest.raises(HarfError, match=f"disagrees .*{measure}"):
        check(name, Shifted(converted, output, by), original, pictures)


def convert_into(bundle, photos, *options):
    command = [sys.executable, "-m", "harf_convert.hands", *photos, "--into", bundle, *options]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_googles_networks_and_a_tracker_convert_and_pass_their_checks(data, tmp_path):
    photos, student = sorted((data / "photos").glob("*.jpg"))[::4], "host_training/weights/landmarks.npz"
    result = convert_into(tmp_path / "hands.harf", photos, "--tracker", ROOT / student)
    assert result.returncode == 0, result.stderr[-500:]
    bundle = open_bundle(tmp_path / "hands.harf")
    assert 0 < bundle.manifest.parity["landmarks.tflite"]["landmark_shift_px"] < 0.7
    assert 0 < bundle.manifest.parity["tracker.tflite"]["landmark_shift_px"] < 2
    assert len(bundle.read("landmarks.tflite")) < len(bundle.read("landmarks.onnx"))  # int8 against FP16


def test_googles_networks_never_replace_those_of_another_classifier(other_default):
    with other_default() as other:
        before = other.path.read_bytes()
    result = convert_into(other.path, [FIRST_RELEASE / "hand.png"])
    assert result.returncode == 1 and "hand network other-1, not with mediapipe-lite" in result.stderr
    assert other.path.read_bytes() == before


def test_a_damaged_wheel_says_where_it_is(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "harf/mediapipe").mkdir(parents=True)
    (tmp_path / "harf/mediapipe/mediapipe-0.10.21-any.whl").write_bytes(b"half a download")
    with pytest.raises(HarfError, match=r"harf/mediapipe is damaged"):
        fetch(ORIGINALS["palm"])
