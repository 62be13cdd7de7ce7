"""Faults of the picture, and good pictures that look like them, staged around a real clip."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.advice.clips import SECONDS, SLOWER
from benchmarks.classroom import light, props
from benchmarks.classroom.cast import Actor, to_and_fro
from benchmarks.classroom.extras import Extras
from benchmarks.classroom.scenes import covered
from benchmarks.classroom.stage import HEIGHT, WIDTH, Layer, Person, perform
from harf.core.arrays import Floats, Image
from harf.core.frame import Frame
from harf.kiosk.advice import Fault
from harf.kiosk.orientation import rotated

_ENTRANCE_SECONDS = 0.6

Edit = Callable[[Image], Image]


class Scene(NamedTuple):
    advice: Fault | None
    frames: Callable[[Actor, Extras], Iterable[Frame] | None]
    """None where the clip does not allow it."""
    needs_body: bool = False
    dwell: bool = True


def pupil(actor: Actor, size: float = 1.0) -> Person:
    """Makes the clip's sign over and over."""
    clock = partial(to_and_fro, first=0, last=actor.seconds)
    return replace(Person.in_front(actor, size), clock=clock)


def play(wall: Floats, *layers: Layer) -> Iterator[Frame]:
    """People come in after a moment, since a hand that was always there may be a picture."""

    def draw(picture: Image, time: float) -> None:
        for layer in layers:
            if not isinstance(layer, Person):
                layer(picture, SLOWER * time)
            elif SLOWER * time >= _ENTRANCE_SECONDS:
                layer(picture, SLOWER * time - _ENTRANCE_SECONDS)

    return (Frame(pixels, SLOWER * time) for pixels, time in perform(wall, [draw], SECONDS / SLOWER))


def burn_out(picture: Image, time: float) -> None:
    """A layer: a white wall, to which the camera gives too much light."""
    picture[:] = 255


def edited(frames: Iterable[Frame], edit: Edit) -> Iterator[Frame]:
    return (Frame(edit(pixels), time) for pixels, time in frames)


def lit(edit: Edit, actor: Actor, extras: Extras) -> Iterator[Frame]:
    return edited(play(actor.backdrop, pupil(actor)), edit)


def before_window(width: float, actor: Actor, extras: Extras, *, gain: float = 1.0) -> Iterator[Frame]:
    """The window is `width` of the picture wide. A `gain` under 1 leaves nothing but a shadow."""
    pane = np.zeros((HEIGHT, WIDTH))
    pane[: HEIGHT if width == 1 else HEIGHT * 3 // 4, abs(np.arange(WIDTH) / WIDTH - 0.5) <= width / 2] = 1
    on_white, on_black = (play(np.full(3, level), pupil(actor)) for level in (255, 0))
    for (white, time), (black, _) in zip(on_white, on_black, strict=True):
        wall = np.clip((white[..., 0] - black[..., 0].astype(float)) / 0.88, 0, 255)
        yield Frame(light.against_window(light.exposed(white, gain), wall * pane), time)


def at_edge(
    side: str, share: float, actor: Actor, extras: Extras, *, seconds: float = 1.0
) -> Iterator[Frame] | None:
    """Holds the sign with `share` of the hand beyond that side of the picture, reached in `seconds`."""
    middle = actor.seconds / 2
    person = replace(pupil(actor), clock=lambda time: middle + to_and_fro(time, 0, 0.1))
    if (hand := actor.hand(middle)) is None:
        return None
    (left, top), (right, bottom) = (end(person.on_stage(hand), axis=0) for end in (np.min, np.max))
    move = {
        "top": (0, -top - share * (bottom - top)),
        "bottom": (0, HEIGHT - bottom + share * (bottom - top)),
        "left": (-left - share * (right - left), 0),
    }[side]

    def shift(time: float) -> Floats:
        return np.multiply(move, min(time / seconds, 1))

    return play(actor.backdrop, replace(person, shift=shift))


def with_classmate(size: float, apart: float, actor: Actor, extras: Extras) -> Iterator[Frame]:
    """`apart` is in widths of the pupil's face. A classmate who is larger stands in front."""
    person = pupil(actor)
    face = person.face._replace(x=person.face.x + apart * person.face.size, size=size * person.face.size)
    other = extras.resting(Random(actor.name))
    classmate = replace(Person.with_face_at(other.actor, face), clock=other.clock)
    return play(actor.backdrop, *((person, classmate) if size > 1 else (classmate, person)))


def in_niqab(walls: Sequence[Layer], actor: Actor, extras: Extras) -> Iterator[Frame]:
    return play(np.full(3, 235), *walls, covered(pupil(actor), props.niqab()))


def turned(degrees: int, actor: Actor, extras: Extras) -> Iterator[Frame]:
    return lit(partial(rotated, degrees=degrees), actor, extras)


def small(size: float, actor: Actor, extras: Extras) -> Iterator[Frame]:
    return play(actor.backdrop, pupil(actor, size))


SCENES = {
    "light at 25%": Scene("light", partial(lit, partial(light.exposed, gains=0.25))),
    "light at 10%": Scene("light", partial(lit, partial(light.exposed, gains=0.1))),
    "before a wall of glass": Scene("backlit", partial(before_window, 1)),
    "before a window": Scene("backlit", partial(before_window, 0.6)),
    "a mere shadow before a window": Scene("backlit", partial(before_window, 0.6, gain=0.2)),
    "at 0.3 of the size": Scene("closer", partial(small, 0.3), needs_body=True),
    "a quarter of the hand above the picture": Scene("cut_off", partial(at_edge, "top", 0.25)),
    "a third of it beside the picture": Scene("cut_off", partial(at_edge, "left", 0.33), dwell=False),
    "half of it below the picture": Scene("cut_off", partial(at_edge, "bottom", 0.5)),
    "a classmate in front": Scene("crowded", partial(with_classmate, 1.15, 1.3), needs_body=True),
    "camera upside down": Scene("camera_turned", partial(turned, 180), needs_body=True),
    "camera on its side": Scene("camera_turned", partial(turned, 90), needs_body=True),
    "on the stage, with no fault": Scene(None, partial(small, 1)),
    "a child's size": Scene(None, partial(small, 0.6)),
    "dark skin": Scene(None, partial(lit, light.dark_skin)),
    "dark skin, a wall burnt white": Scene(
        None, lambda actor, _: edited(play(actor.backdrop, burn_out, pupil(actor)), light.dark_skin)
    ),
    "a niqab, a white wall": Scene(None, partial(in_niqab, []), needs_body=True),
    "a niqab, a wall burnt white": Scene(None, partial(in_niqab, [burn_out]), needs_body=True),
    "a black wall": Scene(None, lambda actor, _: play(np.full(3, 15), pupil(actor))),
    "a hand lowered out in 4 s": Scene(None, partial(at_edge, "bottom", 1.2, seconds=4)),
    "a hand at an edge choice": Scene(None, partial(at_edge, "left", 0.15)),
    "a classmate beside": Scene(None, partial(with_classmate, 1, 2.8), needs_body=True),
    "a classmate behind": Scene(None, partial(with_classmate, 0.7, 1.3), needs_body=True),
}
