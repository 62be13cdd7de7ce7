import subprocess
import sys

import numpy as np
import pytest

from harf.core.errors import HarfError
from harf.drawing.picture import draw_hand
from harf.models.bundle import open_bundle
from harf.models.runtime import open_runtime
from harf_convert.hands.checks import check

BUNDLE = open_bundle()


class Shifted:
    def __init__(self, network, output, by):
        self._network, self._output, self._by = network, output, by

    def run(self, values):
        outputs = self._network.run(values)
        return {**outputs, self._output: outputs[self._output] + self._by}


@pytest.mark.parametrize(
    ("name", "output", "by"),
    [
        ("landmarks", "points", 3),
        ("landmarks", "points", np.nan),
        ("palm", "boxes", 5),
        ("palm", "logits", -2),
    ],
)
def test_a_network_that_disagrees_fails_the_check(name, output, by):
    network = open_runtime("tflite").load(BUNDLE, name)
    pictures = [draw_hand(BUNDLE.poses[sign], network.input_shape[:2]) for sign in "بسل"]
    assert not any(check(name, network, network, pictures).values())
    with pytest.raises(HarfError, match="disagrees"):
        check(name, Shifted(network, output, by), network, pictures)


def test_googles_networks_convert_and_pass_their_checks(data, tmp_path):
    photos = sorted((data / "photos").glob("*.jpg"))[::4]
    command = [sys.executable, "-m", "harf_convert.hands", *photos, "--into", tmp_path / "hands.harf"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr[-500:]
    bundle = open_bundle(tmp_path / "hands.harf")
    assert 0 < bundle.manifest.parity["landmarks.tflite"]["landmark_shift_px"] < 1.5
    assert len(bundle.read("landmarks.tflite")) < len(bundle.read("landmarks.onnx"))  # int8 against FP16
