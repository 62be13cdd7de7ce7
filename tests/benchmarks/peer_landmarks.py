"""Writes the peer's 2D landmarks for every frame of some videos or photos.

    make peer-landmarks ARGS="CLIP_OR_PHOTO... --out peer.npz"

In the file, `np.load(out)[path]`, with each path as it was given, is frames x 21 x 2 in pixels, and NaN where
no hand was found. A photo is one frame.
"""

import argparse
from pathlib import Path

import numpy as np

from edge.cameras.files import PHOTO_SUFFIXES, read_photo, read_video
from edge.cameras.frame import Frame
from tests.benchmarks.contenders import race


def peer_landmarks(paths, *, lite=False):
    photos = [path for path in paths if Path(path).suffix.lower() in PHOTO_SUFFIXES]
    videos = [path for path in paths if path not in photos]
    found = {}
    for group, clips, options in (
        (photos, ([Frame(read_photo(Path(path)), 0)] for path in photos), {"photos": True}),
        (videos, (read_video(Path(path)) for path in videos), {}),
    ):
        if group:
            runs, lengths = race(clips, {"peer": ("peer", {"lite": lite, **options})})
            found.update(zip(group, np.split(runs["peer"].points, np.cumsum(lengths)[:-1]), strict=True))
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="+", metavar="FILE")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--lite", action="store_true", help="the peer's lite model")
    args = parser.parse_args()
    np.savez_compressed(args.out, **peer_landmarks(args.paths, lite=args.lite))
