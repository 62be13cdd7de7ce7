"""python -m harf_convert.hands PHOTO_OR_VIDEO... --into BUNDLE

Converts Google's hand networks, calibrated and checked on these pictures, and replaces the bundle's with
them. A bundle that does not exist is made, with no classifier yet.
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
from harf.models.bundle import MEDIAPIPE_LITE, Bundle, Manifest, open_bundle, write_bundle
from harf_convert.hands.calibration import read_pictures


def _open_target(path: Path) -> Bundle:
    if not path.exists():
        manifest = Manifest(
            vocabulary=load_vocabulary("arabic"), input={"kind": "landmarks"}, hand_network=MEDIAPIPE_LITE
        )
        return Bundle(path, manifest, checksums={}, poses={})
    bundle = open_bundle(path)
    if bundle.hand_network.id != MEDIAPIPE_LITE.id:
        raise InputError(
            f"{path} was trained with the hand network {bundle.hand_network.id}, not with Google's; "
            "give --into another bundle."
        )
    return bundle


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--into", type=Path, required=True)
    parser.add_argument("--float", action="store_true", help="do not quantise, for comparisons")
    arguments = parser.parse_args()
    try:
        bundle = _open_target(arguments.into)
        with busy("converting the hand networks"), muted_stderr():
            from harf_convert.hands.building import build_hand_networks  # TensorFlow chatters as it loads

            hands = build_hand_networks(read_pictures(arguments.files), as_float=arguments.float)
        files = {name: bundle.read(name) for name in bundle.checksums}
        manifest = replace(bundle.manifest, parity={**bundle.manifest.parity, **hands.parity})
        bundle.path.parent.mkdir(parents=True, exist_ok=True)
        write_bundle(bundle.path, manifest, {**files, **hands.files}, bundle.poses)
    except HarfError as error:
        sys.exit(str(error))
    print(json.dumps(hands.parity, indent=1))


if __name__ == "__main__":
    main()
