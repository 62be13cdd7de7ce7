"""python -m convert.hands PHOTO_OR_VIDEO... --out BUNDLE

The first step of `make model`: a bundle that holds the hand networks and no classifier yet.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from convert.hands.building import build_hand_networks
from edge.arrays import Image
from edge.bundle import Manifest, write_bundle
from edge.cameras.files import PHOTO_SUFFIXES, read_photo, read_video
from edge.vocabulary import Vocabulary

_FRAME_STEP = 10  # neighbouring frames add nothing to a calibration


def _pictures(paths: list[Path]) -> Iterator[Image]:
    for path in paths:
        if path.suffix.lower() in PHOTO_SUFFIXES:
            yield read_photo(path)
        else:
            yield from (frame.pixels for frame in islice(read_video(path), 0, None, _FRAME_STEP))


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    arguments = parser.parse_args()
    networks = build_hand_networks(_pictures(arguments.files), Path("build/mediapipe"))
    no_signs = Vocabulary(name="none", signs=())
    manifest = Manifest(
        vocabulary=no_signs, input={"kind": "landmarks"}, parity=networks.parity, credits=networks.credits
    )
    write_bundle(arguments.out, manifest, networks.files, {})
    print(json.dumps(networks.parity, indent=1))


if __name__ == "__main__":
    main()
