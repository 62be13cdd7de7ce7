"""The scenes in which no pupil signs. Each has several casts, one after the other."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from math import sin, tau
from random import Random

import numpy as np

from benchmarks.classroom import props
from benchmarks.classroom.camera import bumped, switched_on
from benchmarks.classroom.extras import Extras
from benchmarks.classroom.scenes import covered
from benchmarks.classroom.stage import HEIGHT, WIDTH, Layer, Person, perform
from harf.core.frame import Frame
from harf.core.regions import Region

CASTS, CAST_SECONDS = 5, 15
_WALL = np.array([205, 215, 220])
_PUPILS_PLACE = Region(WIDTH / 2, 0.3 * HEIGHT, 0.21 * HEIGHT)


def _play(*layers: Layer) -> Iterator[Frame]:
    return perform(_WALL, layers, CAST_SECONDS)


def _pictures(extras: Extras, chance: Random) -> list[Layer]:
    if chance.random() < 0.4:
        return [extras.chart(chance, chance.choice((-1, 1)))]
    return [extras.poster(chance, chance.uniform(60, 250), side) for side in (-1, 1)]


def _swaying(person: Person) -> Person:
    return replace(person, shift=lambda time: (20 * sin(tau * 0.3 * time), 4 * sin(tau * 0.45 * time)))


def _empty_room(extras: Extras, chance: Random) -> Iterator[Frame]:
    frames = switched_on(_play(*_pictures(extras, chance)), 3, before=chance.choice((0.03, 0.4)))
    return bumped(bumped(frames, 7, chance), 11, chance)


def _passers_by(extras: Extras, chance: Random) -> Iterator[Frame]:
    walkers = [
        extras.classmate(chance, _PUPILS_PLACE, size, "walking", side)
        for size, side in ((0.45, 1), (0.7, -1))
    ]
    return _play(*_pictures(extras, chance), *walkers)


def _before_pictures(extras: Extras, chance: Random) -> Iterator[Frame]:
    """The pupil walks in, stands, and walks on."""

    def shift(time: float) -> tuple[float, float]:
        return np.interp(time, (1, 3, 11, 13), (-WIDTH, 0, 0, WIDTH)) + 20 * sin(tau * 0.3 * time), 0

    pupil = extras.with_print(extras.resting(chance), chance)
    return _play(*_pictures(extras, chance), replace(pupil, shift=shift))


def _print(extras: Extras, chance: Random) -> Iterator[Frame]:
    return _play(_swaying(extras.with_print(extras.resting(chance), chance)))


def _classmate(size: float, extras: Extras, chance: Random) -> Iterator[Frame]:
    pupil = extras.resting(chance)
    classmate = extras.classmate(chance, pupil.face, size, "signing", chance.choice((-1, 1)))
    return _play(classmate, _swaying(pupil))


def _niqab(extras: Extras, chance: Random) -> Iterator[Frame]:
    pupil, doing = extras.resting(chance), chance.choice(("still", "signing"))
    classmate = extras.classmate(
        chance, pupil.face, chance.choice((0.45, 0.7)), doing, chance.choice((-1, 1))
    )
    return _play(classmate, _swaying(covered(pupil, props.niqab())))


def _classmates_alone(extras: Extras, chance: Random) -> Iterator[Frame]:
    side, doings = chance.choice((-1, 1)), chance.sample(("still", "signing"), 2)
    far = extras.classmate(chance, _PUPILS_PLACE, 0.45, doings[0], side)
    return _play(far, extras.classmate(chance, _PUPILS_PLACE, 0.7, doings[1], -side))


IDLE: dict[str, Callable[[Extras, Random], Iterator[Frame]]] = {
    "pictures, with bumps and switched lights": _empty_room,
    "classmates walk past pictures, a hand up": _passers_by,
    "a pupil with a print walks past pictures": _before_pictures,
    "a pupil sways, with a print on the shirt": _print,
    "a classmate at 0.45 signs behind a pupil": partial(_classmate, 0.45),
    "a classmate at 0.7 signs behind a pupil": partial(_classmate, 0.7),
    "a classmate behind a pupil in a niqab": _niqab,
    "two classmates at the sides, and no pupil": _classmates_alone,
}
