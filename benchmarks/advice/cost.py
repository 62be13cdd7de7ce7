"""What the advice and the marks add to a frame's CPU time."""

import time
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, cycle, islice
from pathlib import Path

import numpy as np

from benchmarks.advice.table import print_heading, print_row
from benchmarks.footage import CAMERA_SIZE, FPS, clips, empty_room, noisy, resized, retimed, still
from harf.core.company import Company
from harf.core.frame import Frame
from harf.core.regions import Region
from harf.kiosk.advice import Adviser
from harf.kiosk.marks import mark_company
from harf.recognition.model import Model
from harf.recognition.recogniser import OPEN_READING, Recogniser

_FOOTAGE_SECONDS, _WATCHED_SECONDS = 10, 600
_DRAWS = 1000
_PUPIL, _CLASSMATE, _OTHER_HAND = Region(320, 150, 100), Region(540, 180, 60), Region(480, 220, 90)


def _advice_milliseconds(model: Model, frames: Iterable[Frame]) -> float:
    recogniser, adviser = Recogniser(model), Adviser(model.faces)
    seen = [(frame.pixels, recogniser.process(frame)) for frame in frames]
    looped = islice(cycle(seen), _WATCHED_SECONDS * FPS)
    steps = [(pixels, replace(reading, time=index / FPS)) for index, (pixels, reading) in enumerate(looped)]
    began = time.process_time()
    for pixels, reading in steps:
        adviser.watch(pixels, reading, OPEN_READING)
    return 1000 * (time.process_time() - began) / len(steps)


def _marks_milliseconds(company: Company) -> float:
    picture, points = np.zeros((480, 640, 3), np.uint8), np.full((21, 2), 220.0)
    began = time.process_time()
    for _ in range(_DRAWS):
        mark_company(picture, company, points, shows_faces=True)
    return 1000 * (time.process_time() - began) / _DRAWS


def print_cost(data: Path, model: Model) -> None:
    karsl = islice(chain.from_iterable(clips(data, "karsl")), _FOOTAGE_SECONDS * FPS)
    rows = {
        "advice, each frame of signing": _advice_milliseconds(model, retimed(resized(karsl, CAMERA_SIZE))),
        "advice, each frame of an empty room": _advice_milliseconds(
            model, noisy(still(empty_room(data), _FOOTAGE_SECONDS), 3)
        ),
        "marks, each live picture of a pupil alone": _marks_milliseconds(Company(_PUPIL)),
        "marks, each live picture with a classmate's hand up": _marks_milliseconds(
            Company(_PUPIL, (_CLASSMATE,), (_OTHER_HAND,))
        ),
    }
    print_heading("CPU time", "ms")
    for name, milliseconds in rows.items():
        print_row(name, f"{milliseconds:.4f}")
