"""Float hand networks, with the id and the credits that a bundle gives them."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from harf.core.errors import InputError
from harf.models.bundle import MEDIAPIPE_LITE, HandNetwork
from harf_training.distillation.originals import ORIGINALS
from harf_training.distillation.reading import read_original
from harf_training.distillation.replay import Replay, load_replay
from harf_training.distillation.sets import CREDITS

_ORIGIN = (
    "Hand networks: from Google MediaPipe (mediapipe==0.10.21), Apache-2.0; distilled and converted for Harf"
)


class HandWeights(NamedTuple):
    network: HandNetwork
    palm: Replay
    landmarks: Replay
    tracker: Replay | None


def hand_weights(
    *, palm: Path | None = None, landmarks: Path | None = None, tracker: Path | None = None
) -> HandWeights:
    """Google's lite networks stand in for the first two. A tracker is a landmark student too."""
    weights = HandWeights(
        MEDIAPIPE_LITE,
        _load("palm", palm),
        _load("landmarks", landmarks),
        _load("landmarks", tracker) if tracker else None,
    )
    if not (palm or landmarks or tracker):
        return weights
    # Classifiers depend on the landmark network alone.
    name = (
        f"harf-{weights.landmarks.side}-{weights.landmarks.digest[:12]}" if landmarks else MEDIAPIPE_LITE.id
    )
    return weights._replace(network=HandNetwork(id=name, credits=(_ORIGIN, *CREDITS)))


def _load(name: str, path: Path | None) -> Replay:
    replay = _rounded(load_replay(path)) if path else read_original(ORIGINALS[name])
    if replay.outputs.keys() != ORIGINALS[name].outputs.keys():
        raise InputError(f"{path} is not a {name} network; give it with another option.")
    return replay


def _rounded(student: Replay) -> Replay:
    """To 8 significant bits, no coarser than int8. A bundle's float files then pack a sixth smaller."""
    parts = {index: np.frexp(values) for index, values in student.weights.items()}
    return student.with_weights(
        {index: np.ldexp(np.rint(256 * share), power - 8) for index, (share, power) in parts.items()}
    )
