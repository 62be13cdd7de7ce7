"""A drawn hand placed in a picture."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.poses import from_behind, to_unit_size
from harf.drawing.painting import SKIN_TONES, Colour, Look, Sprite, paint

__all__ = [
    "SKIN_TONES",
    "WALL",
    "Background",
    "Look",
    "Placement",
    "Scene",
    "Sprite",
    "draw_hand",
    "from_behind",
]

Background = Colour | Image | None
"""A flat colour, a picture that is stretched to fit, or None for a fourth channel of transparency."""

WALL: Colour = (72, 48, 28)  # the palm network finds every skin tone best against a dark wall
_FLESH_AND_CUFF = 0.42  # what a drawing adds to its landmarks' span, with a margin, in hand heights


class Placement(NamedTuple):
    """Where the middle of the drawing is, in fractions of the picture. Every pose has the same scale."""

    x: float = 0.5
    y: float = 0.48
    height: float = 0.55
    """Of an open hand, from wrist to fingertip."""


def draw_hand(
    pose: Floats,
    size: tuple[int, int] = (480, 480),
    *,
    look: Look | None = None,
    background: Background = WALL,
    placement: Placement | None = None,
) -> Image:
    """`pose` is 21x3 or 21x2 at any origin and scale; `size` is width, height.

    With no `placement` the hand fills the picture, and is never cut off.
    """
    pose = to_unit_size(pose)
    if placement is None:
        span = max(float(np.ptp(pose[:, :2], axis=0).max()), 1) + _FLESH_AND_CUFF
        placement = Placement(y=0.5, height=min(size) / size[1] / span)
    scene = Scene(size, look or Look(), background, placement)
    return scene.show(scene.sprite(pose))


class Scene:
    """What stays the same from one picture of a hand to the next."""

    def __init__(
        self, size: tuple[int, int], look: Look, background: Background, placement: Placement
    ) -> None:
        self._size, self._look, self._placement = size, look, placement
        self.hand_height = max(placement.height * size[1], 8)
        if background is None:
            self.empty: Image = np.zeros((size[1], size[0], 4), np.uint8)
        elif isinstance(background, np.ndarray):
            self.empty = cv2.resize(background, size, interpolation=cv2.INTER_AREA)
        else:
            self.empty = np.full((size[1], size[0], 3), background, np.uint8)

    def sprite(self, pose: Floats, *, moving: bool = False) -> Sprite:
        """A hand that is changing shape is on screen for one frame, so it is never worth drawing sharp."""
        return paint(pose, self.hand_height, replace(self._look, sharp=False) if moving else self._look)

    def show(self, sprite: Sprite, *, slide: float = 0, lowered: float = 0) -> Image:
        """`slide` is outward, in hand heights. At a `lowered` of 1 the hand is just below the picture."""
        (width, height), picture = self._size, self.empty.copy()
        outward = 1 if self._look.left else -1
        left = round(self._placement.x * width - sprite.shape[1] / 2 + outward * slide * self.hand_height)
        raised = self._placement.y * height - sprite.shape[0] / 2
        top = round(raised + (height - raised) * lowered)
        cut = sprite[max(-top, 0) : max(height - top, 0), max(-left, 0) : max(width - left, 0)]
        if cut.size:
            area = picture[max(top, 0) :, max(left, 0) :][: cut.shape[0], : cut.shape[1]]
            if area.shape[2] == 4:
                area[:] = cv2.cvtColor(cut, cv2.COLOR_mRGBA2RGBA)
            else:
                clear = cv2.cvtColor(255 - cut[..., 3], cv2.COLOR_GRAY2BGR)
                area[:] = cv2.add(
                    cv2.multiply(area, clear, scale=1 / 255), cv2.cvtColor(cut, cv2.COLOR_BGRA2BGR)
                )
        return picture
