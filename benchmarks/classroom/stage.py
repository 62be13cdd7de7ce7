"""Layers of people and pictures, drawn back to front on a wall."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from benchmarks.classroom.cast import Actor
from benchmarks.footage import CAMERA_SIZE, FPS
from harf.core.arrays import Floats, Image
from harf.core.frame import Frame
from harf.core.regions import Region

WIDTH, HEIGHT = CAMERA_SIZE
_FACE_OF_A_HAND_ALONE = Region(WIDTH / 2, 0.3 * HEIGHT, 0.22 * HEIGHT)

Layer = Callable[[Image, float], None]
"""Draws on the picture as it is at that time."""


class Worn(NamedTuple):
    """A picture that moves with part of an actor, behind their hand."""

    picture: Image
    place: Region
    follows: Region | None
    """None stays where it is, as a careless edit would."""


@dataclass(frozen=True)
class Person:
    actor: Actor
    scale: float
    left: float
    top: float
    clock: Callable[[float], float] = lambda time: time
    """From the scene's time to the clip's."""
    shift: Callable[[float], tuple[float, float]] = lambda time: (0, 0)
    worn: Worn | None = None
    made_up: Callable[[float], Image] | None = None
    """The actor's picture at a time of the clip, with its skin edited."""

    @classmethod
    def in_front(cls, actor: Actor, size: float = 1) -> "Person":
        """Where the pupil stands. At a `size` of 1 the clip is as high as the picture."""
        scale = size * HEIGHT / actor.height
        middle = (actor.face.x + actor.signing_place[0] / 2) / 1.5 if actor.face else actor.signing_place[0]
        return cls(actor, scale, WIDTH / 2 - scale * middle, HEIGHT * (1 - size))

    @classmethod
    def with_face_at(cls, actor: Actor, face: Region) -> "Person":
        assert actor.face
        scale = face.size / actor.face.size
        return cls(actor, scale, face.x - scale * actor.face.x, face.y - scale * actor.face.y)

    @property
    def face(self) -> Region:
        face = self.actor.face
        if face is None:
            return _FACE_OF_A_HAND_ALONE
        return Region(*self.on_stage(np.array(face[:2])), self.scale * face.size)

    def on_stage(self, points: Floats) -> Floats:
        return points * self.scale + (self.left, self.top)

    def __call__(self, picture: Image, time: float) -> None:
        at, (right, down) = self.clock(time), self.shift(time)
        cut_out = self.actor.cut_out(at)
        if self.made_up:
            cut_out = np.dstack([self.made_up(at), cut_out[..., 3]])
        if self.worn:
            cut_out = self._dressed(cut_out, self.worn, at)
        # The body goes on below the clip's frame.
        below = max(round((HEIGHT - self.top) / self.scale) + 30 - len(cut_out), 0)
        cut_out = cv2.copyMakeBorder(cut_out, 0, below, 0, 0, cv2.BORDER_REPLICATE)
        paste(
            picture, cut_out, np.array([[self.scale, 0, self.left + right], [0, self.scale, self.top + down]])
        )

    def _dressed(self, cut_out: Image, worn: Worn, at: float) -> Image:
        moved = self.actor.carried(worn.follows, at) if worn.follows else np.eye(2, 3)
        dressed = cut_out.copy()
        paste(dressed, worn.picture, moved @ np.vstack([worn.place.to_frame(len(worn.picture)), (0, 0, 1)]))
        hand = self.actor.hand_mask(at).astype(np.float32)
        return cv2.blendLinear(cut_out, dressed, hand, 255 - hand)


def hung(sheet: Image, x: float, y: float, height: float) -> Layer:
    """On the wall, with its middle at that point."""
    sheet = cv2.resize(
        sheet, None, fx=height / len(sheet), fy=height / len(sheet), interpolation=cv2.INTER_AREA
    )
    matrix = np.array([[1, 0, round(x - sheet.shape[1] / 2)], [0, 1, round(y - height / 2)]], float)
    return lambda picture, time: paste(picture, sheet, matrix)


def paste(picture: Image, layer: Image, matrix: Floats) -> None:
    """Lays a BGRA `layer`, moved by `matrix`, over a BGR or BGRA picture."""
    if (scale := np.hypot(*matrix[:, 0])) < 0.7:
        layer = cv2.GaussianBlur(layer, (0, 0), 0.35 / scale)
    corners = cv2.transform(np.array([[(0, 0), (1, 0), (0, 1), (1, 1)]], float) * layer.shape[1::-1], matrix)[
        0
    ]
    left, top = np.clip(corners.min(axis=0), 0, None).astype(int)
    area = picture[top : max(int(corners[:, 1].max()) + 1, 0), left : max(int(corners[:, 0].max()) + 1, 0)]
    if area.size:
        moved = cv2.warpAffine(layer, matrix - [[0, 0, left], [0, 0, top]], area.shape[1::-1])
        share = moved[..., 3].astype(np.float32)
        moved[..., 3] = 255
        over = moved if area.shape[2] == 4 else cv2.cvtColor(moved, cv2.COLOR_BGRA2BGR)
        area[:] = cv2.blendLinear(over, area, share, 255 - share)


def perform(wall: Floats, layers: Sequence[Layer], seconds: float) -> Iterator[Frame]:
    """`wall` is a colour, which is lit a little unevenly."""
    shade = np.linspace(1, 0.93, WIDTH)[None, :, None] * np.linspace(1, 0.95, HEIGHT)[:, None, None]
    empty = (shade * wall).astype(np.uint8)
    for index in range(round(seconds * FPS)):
        picture = empty.copy()
        for layer in layers:
            layer(picture, index / FPS)
        yield Frame(picture, index / FPS)
