"""What an architecture returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from harf.core.arrays import Floats
from harf_training.data.examples import Examples, Rows, batches


@dataclass(frozen=True, kw_only=True, eq=False)
class Trained:
    model: Any
    """A float32 Keras model from one input to the probability of each sign."""
    input: Mapping[str, Any]
    """The bundle manifest's `input`."""
    calibration: Floats
    """A few hundred real training inputs, which set the int8 ranges."""
    validation: Examples | None = None
    """Conversion is checked on these, or else on the calibration inputs."""
    test: Examples | None = None
    poses: Mapping[str, Floats] = field(default_factory=dict)
    history: Mapping[str, Sequence[float]] = field(default_factory=dict)
    """By epoch: `loss`, `accuracy`, `val_loss` and `val_accuracy`, or some of them."""
    credits: tuple[str, ...] = ()
    accuracy: Mapping[str, float] = field(default_factory=dict)
    details: Mapping[str, Any] = field(default_factory=dict)
    """Further figures for the report, as JSON values."""


def predict(model: Any, inputs: Rows) -> Floats:
    outputs = [model.predict_on_batch(batch.astype(np.float32)) for batch in batches(inputs)]
    return np.concatenate(outputs) if outputs else np.zeros((0, model.output_shape[-1]), np.float32)
