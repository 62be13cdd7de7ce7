"""Choosing the frames that show a sign, and adding them to a folder of class folders."""

import itertools
import math
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.errors import InputError
from harf.core.frame import Frame
from harf.recognition.model import Model
from harf.recognition.recogniser import Recogniser
from harf_training.data.sources import NO_SIGN, NO_SIGN_FOLDER

KEEP = ("still", "hand", "all")
_STILL_SECONDS = 0.2
_STILL_DRIFT = 0.06  # of the hand's size


def choose_frames(frames: Iterable[Frame], model: Model, *, keep: str, per_second: float) -> Iterator[Frame]:
    """With `still`, a hand that is rising, falling or changing shape is passed over."""
    recogniser = Recogniser(model)
    kept_at = settled_at = -math.inf
    settled: Floats | None = None
    for frame in frames:
        if keep != "all":
            hand = recogniser.process(frame).hand
            if hand is None:
                settled = None
                continue
            points = hand.points
            drift = math.inf if settled is None else np.linalg.norm(points - settled, axis=1).mean()
            if drift > _STILL_DRIFT * np.ptp(points, axis=0).max():
                settled, settled_at = points, frame.time
            if keep == "still" and frame.time - settled_at < _STILL_SECONDS:
                continue
        if frame.time - kept_at >= 1 / per_second - 1e-3:
            kept_at = frame.time
            yield frame


def class_folder(collection: Path, sign: str) -> Path:
    if re.search(r'[\\/:*?"<>|\x00-\x1f]|^\.', sign):
        raise InputError(
            f'"{sign}" cannot name a folder; write the sign without \\ / : * ? " < > | or a first dot.'
        )
    return collection / (NO_SIGN_FOLDER if sign == NO_SIGN else sign)


def add_pictures(folder: Path, pictures: Iterable[Image]) -> int:
    """Numbers them after those already there, which keeps capture order. Returns how many were added."""
    taken = [int(path.stem) for path in folder.glob("*.jpg") if path.stem.isdecimal()]
    added = 0
    for number, pixels in zip(itertools.count(max(taken, default=0) + 1), pictures):
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / f"{number:05}.jpg").open("xb") as file:
            file.write(cv2.imencode(".jpg", pixels)[1].tobytes())
        added += 1
    return added
