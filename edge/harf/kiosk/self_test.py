"""Proves, on a drawn hand, that a bundle's networks really run on this machine."""

import itertools

import numpy as np

from harf.core.errors import BundleError
from harf.core.frame import Frame
from harf.core.poses import is_flat
from harf.drawing.picture import WALL, Placement, draw_hand
from harf.models.bundle import open_bundle
from harf.recognition.model import Model
from harf.recognition.recogniser import Reading, Recogniser

_MOST_POSES = 8
_FRAMES = 3


def self_test(model: Model) -> None:
    """A model of landmarks must read one of its own poses. Any other must give sound probabilities.

    Models of pictures have never seen a drawing, so they cannot be expected to read one.
    """
    bundle, recogniser = model.bundle, Recogniser(model)
    solid = {sign: pose for sign, pose in bundle.poses.items() if not is_flat(pose)}
    must_read = bool(solid) and bundle.manifest.input["kind"] == "landmarks"
    for sign, pose in itertools.islice((solid or open_bundle().poses).items(), _MOST_POSES):
        pixels = draw_hand(pose, (320, 240), placement=Placement())
        wall = np.full_like(pixels, WALL)  # a hand that never arrives is a picture
        for number in range(_FRAMES):
            reading = recogniser.process(Frame(pixels if number else wall, number / 5))
        recogniser.finish()
        if _is_sound(reading, model) and (not must_read or _best(reading, model) == sign):
            return
    raise BundleError(
        f"{bundle.path.name} failed its self-test on a drawn hand; use another bundle or backend."
    )


def _is_sound(reading: Reading, model: Model) -> bool:
    if reading.probabilities is None:
        return not model.classifier.needs_hand  # such as a glove model, which sees no glove
    return bool(np.isfinite(reading.probabilities).all())


def _best(reading: Reading, model: Model) -> str | None:
    probabilities = reading.probabilities
    return None if probabilities is None else model.classifier.signs[int(probabilities.argmax())]
