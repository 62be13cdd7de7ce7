import keras
import numpy as np
import pytest

from harf.alphabets.vocabulary import Vocabulary
from harf.core.errors import HarfError
from harf.models.bundle import open_bundle
from harf_convert import export
from harf_convert.bundling import convert_folder
from harf_training.hands.networks import read_hand_files
from harf_training.runs.folders import save_trained
from harf_training.signs.linear import dense
from harf_training.signs.trained import Trained

INPUTS = np.random.default_rng(0).normal(size=(100, 30)).astype(np.float32)


def saved(folder, calibration):
    """A model that is decided by its first two inputs."""
    features = keras.Input((30,))
    model = keras.Model(features, dense(features, 5 * np.eye(30, 2), np.zeros(2), "softmax"))
    trained = Trained(model=model, input={"kind": "glove"}, calibration=calibration)
    save_trained(
        folder,
        "feedforward",
        Vocabulary(name="two", signs=("a", "b")),
        trained,
        read_hand_files(open_bundle()),
    )
    return folder


def test_a_model_that_int8_spoils_stays_float_or_fails_if_int8_is_demanded(tmp_path):
    folder = saved(tmp_path, INPUTS * np.float32([1] * 29 + [1000]))
    with pytest.raises(HarfError, match=r"classifier.tflite disagrees .* --precision float"):
        convert_folder(folder, tmp_path / "m.harf", precision="int8")
    assert not (tmp_path / "m.harf").exists()
    assert convert_folder(folder, tmp_path / "m.harf").parity["classifier.tflite"]["bits"] == 32


def test_a_converter_that_goes_wrong_is_caught(tmp_path, monkeypatch):
    to_onnx = export.to_onnx
    monkeypatch.setattr(export, "to_onnx", lambda graph, *a, **k: to_onnx(lambda x: graph(-x), *a, **k))
    with pytest.raises(HarfError, match=r"classifier\.onnx disagrees"):
        convert_folder(saved(tmp_path, INPUTS), tmp_path / "m.harf")
