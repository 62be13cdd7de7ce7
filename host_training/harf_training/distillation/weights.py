"""A pair of float hand networks, with the id and the credits that a bundle gives them."""

from pathlib import Path
from typing import NamedTuple

from harf.core.errors import InputError
from harf.models.bundle import MEDIAPIPE_LITE, HandNetwork
from harf_training.distillation.originals import ORIGINALS
from harf_training.distillation.reading import read_original
from harf_training.distillation.replay import Replay, load_replay
from harf_training.distillation.sets import CREDITS

_ORIGIN = (
    "Hand networks: from Google MediaPipe (mediapipe==0.10.21), Apache-2.0; retrained and converted for Harf"
)


class HandWeights(NamedTuple):
    network: HandNetwork
    palm: Replay
    landmarks: Replay


def hand_weights(*, palm: Path | None = None, landmarks: Path | None = None) -> HandWeights:
    """Google's lite network stands in for each that is not given."""
    weights = HandWeights(MEDIAPIPE_LITE, _load("palm", palm), _load("landmarks", landmarks))
    if not (palm or landmarks):
        return weights
    # Classifiers depend on the landmark network alone.
    name = (
        f"harf-{weights.landmarks.side}-{weights.landmarks.digest[:12]}" if landmarks else MEDIAPIPE_LITE.id
    )
    return weights._replace(network=HandNetwork(id=name, credits=(_ORIGIN, *CREDITS)))


def _load(name: str, path: Path | None) -> Replay:
    replay = load_replay(path) if path else read_original(ORIGINALS[name])
    if replay.outputs.keys() != ORIGINALS[name].outputs.keys():
        raise InputError(f"{path} is not a {name} network; give it with the other option.")
    return replay
