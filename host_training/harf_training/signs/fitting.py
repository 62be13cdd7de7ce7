"""The one training loop: streamed batches, a one-cycle schedule, and a checkpoint after each epoch."""

import json
import logging
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import keras
import numpy as np
import tensorflow as tf

from harf.core.arrays import Floats
from harf.core.errors import InputError
from harf.core.progress import progress_bar
from harf_training.data.examples import Examples, batches
from harf_training.signs import devices
from harf_training.signs.job import Job

MAX_VALIDATED = 1500
"""Validation examples that are scored after each epoch."""
_WARM_UP = 0.15
_LAST_STRETCH = 0.2

Augment = Callable[[Floats, np.random.Generator], Floats]

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Recipe:
    build: Callable[[], keras.Model]
    """Makes the untrained model, which ends in a float32 softmax."""
    epochs: int
    min_steps: int
    """A small set gets more epochs than the default, until it has had this many batches."""
    batch_size: int
    peak_rate: float
    optimiser: Callable[[Any], Any] = keras.optimizers.Adam
    smoothing: float = 0.0
    augment: Augment | None = None
    last_augment: Augment | None = None
    """Takes over for the last fifth of the batches."""
    chances: Floats | None = None
    """Of each training example to be drawn. Without them an epoch draws each once."""
    patience: int | None = None
    """Stop after this many epochs without a better validation loss, and keep the best weights."""
    mixed_precision: bool = True


class Fitted(NamedTuple):
    model: keras.Model
    """In float32, whatever it was trained in."""
    history: dict[str, list[float]]


def fit(recipe: Recipe, training: Examples, validation: Examples, job: Job) -> Fitted:
    steps = -(-len(training) // recipe.batch_size)
    epochs = job.settings.epochs or max(recipe.epochs, -(-recipe.min_steps // steps))
    policy = devices.fastest_policy() if recipe.mixed_precision else "float32"
    strategy = devices.choose_strategy()
    keras.utils.set_random_seed(job.settings.seed)
    with strategy.scope(), devices.precision(policy):
        model = recipe.build()
        model.compile(
            recipe.optimiser(_one_cycle(recipe.peak_rate, epochs * steps)),
            keras.losses.CategoricalCrossentropy(label_smoothing=recipe.smoothing),
            metrics=["accuracy"],
            jit_compile=False,  # XLA bypasses oneDNN, and then trains at a third of the speed on a CPU
        )
        model.optimizer.build(model.trainable_variables)
        progress = _Progress(
            model, recipe.patience, validation.sample(MAX_VALIDATED), job.folder / "checkpoint.npz"
        )
    done = progress.epochs_done
    if done:
        log.info("Resuming after epoch %d of %d.", done, epochs)
    if done < epochs and not progress.is_out_of_patience:
        log.info(
            "Training for %d epochs in %s on %d device(s).", epochs, policy, strategy.num_replicas_in_sync
        )
        dataset = _dataset(recipe, training, model, range(done, epochs), steps, job.settings.seed)
        model.fit(
            dataset,
            initial_epoch=done,
            epochs=epochs,
            steps_per_epoch=steps,
            callbacks=[progress],
            shuffle=False,
            verbose=0,
        )
    with devices.precision("float32"):
        portable = recipe.build()
    portable.set_weights(progress.best or model.get_weights())
    return Fitted(portable, progress.history)


def _one_cycle(peak: float, steps: int) -> Any:
    rising = int(steps * _WARM_UP)
    return keras.optimizers.schedules.CosineDecay(
        peak / 25, steps - rising, warmup_target=peak, warmup_steps=rising
    )


def _dataset(recipe: Recipe, training: Examples, model: Any, epochs: range, steps: int, seed: int) -> Any:
    answers = np.eye(model.output_shape[-1], dtype=np.float32)
    size, count = recipe.batch_size, len(training)

    def stream() -> Iterator[tuple[Floats, Floats]]:
        for epoch in epochs:
            # Seeded by epoch, so that a resumed run sees the batches that it would have seen.
            generator = np.random.default_rng([seed, epoch])
            if recipe.chances is None:
                order = np.resize(generator.permutation(count), (steps, size))
            else:
                order = generator.choice(count, (steps, size), p=recipe.chances)
            for step, rows in enumerate(order):
                is_late = epoch + step / steps >= (1 - _LAST_STRETCH) * epochs.stop
                augment = (recipe.last_augment if is_late else None) or recipe.augment
                inputs = training.inputs[rows]
                yield augment(inputs, generator) if augment else inputs, answers[training.targets[rows]]

    shapes = (size, *model.input_shape[1:]), (size, len(answers))
    return tf.data.Dataset.from_generator(
        stream, output_signature=tuple(map(tf.TensorSpec, shapes))
    ).prefetch(2)


class _Progress(keras.callbacks.Callback):
    """Validates, reports, stops early and checkpoints. Keras's own callbacks forget on resuming."""

    def __init__(self, model: keras.Model, patience: int | None, validation: Examples, path: Path) -> None:
        super().__init__()
        self.history: dict[str, list[float]] = {}
        self.best: list[Floats] = []
        self._patience, self._validation, self._path = patience, validation, path
        self._infer = tf.function(lambda inputs: model(inputs, training=False), autograph=False)
        self._state = [*model.non_trainable_variables, *model.trainable_variables, *model.optimizer.variables]
        if path.is_file():
            with np.load(path) as saved:
                for place, variable in enumerate(self._state):
                    variable.assign(saved[f"state{place}"])
                self.best = [saved[name] for name in saved.files if name.startswith("best")]
                self.history = json.loads(saved["history"].item())

    @property
    def epochs_done(self) -> int:
        return len(self.history.get("loss", ()))

    @property
    def is_out_of_patience(self) -> bool:
        return self._patience is not None and self._epochs_since_best() >= self._patience

    def on_train_begin(self, logs: Any = None) -> None:
        steps, epochs = self.params["steps"], self.params["epochs"]
        self._bar = progress_bar(None, "training", total=steps * epochs, initial=steps * self.epochs_done)
        self._saved_at = -np.inf

    def on_train_batch_end(self, batch: int, logs: Any = None) -> None:
        self._bar.update()

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        if not np.isfinite(logs["loss"]):
            raise InputError("Training diverged; try another --seed.")
        figures = {"loss": logs["loss"], "accuracy": logs["accuracy"], **self._validate()}
        for name, value in figures.items():
            self.history.setdefault(name, []).append(float(value))
        if self._patience and self._validation and not self._epochs_since_best():
            self.best = self.model.get_weights()
        self.model.stop_training = self.is_out_of_patience
        is_last = self.model.stop_training or epoch + 1 == self.params["epochs"]
        if is_last or time.monotonic() - self._saved_at > 2:  # tiny models pass many epochs a second
            self._save()
            self._bar.clear()
            told = ", ".join(f"{name} {value:.4f}" for name, value in figures.items())
            log.info("Epoch %d of %d: %s", epoch + 1, self.params["epochs"], told)

    def on_train_end(self, logs: Any = None) -> None:
        self._bar.close()

    def _validate(self) -> dict[str, Any]:
        if not self._validation:
            return {}
        # Not `predict_on_batch`, which would give the whole batch to every mirrored device.
        outputs = np.concatenate([self._infer(batch) for batch in batches(self._validation.inputs)])
        truths = outputs[np.arange(len(outputs)), self._validation.targets]
        right = outputs.argmax(axis=1) == self._validation.targets
        return {"val_loss": -np.log(truths + 1e-7).mean(), "val_accuracy": right.mean()}

    def _epochs_since_best(self) -> int:
        return int(np.argmin(self.history.get("val_loss", [0])[::-1]))

    def _save(self) -> None:
        arrays = {f"state{place}": variable.numpy() for place, variable in enumerate(self._state)}
        arrays |= {f"best{place}": weights for place, weights in enumerate(self.best)}
        partial = self._path.with_suffix(".partial.npz")
        np.savez(partial, history=json.dumps(self.history), **arrays)
        partial.replace(self._path)
        self._saved_at = time.monotonic()
