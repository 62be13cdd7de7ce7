"""python -m harf_convert.hands PHOTO_OR_VIDEO... --into BUNDLE [--palm W] [--tracker W] [--landmarks W]

Converts the hand networks, calibrated and checked on these pictures, and replaces the bundle's with them.
W is a file from `python -m harf_training.distillation`. With none, they are Google's, and no tracker.
A bundle that does not exist is made, with no classifier yet.
"""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path

from harf.alphabets.vocabulary import load_vocabulary
from harf.core.errors import HarfError, InputError
from harf.core.native import muted_stderr
from harf.core.progress import busy
from harf.models.bundle import Bundle, HandNetwork, Manifest, open_bundle, write_bundle
from harf_convert.hands.calibration import read_pictures
from harf_training.hands.networks import is_hand_file


def _open_target(path: Path, network: HandNetwork) -> Bundle:
    if not path.exists():
        manifest = Manifest(
            vocabulary=load_vocabulary("arabic"), input={"kind": "landmarks"}, hand_network=network
        )
        return Bundle(path, manifest, checksums={}, poses={})
    bundle = open_bundle(path)
    if bundle.hand_network.id != network.id:
        raise InputError(
            f"{path} was trained with the hand network {bundle.hand_network.id}, not with {network.id}; "
            "give --into another bundle."
        )
    return bundle


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--into", type=Path, required=True)
    parser.add_argument("--palm", type=Path, help="a palm student")
    parser.add_argument("--tracker", type=Path, help="a landmark student, to follow the hand")
    parser.add_argument("--landmarks", type=Path, help="a landmark student, to measure it for the classifier")
    parser.add_argument("--float", action="store_true", help="do not quantise, for comparisons")
    arguments = parser.parse_args()
    try:
        with busy("converting the hand networks"), muted_stderr():
            from harf_convert.hands.building import build_hand_networks  # TensorFlow chatters as it loads
            from harf_training.distillation.weights import hand_weights

            weights = hand_weights(
                palm=arguments.palm, landmarks=arguments.landmarks, tracker=arguments.tracker
            )
            bundle = _open_target(arguments.into, weights.network)
            hands = build_hand_networks(weights, read_pictures(arguments.files), as_float=arguments.float)
        files = {name: bundle.read(name) for name in bundle.checksums if not is_hand_file(name)}
        kept = {name: figures for name, figures in bundle.manifest.parity.items() if not is_hand_file(name)}
        parity = {**kept, **hands.parity}
        manifest = replace(bundle.manifest, hand_network=hands.network, parity=parity)
        bundle.path.parent.mkdir(parents=True, exist_ok=True)
        write_bundle(bundle.path, manifest, {**files, **hands.files}, bundle.poses)
    except HarfError as error:
        sys.exit(str(error))
    print(json.dumps(hands.parity, indent=1))


if __name__ == "__main__":
    main()
