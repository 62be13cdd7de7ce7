"""A trained folder to a bundle, with every classifier file checked against the Keras model."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from harf.alphabets.vocabulary import Vocabulary
from harf.core.arrays import Floats
from harf.core.errors import HarfError, InputError
from harf.core.native import muted_stderr
from harf.core.progress import busy
from harf.models.bundle import MAX_UNPACKED_BYTES, Manifest, write_bundle
from harf.models.runtime import Network
from harf.models.tflite import TFLiteNetwork
from harf_convert.pairing import hand_files_for
from harf_convert.parity import Parity, measure, run_all
from harf_training.evaluation.scores import best_guesses, score_outputs
from harf_training.runs.folders import load_trained
from harf_training.signs.trained import Trained, predict

MAX_INT8_COST = 0.003
"""Of validation accuracy."""
CONVERTED_ACCURACY = "the test part, as converted"
_ONNX_INPUTS = 200  # a CPU only emulates FP16

log = logging.getLogger(__name__)


class Converted(NamedTuple):
    content: bytes
    bits: int
    parity: Parity
    cost: float
    """The validation accuracy that it loses."""


def convert_folder(folder: Path, out: Path, *, precision: str = "auto") -> Manifest:
    """With `auto`, a classifier that int8 or FP16 would spoil stays float32. A failure writes nothing."""
    if out.is_dir():
        raise InputError(f"{out} is a folder; give --out the name of a .harf file.")
    vocabulary, hand_network, trained = load_trained(folder)
    hands = hand_files_for(folder, hand_network)
    converter = _Converter(trained)
    files = {"classifier.tflite": converter.tflite(precision), "classifier.onnx": converter.onnx(precision)}
    for name, file in files.items():
        if not file.parity.is_close:
            remedy = "train the model again" if file.bits == 32 else "convert with --precision float"
            raise HarfError(f"{name} disagrees with the trained model (only {file.parity}); {remedy}.")
    networks = {**hands.files, **{name: file.content for name, file in files.items()}}
    if sum(map(len, networks.values())) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"The networks take over {MAX_UNPACKED_BYTES >> 20} MB; train a smaller architecture."
        )
    parity = {name: {"bits": file.bits, **file.parity._asdict()} for name, file in files.items()}
    manifest = Manifest(
        vocabulary=vocabulary,
        input=trained.input,
        hand_network=hands.network,
        accuracy={**trained.accuracy, **_test_accuracy(trained, vocabulary, files["classifier.tflite"])},
        parity={**hands.parity, **parity},
        credits=tuple(dict.fromkeys((*trained.credits, *hands.network.credits))),
    )
    out.parent.mkdir(parents=True, exist_ok=True)
    with busy("writing the bundle"):
        write_bundle(out, manifest, networks, trained.poses)
    return manifest


class _Converter:
    def __init__(self, trained: Trained) -> None:
        self._trained = trained
        self._shape = trained.calibration.shape[1:]
        self._inputs = trained.validation.inputs if trained.validation else trained.calibration
        self._original = predict(trained.model, self._inputs)

    def tflite(self, precision: str) -> Converted:
        from harf_convert.export import to_tflite

        model, samples = self._trained.model, self._trained.calibration
        if precision != "float":
            is_picture = samples.dtype == np.uint8
            with _exporting("int8 TFLite"):
                content = to_tflite(
                    self._graph, self._shape, samples=samples, pixels=is_picture, variables=model
                )
            small = self._check(content, 8, TFLiteNetwork(content))
            if precision == "int8" or (small.parity.is_close and small.cost <= MAX_INT8_COST):
                return small
            log.info(
                "The TFLite classifier stays float32: int8 costs %.2f points; %s.",
                100 * small.cost,
                small.parity,
            )
        with _exporting("float TFLite"):
            content = to_tflite(self._graph, self._shape, variables=model)
        return self._check(content, 32, TFLiteNetwork(content))

    def onnx(self, precision: str) -> Converted:
        from harf_convert.export import OnnxNetwork, to_onnx

        rows = slice(None, None, -(-len(self._inputs) // _ONNX_INPUTS))
        if precision != "float":
            with _exporting("FP16 ONNX"):
                content = to_onnx(self._graph, self._shape)
            small = self._check(content, 16, OnnxNetwork(content), rows)
            if precision == "int8" or small.parity.is_close:
                return small
            log.info("The ONNX classifier stays float32: in FP16, %s.", small.parity)
        with _exporting("float ONNX"):
            content = to_onnx(self._graph, self._shape, half=False)
        return self._check(content, 32, OnnxNetwork(content), rows)

    def _graph(self, inputs: Any) -> dict[str, Any]:
        return {"probabilities": self._trained.model(inputs, training=False)}

    def _check(self, content: bytes, bits: int, network: Network, rows: slice | None = None) -> Converted:
        original = self._original[rows or slice(None)]
        converted = run_all(network, self._inputs[rows] if rows else self._inputs)
        cost = 0.0
        if self._trained.validation:
            targets = self._trained.validation.targets[rows or slice(None)]
            cost = _accuracy(original, targets) - _accuracy(converted, targets)
        return Converted(content, bits, measure(original, converted), cost)


@contextmanager
def _exporting(form: str) -> Iterator[None]:
    with busy(f"converting to {form}"), muted_stderr():
        yield


def _accuracy(probabilities: Floats, targets: Floats) -> float:
    return float(np.mean(best_guesses(probabilities, targets) == targets))


def _test_accuracy(trained: Trained, vocabulary: Vocabulary, tflite: Converted) -> dict[str, float]:
    if not (test := trained.test):
        return {}
    outputs = run_all(TFLiteNetwork(tflite.content), test.inputs)
    return {CONVERTED_ACCURACY: score_outputs(outputs, test.targets, test.missed, vocabulary.signs).accuracy}
