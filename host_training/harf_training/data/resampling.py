"""Evening out the classes of the training part, as Alani and Cosma (2021) compare."""

import numpy as np

from harf.core.errors import InputError
from harf_training.data.examples import Examples

_SMOTE_NEIGHBOURS = 5


def resample(training: Examples, method: str, *, seed: int) -> Examples:
    """Only SMOTE holds the inputs in memory; the random methods choose row numbers."""
    if method == "none":
        return training
    if method == "smote":
        return _smote(training, seed)
    from imblearn.over_sampling import RandomOverSampler
    from imblearn.under_sampling import RandomUnderSampler

    sampler = {"rmu": RandomUnderSampler, "rmo": RandomOverSampler}[method](random_state=seed)
    rows, _ = sampler.fit_resample(np.arange(len(training))[:, None], training.targets)
    return training.select(np.sort(rows[:, 0]))


def _smote(training: Examples, seed: int) -> Examples:
    from imblearn.over_sampling import SMOTE

    fewest = int(np.bincount(training.targets).min())
    if fewest < 2:
        raise InputError("SMOTE needs two training examples of every sign; add some, or use --resample rmo.")
    inputs = training.inputs[:]
    sampler = SMOTE(k_neighbors=min(_SMOTE_NEIGHBOURS, fewest - 1), random_state=seed)
    # As floats: the difference of two uint8 pictures would wrap around.
    mixed, targets = sampler.fit_resample(
        inputs.reshape(len(inputs), -1).astype(np.float32), training.targets
    )
    if inputs.dtype == np.uint8:
        np.rint(mixed, out=mixed)
    return Examples(mixed.astype(inputs.dtype).reshape(-1, *inputs.shape[1:]), targets)
