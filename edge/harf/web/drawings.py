"""The drawn hand as the pages show it. Each drawing is made once and kept."""

import base64
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any, NamedTuple

import cv2

from harf.classroom.alphabet import Alphabet
from harf.classroom.setup import MAX_TAUGHT, TaughtSign
from harf.core.arrays import Image
from harf.drawing.animation import Animation
from harf.drawing.picture import Look, Placement, draw_hand, from_behind
from harf.recognition.signs.taught import most_typical

SIZES = (200, 560)
_CARD = (255, 255, 255)
_SPELLING_SIZE = (440, 440)
_SPELLING_FPS = 20

painter = ThreadPoolExecutor(1, thread_name_prefix="painter")
"""A chart asks for many drawings at once; made one at a time, they leave the frame loop its share."""


class Viewpoint(NamedTuple):
    left_handed: bool = False
    own_side: bool = False
    """As its owner sees the hand. Otherwise as in a mirror, which is how the live picture shows it."""


@lru_cache(maxsize=256)
def still(alphabet: Alphabet, sign: str, view: Viewpoint, finger: str | None, size: int) -> bytes:
    pose = from_behind(alphabet.poses[sign]) if view.own_side else alphabet.poses[sign]
    look = Look(sharp=True, left=view.left_handed == view.own_side, highlight=(finger,) if finger else ())
    return _jpeg(draw_hand(pose, (size, size), look=look, background=_CARD))


@lru_cache(maxsize=MAX_TAUGHT)
def recorded(sign: TaughtSign) -> bytes:
    """As in a mirror, which is how the teacher saw it while recording."""
    look = Look(sharp=True, left=True)
    return _jpeg(draw_hand(most_typical(sign.samples), (SIZES[0], SIZES[0]), look=look, background=_CARD))


@lru_cache(maxsize=4)
def spelling(alphabet: Alphabet, signs: Sequence[str], letters_per_second: float) -> list[dict[str, Any]]:
    """Timed pictures of someone who faces the pupil and spells. A still hand is one picture."""
    animation = Animation([list(signs)], alphabet.poses, letters_per_second=letters_per_second)
    frames: list[dict[str, Any]] = []
    shown = None
    placement = Placement(y=0.5, height=0.62)
    for frame in animation.frames(
        _SPELLING_FPS, _SPELLING_SIZE, look=Look(sharp=True), background=_CARD, placement=placement
    ):
        if frame.pixels is not shown:
            shown = frame.pixels
            picture = "data:image/jpeg;base64," + base64.b64encode(_jpeg(shown)).decode()
            frames.append({"time": round(frame.time, 3), "picture": picture})
    return frames


def _jpeg(pixels: Image) -> bytes:
    return cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, 88))[1].tobytes()
