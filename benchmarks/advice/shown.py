"""The advice that the kiosk's own feed gives, beside the advice that is wanted."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from benchmarks.advice.clips import STAGED, UNEDITED, repeated, sampled
from benchmarks.advice.scenes import SCENES
from benchmarks.advice.table import print_heading, print_row
from benchmarks.classroom import light
from benchmarks.classroom.cast import Actor
from benchmarks.classroom.extras import Extras
from benchmarks.classroom.stage import HEIGHT, WIDTH
from benchmarks.footage import empty_room, noisy, still
from benchmarks.kiosk_replay import new_kiosk
from harf.classroom.setup import Setup
from harf.core.events import Letter, WordEnd
from harf.core.frame import Frame
from harf.kiosk.advice import Fault
from harf.recognition.model import Model

_HEADING = ("Wanted", "Clips", "Right", "Another", "None (letters read)", "Came twice", "Signs excused")


class Outcome(NamedTuple):
    shown: list[str | None]
    """Each advice in turn."""
    has_letters: bool
    excused: list[bool]
    """For each sign or "not sure", whether the picture took the blame."""


def watch(model: Model, frames: Iterable[Frame], *, dwell: bool = True) -> Outcome:
    setup = Setup(settings=Setup().settings.changed({"dwell": dwell}))
    classroom, feed = new_kiosk(model, setup)
    shown, events, excused = [None], [], []
    for frame in frames:
        signs = [event for event in feed.step(frame)[1].events if not isinstance(event, WordEnd)]
        events += signs
        excused += [feed.picture_is_poor] * len(signs)
        shown += [feed.advice] * (feed.advice != shown[-1])
        if classroom.state()["screen"] != "start":
            classroom.reset()
    return Outcome(shown[1:], any(isinstance(event, Letter) for event in events), excused)


def print_outcomes(name: str, advice: Fault | None, outcomes: Sequence[Outcome]) -> None:
    first = Counter(outcome.shown[0] if outcome.shown else None for outcome in outcomes)
    others = {kind: count for kind, count in first.items() if kind not in (advice, None)}
    excused = [flag for outcome in outcomes for flag in outcome.excused]
    print_row(
        name,
        advice or "none",
        len(outcomes),
        first[advice] if advice else "",
        ", ".join(f"{count} {kind}" for kind, count in others.items()) or 0,
        f"{first[None]} ({sum(outcome.has_letters and not outcome.shown for outcome in outcomes)})",
        sum(len(outcome.shown) > 2 for outcome in outcomes),
        f"{sum(excused)} of {len(excused)}",
    )


def print_scenes(data: Path, model: Model, signers: str) -> None:
    print_heading("Edited scene", *_HEADING)
    extras = Extras(data, model)
    outcomes = {name: [] for name in SCENES}
    for path in (path for paths in sampled(data, STAGED[signers]).values() for path in paths):
        actor = Actor(path, model)
        for name, scene in SCENES.items():
            if (actor.face or not scene.needs_body) and (frames := scene.frames(actor, extras)):
                outcomes[name].append(watch(model, noisy(frames, 3), dwell=scene.dwell))
    for name, scene in SCENES.items():
        print_outcomes(name, scene.advice, outcomes[name])
    room = empty_room(data)
    pane = cv2.rectangle(np.zeros((HEIGHT, WIDTH), np.uint8), (120, 0), (520, 300), 255, -1)
    frames = noisy(still(light.against_window(room, pane), 60), 6)
    print_outcomes("an empty room with a window, 60 s", None, [watch(model, frames)])


def print_unedited(data: Path, model: Model, signers: str) -> None:
    print_heading("Unedited clips", *_HEADING)
    for pattern, paths in sampled(data, UNEDITED[signers]).items():
        print_outcomes(pattern, None, [watch(model, repeated(path)) for path in paths])
