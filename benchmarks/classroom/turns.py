"""The scenes in which two pupils sign one after the other."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from benchmarks.classroom.cast import Actor
from benchmarks.classroom.stage import WIDTH, Person, perform
from harf.core.frame import Frame

_STEP_SECONDS = 0.8
_SIDE_BY_SIDE = 0.75  # of a lone pupil's size, so that both fit


class Turns(NamedTuple):
    frames: Iterator[Frame]
    second: Person
    begins: float
    """When the second pupil is in place, and their clip starts."""


def _second(person: Person, begins: float) -> Person:
    return replace(person, clock=lambda time: time - begins)


def stepping_in(first: Actor, second: Actor) -> Turns:
    """The first walks out of the picture as the second walks in."""
    begins = first.seconds + _STEP_SECONDS

    def gone(time: float) -> float:
        return WIDTH * float(np.clip((time - first.seconds) / _STEP_SECONDS, 0, 1))

    leaving = replace(Person.in_front(first), shift=lambda time: (-gone(time), 0))
    coming = replace(_second(Person.in_front(second), begins), shift=lambda time: (WIDTH - gone(time), 0))
    return Turns(perform(first.backdrop, [leaving, coming], begins + second.seconds), coming, begins)


def side_by_side(first: Actor, second: Actor) -> Turns:
    """The first stays, with the hand up if the clip ends so. A second whose clip starts so walks in."""
    begins = first.seconds + _STEP_SECONDS
    one, other = (Person.in_front(actor, _SIDE_BY_SIDE) for actor in (first, second))
    one = replace(one, left=one.left - 0.19 * WIDTH)
    other = _second(replace(other, left=other.left + 0.19 * WIDTH), begins)
    if second.hand(0) is not None:
        other = replace(
            other, shift=lambda time: (np.interp(time, (first.seconds, begins), (WIDTH / 2, 0)), 0)
        )
    return Turns(perform(first.backdrop, [other, one], begins + second.seconds), other, begins)


TURNS: dict[str, Callable[[Actor, Actor], Turns]] = {
    "a second pupil steps in": stepping_in,
    "two pupils, side by side": side_by_side,
}
