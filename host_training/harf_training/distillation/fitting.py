"""Trains several students on the same batches, on whichever device and back end Keras has."""

import logging
import math
import time
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import keras
import numpy as np

from harf.core.errors import HarfError, InputError
from harf_training.distillation import crops, windows
from harf_training.distillation.batches import batches, echoed
from harf_training.distillation.replay import Replay
from harf_training.distillation.soap import Soap
from harf_training.distillation.students import LandmarkStudent, PalmStudent, Student

_WARM_UP_STEPS = 200
_WEIGHT_DECAY = 0.01
_ROUND = 80  # steps at one learning rate, and along the same axes
_SAVE_SECONDS = 90

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Course:
    steps: int
    batch_size: int
    peak_rate: float
    workers: int
    seconds: float = math.inf
    """The schedule is hurried to end within these."""


class Cohort(keras.Model):
    def __init__(self, starts: Mapping[str, Replay], kind: type[Student]) -> None:
        super().__init__()
        precision = "bfloat16" if _has_gpu() else "float32"
        self.students = {name: kind(start, precision) for name, start in starts.items()}
        self.built = True

    def call(self, batch: dict[str, Any]) -> Any:
        return {name: student(batch) for name, student in self.students.items()}

    def compute_loss(self, x: Any, y: Any, y_pred: Any, sample_weight: Any, training: bool = True) -> Any:
        return sum(
            self.students[name].WEIGHTS[loss] * value
            for name in y_pred
            for loss, value in y_pred[name].items()
        )

    def compute_metrics(self, x: Any, y: Any, y_pred: Any, sample_weight: Any = None) -> dict[str, Any]:
        parts = {f"{name} {loss}": value for name in y_pred for loss, value in y_pred[name].items()}
        return self.get_metrics_result() | parts


def train(starts: Mapping[str, Replay], pack: Path, course: Course, out: Path) -> None:
    """Writes each student as NAME.npz in `out`. An interrupted course goes on from its checkpoint there."""
    began = saved = time.monotonic()
    are_palms = {"boxes" in start.outputs for start in starts.values()}
    if len(are_palms) > 1:
        raise InputError("Palm and landmark networks learn from different pictures; train them apart.")
    model = Cohort(starts, PalmStudent if any(are_palms) else LandmarkStudent)
    make, mirror, side = (
        (windows.make_windows, windows.mirror_answers, windows.SIDE)
        if any(are_palms)
        else (crops.make_crops, crops.mirror_answers, crops.SIDE)
    )
    optimiser = Soap(0.0, weight_decay=_WEIGHT_DECAY)
    model.compile(optimiser, jit_compile=keras.backend.backend() == "jax")
    model.optimizer.build(model.trainable_variables)
    stamp = (
        f"{[start.digest for start in starts.values()]} {course.steps} {course.batch_size} {course.peak_rate}"
    )
    checkpoint = out / "checkpoint.npz"
    progress = first = _resume(model, checkpoint, stamp)
    step, timed_from = int(model.optimizer.iterations.numpy()), None
    shape = (course.batch_size, side, side, 3)
    losses: list[dict[str, float]] = []
    with batches(make, pack, shape, seed=f"{stamp} {step}", workers=course.workers) as stream:
        examples = echoed(stream, mirror)
        while progress < 1:
            count = min(_ROUND if step else 10, max(course.steps - step, 1))
            warmth = min((step + count / 2) / min(_WARM_UP_STEPS, course.steps / 10), 1)
            optimiser.learning_rate = course.peak_rate * warmth * (1 - progress)
            # Not `fit`: TensorFlow's generators make the allocator hand memory back after every step.
            for pictures, answers in islice(examples, count):
                losses.append(model.train_on_batch({"pictures": pictures, **answers}, return_dict=True))
            if not math.isfinite(losses[-1]["loss"]):
                raise HarfError(f"Training diverged at step {step}; delete {checkpoint} and lower --rate.")
            optimiser.turn()
            now, step = time.monotonic(), step + count
            timed_from = timed_from or now  # the first round is mostly compiling
            left = max(course.seconds - (timed_from - began), 1e-9)
            progress = max(step / course.steps, first + (1 - first) * (now - timed_from) / left)
            if now - saved > _SAVE_SECONDS or progress >= 1:
                saved = now
                _save(model, checkpoint, stamp, progress)
                figures = ", ".join(f"{name} {np.mean([x[name] for x in losses]):.4f}" for name in losses[0])
                log.info("%.0f s, step %d, %.0f%%: %s", now - began, step, 100 * min(progress, 1), figures)
                losses.clear()
    checkpoint.unlink()


def _has_gpu() -> bool:
    if keras.backend.backend() == "tensorflow":
        import tensorflow as tf

        return bool(tf.config.list_physical_devices("GPU"))
    return any(not name.startswith("cpu") for name in keras.distribution.list_devices())


def _state(model: Cohort) -> list[Any]:
    return [*model.trainable_variables, *model.optimizer.variables]


def _save(model: Cohort, checkpoint: Path, stamp: str, progress: float) -> None:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    for name, student in model.students.items():
        student.trained().save(checkpoint.with_name(f"{name}.npz"))
    partial = checkpoint.with_suffix(".partial.npz")
    np.savez(partial, *(variable.numpy() for variable in _state(model)), stamp=stamp, progress=progress)
    partial.replace(checkpoint)


def _resume(model: Cohort, checkpoint: Path, stamp: str) -> float:
    """The share of the course that is done."""
    if not checkpoint.exists():
        return 0.0
    with np.load(checkpoint) as saved:
        if saved["stamp"] != stamp:
            raise InputError(f"{checkpoint} is of other students or options; repeat those, or delete it.")
        for number, variable in enumerate(_state(model)):
            variable.assign(saved[f"arr_{number}"])
        return float(saved["progress"])
