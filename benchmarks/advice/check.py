"""The teacher's camera check, with the camera at each of its four turns."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile

import cv2
import numpy as np

from benchmarks.advice.clips import UNEDITED, repeated, sampled
from benchmarks.advice.table import print_heading, print_row
from benchmarks.footage import noisy
from harf.core.arrays import Image
from harf.core.frame import Frame
from harf.kiosk.orientation import ROTATIONS, find_rotation, rotated
from harf.recognition.model import Model
from harf_training.data.sources import open_source

Take = list[Image]


def without_faces(model: Model, pixels: Image) -> Image:
    hidden = pixels.copy()
    for (x, y, size, _), score in model.faces.find(pixels):
        if score > 0.7:
            cv2.circle(hidden, (round(x), round(y)), round(0.7 * size), (20, 20, 20), -1)
    return hidden


def open_hands(data: Path) -> dict[str, list[Take]]:
    """The pose that the check asks for: runs of webcam frames, and photos held still."""
    with ZipFile(data / "gestures.zip") as archive:
        names = sorted(name for name in archive.namelist() if name.startswith(("palm/", "video_pause/")))
        frames = [
            cv2.imdecode(np.frombuffer(archive.read(name), np.uint8), cv2.IMREAD_COLOR) for name in names
        ]
    photos = open_source(data / "photos")
    flat = [name for name, label in zip(photos.names, photos.labels, strict=True) if label in ("س", "ش")]
    return {
        "gestures.zip, open hands": [frames[first : first + 10] * 2 for first in range(0, len(frames), 20)],
        "photos of س and ش": [[cv2.imread(str(photos.path / name))] * 20 for name in flat],
    }


def print_checks(name: str, takes: Iterable[Take], model: Model) -> None:
    counts = {turn: Counter() for turn in ROTATIONS}
    for take in takes:
        pictures = [frame.pixels for frame in noisy((Frame(pixels, 0) for pixels in take), 3)]
        for turn, count in counts.items():
            found = find_rotation((rotated(pixels, -turn % 360) for pixels in pictures), model)
            count[None if found is None else found == turn] += 1
    print_row(name, *(f"{count[True]}, {count[False]}, {count[None]}" for count in counts.values()))


def print_clips(data: Path, model: Model, signers: str) -> None:
    print_heading("Camera check: right, wrong, undecided", *(f"{turn}°" for turn in ROTATIONS))
    for pattern, paths in sampled(data, UNEDITED[signers]).items():
        takes = [[frame.pixels for frame in repeated(path)[:60:3]] for path in paths]
        print_checks(pattern, takes, model)


def print_open_hands(data: Path, model: Model) -> None:
    print_heading("Faces blacked out: right, wrong, undecided", *(f"{turn}°" for turn in ROTATIONS))
    for name, takes in open_hands(data).items():
        print_checks(name, ([without_faces(model, pixels) for pixels in take] for take in takes), model)
