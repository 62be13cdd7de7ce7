"""Whether a converted hand network still agrees with its float original."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.errors import HarfError
from harf.models.runtime import Network

_SIDE = 224  # shifts are given as in a crop of this size, whatever the network's
_LIMITS = {
    "landmark_shift_px": 1.5,  # Google's lite and full networks differ by about 4
    "presence_error": 0.03,
    "palm_shift": 0.08,  # in palm widths; the crop made from it is 2.6 palms wide
    "palm_score_error": 0.06,
}


def check(name: str, converted: Network, original: Network, inputs: Sequence[Image]) -> dict[str, float]:
    """Mean differences on `inputs`; raises where one is past its limit."""
    scale = _SIDE / original.input_shape[0]
    measure = _palm_errors if name.startswith("palm") else partial(_landmark_errors, scale=scale)
    rows = [measure(converted.run(picture), original.run(picture)) for picture in inputs]
    means = {key: float(np.mean([row[key] for row in rows if key in row])) for key in set().union(*rows)}
    for key, mean in means.items():
        if not mean <= _LIMITS[key]:
            raise HarfError(
                f"{name} disagrees with its float original ({key} is {mean:.3g}, over {_LIMITS[key]}); "
                "calibrate on more, and more varied, pictures of hands."
            )
    return {key: round(means[key], 4) for key in sorted(means)}


def _landmark_errors(got: dict[str, Floats], wanted: dict[str, Floats], scale: float) -> dict[str, float]:
    errors = {"presence_error": abs(got["presence"][0] - wanted["presence"][0])}
    if wanted["presence"][0] > 0.5:
        shifts = (got["points"] - wanted["points"]).reshape(21, 3)[:, :2]
        errors["landmark_shift_px"] = scale * np.linalg.norm(shifts, axis=1).mean()
    return errors


def _palm_errors(got: dict[str, Floats], wanted: dict[str, Floats]) -> dict[str, float]:
    scores = [1 / (1 + np.exp(-outputs["logits"].max())) for outputs in (got, wanted)]
    errors = {"palm_score_error": abs(scores[0] - scores[1])}
    if scores[1] > 0.5:
        best = wanted["logits"].argmax()
        box = wanted["boxes"][best]
        errors["palm_shift"] = np.linalg.norm(got["boxes"][best, :2] - box[:2]) / box[2]
    return errors
