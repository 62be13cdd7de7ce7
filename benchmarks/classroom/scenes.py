"""The scenes in which a pupil signs one letter."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from benchmarks.accuracy.alterations import slowed
from benchmarks.classroom import light, props, skin
from benchmarks.classroom.camera import bumped, switched_on
from benchmarks.classroom.cast import Actor, to_and_fro
from benchmarks.classroom.extras import Extras
from benchmarks.classroom.stage import Layer, Person, Worn, perform
from benchmarks.footage import FPS
from harf.core.arrays import Image
from harf.core.frame import Frame
from harf.recognition.hands.landmarks import region_of

_LEAD_SECONDS = 1.0
_LONG_HOLD_SECONDS = 3.0
_CHILD = 0.55
_CENTIMETRE = 1 / 15  # of a face's width


class Take:
    """One clip, about to be played in one scene."""

    def __init__(self, actor: Actor, extras: Extras, chance: Random) -> None:
        self.actor, self.extras, self.chance = actor, extras, chance
        # A clip that starts at rest first waits. One with the hand already up leaves no time to look round.
        self.lead = _LEAD_SECONDS if actor.face and actor.hand(0) is None else 0
        self.seconds = self.lead + actor.seconds
        self.pupil = self.person()
        # Mostly away from the signing hand, where there is room.
        is_hand_left = self.pupil.on_stage(actor.signing_place)[0] < self.pupil.face.x
        self.side = (1 if is_hand_left else -1) * (1 if chance.random() < 0.7 else -1)

    def person(self, size: float = 1) -> Person:
        return replace(Person.in_front(self.actor, size), clock=lambda time: time - self.lead)

    def play(self, *layers: Layer, longer: float = 0) -> Iterator[Frame]:
        return perform(self.actor.backdrop, layers, self.seconds + longer)

    def moment(self) -> float:
        return self.chance.uniform(0.1, 0.9) * self.seconds


class Scene(NamedTuple):
    frames: Callable[[Take], Iterable[Frame]]
    needs_body: bool = False
    fps: int = FPS
    noise: float = 3


def _clean(take: Take) -> Iterator[Frame]:
    return take.play(take.pupil)


def _poster(height: int, take: Take) -> Iterator[Frame]:
    return take.play(take.extras.poster(take.chance, height, take.side), take.pupil)


def _chart(take: Take) -> Iterator[Frame]:
    return take.play(take.extras.chart(take.chance, take.side), take.pupil)


def _print(take: Take) -> Iterator[Frame]:
    return take.play(take.extras.with_print(take.pupil, take.chance))


def _classmate(size: float, doing: str, take: Take) -> Iterator[Frame]:
    return take.play(take.extras.classmate(take.chance, take.pupil.face, size, doing, take.side), take.pupil)


def _child(take: Take) -> Iterator[Frame]:
    return take.play(take.extras.poster(take.chance, 120, take.side), take.person(_CHILD))


def covered(pupil: Person, covering: Image) -> Person:
    face = pupil.actor.face
    assert face
    return replace(pupil, worn=Worn(covering, face._replace(size=props.COVERING_SPAN * face.size), face))


def _covered(covering: Callable[[], Image], take: Take) -> Iterator[Frame]:
    """With a classmate, whose face is the only bare one."""
    classmate = take.extras.classmate(take.chance, take.pupil.face, 0.6, "signing", take.side)
    return take.play(classmate, covered(take.pupil, covering()))


def _with_pictures(take: Take) -> Iterator[Frame]:
    return _chart(take) if take.chance.random() < 0.5 else _poster(150, take)


def _bump(take: Take) -> Iterator[Frame]:
    return bumped(_with_pictures(take), take.moment(), take.chance)


def _lights(take: Take) -> Iterator[Frame]:
    return switched_on(_with_pictures(take), take.moment(), before=0.4)


def _unsteady(centimetres: float, hertz: float, take: Take) -> Iterator[Frame]:
    """One long hold, made of the middle of the real one."""
    middle, reach = take.actor.seconds / 2, centimetres * _CENTIMETRE * take.pupil.face.size

    def clock(time: float) -> float:
        held = time - take.lead - middle
        if 0 < held < _LONG_HOLD_SECONDS:
            return middle + to_and_fro(held, 0, 0.1)
        return middle + held - _LONG_HOLD_SECONDS * (held > 0)

    def shift(time: float) -> tuple[float, float]:
        return reach * math.sin(math.tau * hertz * time), reach / 4 * math.sin(1.3 * math.tau * hertz * time)

    return take.play(replace(take.pupil, clock=clock, shift=shift), longer=_LONG_HOLD_SECONDS)


def _lit(change: Callable[[Image], Image], take: Take) -> Iterator[Frame]:
    return (Frame(change(pixels), time) for pixels, time in _clean(take))


def _back_lit(take: Take) -> Iterator[Frame]:
    white, black = (perform(np.full(3, level), [take.pupil], take.seconds) for level in (255, 0))
    for on_white, on_black in zip(white, black, strict=True):
        wall = np.clip((on_white.pixels[..., 0] - on_black.pixels[..., 0].astype(float)) / 0.88, 0, 255)
        yield Frame(light.against_window(on_white.pixels, wall), on_white.time)


def _toned(tone: str, take: Take) -> Iterator[Frame]:
    actor, middle = take.actor, take.actor.seconds / 2
    gains = skin.gains_to(tone, actor.picture(middle), actor.hand_mask(middle))

    def made_up(time: float) -> Image:
        by_hue = cv2.convertScaleAbs(light.skin_share(actor.picture(time)), alpha=255)
        return skin.dyed(actor.picture(time), np.maximum(by_hue, actor.hand_mask(time)), gains)

    return take.play(replace(take.pupil, made_up=made_up))


def _hennaed(take: Take) -> Iterator[Frame]:
    def made_up(time: float) -> Image:
        pixels, points = take.actor.picture(time), take.actor.hand(time)
        return (
            pixels if points is None else skin.hennaed(pixels, take.actor.hand_mask(time), region_of(points))
        )

    return take.play(replace(take.pupil, made_up=made_up))


CLEAN = Scene(_clean)
PARTS: dict[str, dict[str, Scene]] = {
    "pictures": {
        **{f"a hand picture of {size} px": Scene(partial(_poster, size)) for size in (60, 140, 250)},
        "a chart of 28": Scene(_chart),
        "a print on the shirt": Scene(_print, needs_body=True),
    },
    "classmates": {
        f"a classmate at {size}, {doing}": Scene(partial(_classmate, size, doing))
        for size in (0.45, 0.7)
        for doing in ("still", "signing", "walking")
    },
    "pupils": {
        "a child's size, with a picture": Scene(_child),
        "a niqab, with a classmate": Scene(partial(_covered, props.niqab), needs_body=True),
        "a mask, with a classmate": Scene(partial(_covered, props.mask), needs_body=True),
    },
    "camera": {"a bump, with pictures": Scene(_bump), "lights switched on, with pictures": Scene(_lights)},
    "timing": {
        "a long hold, swaying 3 cm": Scene(partial(_unsteady, 3, 0.5)),
        "a long hold, trembling 4 mm": Scene(partial(_unsteady, 0.4, 6)),
        "8 frames a second": Scene(lambda take: slowed(_clean(take), 8), fps=8),
    },
    "light": {
        "dim, with dark skin": Scene(
            partial(_lit, lambda pixels: light.exposed(light.dark_skin(pixels), 0.5)), noise=6
        ),
        "back-lit": Scene(_back_lit),
        "glare": Scene(partial(_lit, light.glare)),
        "a blue cast": Scene(partial(_lit, light.blue)),
        "an orange cast": Scene(partial(_lit, light.orange)),
        "grey": Scene(partial(_lit, light.grey)),
    },
    "skin": {
        "henna": Scene(_hennaed),
        **{f"the {tone} skin": Scene(partial(_toned, tone)) for tone in skin.TONES},
    },
}
