"""python -m harf_convert.hands PHOTO_OR_VIDEO... --into BUNDLE

Converts the hand networks, calibrated and checked on these pictures, and replaces the bundle's with them.
A bundle that does not exist is made, with no classifier yet.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from harf.alphabets.vocabulary import load_vocabulary
from harf.core.arrays import Image
from harf.core.errors import HarfError
from harf.core.native import muted_stderr
from harf.core.progress import busy
from harf.media.photos import is_photo, read_photo
from harf.media.recordings import read_video
from harf.models.bundle import Manifest, open_bundle, write_bundle
from harf_convert.hands import HandNetworks

_CACHE = Path("build/mediapipe")
_FRAME_STEP = 10  # neighbouring frames add nothing to a calibration


def _pictures(paths: list[Path]) -> Iterator[Image]:
    for path in paths:
        if is_photo(path):
            yield read_photo(path)
        else:
            yield from (frame.pixels for frame in islice(read_video(path), 0, None, _FRAME_STEP))


def _install(networks: HandNetworks, path: Path) -> None:
    manifest = Manifest(vocabulary=load_vocabulary("arabic"), input={"kind": "landmarks"})
    files, poses = {}, {}
    if path.exists():
        bundle = open_bundle(path)
        manifest, poses = bundle.manifest, dict(bundle.poses)
        files = {name: bundle.read(name) for name in bundle.checksums}
    manifest = replace(manifest, parity={**manifest.parity, **networks.parity})
    path.parent.mkdir(parents=True, exist_ok=True)
    write_bundle(path, manifest, {**files, **networks.files}, poses)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--into", type=Path, required=True)
    parser.add_argument("--float", action="store_true", help="do not quantise, for comparisons")
    arguments = parser.parse_args()
    try:
        with busy("converting the hand networks"), muted_stderr():
            from harf_convert.hands.building import build_hand_networks  # TensorFlow chatters as it loads

            networks = build_hand_networks(_pictures(arguments.files), _CACHE, as_float=arguments.float)
        _install(networks, arguments.into)
    except HarfError as error:
        sys.exit(str(error))
    print(json.dumps(networks.parity, indent=1))


if __name__ == "__main__":
    main()
