"""The hand networks that go into a bundle: always those that its classifier was trained with."""

import logging
from pathlib import Path

from harf.core.errors import InputError
from harf.core.native import muted_stderr
from harf.core.progress import busy
from harf.models.bundle import MEDIAPIPE_LITE, HandNetwork, open_bundle
from harf_training.hands.networks import HandFiles, read_hand_files
from harf_training.runs.folders import HANDS

log = logging.getLogger(__name__)


def hand_files_for(folder: Path, network: HandNetwork) -> HandFiles:
    """`network` is the one that the model in `folder` was trained with."""
    default = open_bundle()
    for bundle in (open_bundle(folder / HANDS), default) if (folder / HANDS).is_file() else (default,):
        if bundle.hand_network.id == network.id:
            return read_hand_files(bundle)
    if network.id != MEDIAPIPE_LITE.id:
        raise InputError(
            f"The model in {folder} was trained with the hand network {network.id}, and has no {HANDS} "
            "that holds it; copy the whole folder, or train the model again."
        )
    log.info("The model was trained with Google's hand networks, which are rebuilt from their wheel.")
    with busy("rebuilding the hand networks"), muted_stderr():
        from harf_convert.hands.building import build_hand_networks  # TensorFlow chatters as it loads
        from harf_convert.hands.calibration import drawn_pictures
        from harf_training.distillation.weights import hand_weights

        return build_hand_networks(hand_weights(), drawn_pictures(default.poses.values()))
