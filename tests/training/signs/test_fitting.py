import os
import subprocess
import sys
import tracemalloc
from dataclasses import replace

import keras
import numpy as np
import pytest

from harf.alphabets.vocabulary import Vocabulary
from harf_training.data.examples import Examples, store_rows
from harf_training.signs import devices
from harf_training.signs.compact import ConvolutionMuon
from harf_training.signs.fitting import Recipe, fit
from harf_training.signs.job import Job
from harf_training.signs.layers import FusedBatchNorm, softmax_head
from harf_training.signs.trained import predict
from tests.support import ROOT


def build():
    layers = keras.layers
    stack = [
        layers.Conv2D(4, 3),
        FusedBatchNorm(),
        layers.Conv2D(4, 3),
        layers.Dropout(0.1),
        layers.Flatten(),
    ]
    return keras.Sequential([keras.Input((6, 6, 1)), *stack, softmax_head(2)])


RECIPE = Recipe(build=build, epochs=4, min_steps=0, batch_size=8, peak_rate=0.03, optimiser=ConvolutionMuon)
TARGETS = np.arange(64) % 2
EXAMPLES = Examples(
    np.random.default_rng(0).normal(TARGETS, 0.5, (1, 6, 6, 64)).T.astype(np.float32), TARGETS
)


def fit_in(folder, recipe=RECIPE, training=EXAMPLES, validation=EXAMPLES):
    folder.mkdir(exist_ok=True)
    vocabulary = Vocabulary(name="two", signs=("a", "b"))
    job = Job(training=(), validation=(), test=(), vocabulary=vocabulary, folder=folder)
    return fit(recipe, training, validation, job)


def assert_learned(model):
    assert model.layers[0].compute_dtype == "float32"
    assert (predict(model, EXAMPLES.inputs).argmax(axis=1) == TARGETS).mean() > 0.95


def test_an_interrupted_run_resumes_to_the_very_same_model(tmp_path, monkeypatch, caplog):
    whole = fit_in(tmp_path / "whole")

    def interrupt(callback, epoch, logs=None):
        if epoch == 1:
            raise KeyboardInterrupt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(keras.callbacks.Callback, "on_epoch_begin", interrupt)
        fit_in(tmp_path / "parts")
    caplog.set_level("INFO", "harf_training")
    resumed = fit_in(tmp_path / "parts")
    assert "Resuming after epoch 1 of 4" in caplog.text
    assert resumed.history == whole.history
    np.testing.assert_equal(resumed.model.get_weights(), whole.model.get_weights())


def test_early_stopping_keeps_the_best_epoch(tmp_path):
    contrary = Examples(EXAMPLES.inputs, 1 - TARGETS)
    model, history = fit_in(tmp_path, replace(RECIPE, epochs=30, patience=2), validation=contrary)
    assert len(history["loss"]) == np.argmin(history["val_loss"]) + 3
    loss = -np.log(predict(model, contrary.inputs)[np.arange(64), contrary.targets]).mean()
    assert loss == pytest.approx(min(history["val_loss"]), rel=0.05)


def test_the_gpu_number_format_learns_with_loss_scaling(tmp_path, monkeypatch):
    monkeypatch.setattr(devices, "fastest_policy", lambda: "mixed_float16")
    built = []
    assert_learned(fit_in(tmp_path, replace(RECIPE, build=lambda: built.append(build()) or built[-1])).model)
    assert built[0].layers[0].compute_dtype == "float16"
    assert isinstance(built[0].optimizer, keras.optimizers.LossScaleOptimizer)


def test_two_logical_devices_share_the_training(tmp_path):
    script = f"""
import logging, pathlib, runpy, tensorflow as tf
(cpu,) = tf.config.list_physical_devices("CPU")
tf.config.set_logical_device_configuration(cpu, [tf.config.LogicalDeviceConfiguration()] * 2)
logging.basicConfig(level="INFO", force=True)
test = runpy.run_path({__file__!r})
for _ in ("trains", "resumes"):
    test["assert_learned"](test["fit_in"](pathlib.Path({str(tmp_path)!r})).model)
"""
    environment = {**os.environ, "CUDA_VISIBLE_DEVICES": ""}
    done = subprocess.run(
        [sys.executable, "-c", script],
        capture_output=True,
        text=True,
        env=environment,
        cwd=ROOT,
    )
    assert done.returncode == 0, done.stderr
    assert "on 2 device(s)" in done.stderr and "Resuming" in done.stderr


def test_stored_examples_are_never_held_in_memory_together(tmp_path):
    tracemalloc.start()
    rows = store_rows(tmp_path / "rows.npy", (np.full((64, 64), n % 256, np.uint8) for n in range(5000)))
    chosen = Examples(rows, np.zeros(5000)).select(np.arange(1, 5000)).inputs[[4998, 0]]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert chosen[:, 0, 0].tolist() == [4999 % 256, 1]
    assert peak < rows.path.stat().st_size / 20
