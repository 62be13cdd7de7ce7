"""A pose as a lit, outlined cut-out."""

from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.hand import FINGERS
from harf.drawing.anatomy import CUFF, EMPTY, FINGER, NAIL, PALM, PARTS, ROOT, TIP, Anatomy, flesh_out
from harf.drawing.legibility import part_fingers
from harf.drawing.relief import Relief

Colour = tuple[int, int, int]
"""Blue, green, red."""

SKIN_TONES: tuple[Colour, ...] = (
    (190, 212, 250),
    (156, 190, 238),
    (122, 162, 218),
    (88, 126, 184),
    (60, 88, 136),
)
_SLEEVE, _HIGHLIGHT, _GLOVE = (168, 140, 38), (40, 205, 255), (238, 238, 238)
_SOFT_HEIGHT = 200  # pixels that a soft hand is drawn at, whatever its size
_SOFTNESS = 0.0055  # hand heights
_SHARP_HEIGHT = 560  # and a sharp one, unless it is larger
_SHADES = 64  # of each part's colour; the darkest is the outline's ink
_SEEN_ENOUGH = 0.7  # of a marked finger; its root always lies in the palm
_GLASS = 0.35  # what is left of the parts in front of it


@dataclass(frozen=True, kw_only=True)
class Look:
    skin: Colour = SKIN_TONES[1]
    left: bool = False
    """A left hand, which is also the right one in a mirror."""
    highlight: tuple[str, ...] = ()
    """Names of fingers, as in `FINGERS`."""
    glove: tuple[Colour, ...] | None = None
    """A white glove with six colours: the fingertips from thumb to little finger, then the wrist."""
    sharp: bool = False
    """For people to look at. The networks find a hand better when it is soft, with deeper shade."""


Sprite = Image
"""A hand cut out close: blue, green and red already multiplied by the fourth channel, alpha."""


def paint(pose: Floats, height: float, look: Look) -> Sprite:
    """`pose` has unit size, and `height` is an open hand's in pixels."""
    oversample = min(max(_SHARP_HEIGHT / height, 1) if look.sharp else _SOFT_HEIGHT / height, 2)
    anatomy = flesh_out(part_fingers(pose) if look.sharp else pose)
    relief = Relief(anatomy, height * oversample)
    pixels = _colour(relief, anatomy.creases, look)
    for finger in look.highlight:
        _show_through(pixels, relief, anatomy, finger, look)
    covered = pixels[..., 3].copy()
    pixels = cv2.GaussianBlur(pixels, (5, 5), 0.8 if look.sharp else _SOFTNESS * relief.scale)
    pixels = cv2.resize(_trim(pixels, covered), None, fx=1 / oversample, fy=1 / oversample)
    return cv2.flip(pixels, 1) if look.left else pixels


def _colour(relief: Relief, creases: list[Floats], look: Look) -> Sprite:
    parts, light = relief.parts, _light(relief)
    if look.sharp:
        light = 0.33 + 0.65 * light
    if look.glove is None:
        _add_creases(light, relief, creases)
    pen = _disc(max(round(0.009 * relief.scale), 1))
    outline = cv2.dilate(_edges(relief), pen)
    shades = cv2.convertScaleAbs(light.clip(0, 1), alpha=_SHADES - 2, beta=1)
    shades[outline > 0] = 0
    # Ink beside the hand takes the colour of the part that it borders.
    parts = np.where((parts == EMPTY) & (outline > 0), cv2.dilate(parts, _disc(pen.shape[0] + 2)), parts)
    index: Floats = parts.astype(np.intp) * _SHADES + shades
    return _palette(look).take(index).view(np.uint8).reshape(*parts.shape, 4)


def seen_share(relief: Relief, anatomy: Anatomy, finger: str) -> tuple[float, Relief]:
    """How much of a finger nothing hides, and that finger by itself."""
    own = _parts_of(finger)
    alone = relief.of_only(capsule for capsule in anatomy.fingers if capsule.part in own)
    return int(np.isin(relief.parts, own).sum()) / max(int(np.count_nonzero(alone.parts)), 1), alone


def _show_through(pixels: Sprite, relief: Relief, anatomy: Anatomy, finger: str, look: Look) -> None:
    """A marked finger that is mostly hidden is drawn as if the hand in front of it were glass."""
    share, alone = seen_share(relief, anatomy, finger)
    if share >= _SEEN_ENOUGH:
        return
    whole = _colour(alone, [], look)
    there = whole[..., 3] > 0
    pixels[there] = cv2.addWeighted(whole, 1 - _GLASS, pixels, _GLASS, 0)[there]


def _parts_of(finger: str) -> list[int]:
    return [first + list(FINGERS).index(finger) for first in (ROOT, FINGER, TIP, NAIL)]


def _trim(pixels: Image, covered: Image) -> Image:
    left, top, width, height = cv2.boundingRect(covered)
    return pixels[max(top - 2, 0) : top + height + 2, max(left - 2, 0) : left + width + 2]


def _light(relief: Relief) -> Floats:
    """0..1: a lamp above the viewer's left shoulder, less the shade that nearer parts cast."""
    nearness, soft = relief.nearness, (int(0.02 * relief.scale) | 1,) * 2
    slope_x, slope_y = (
        cv2.blur(cv2.Sobel(nearness, cv2.CV_32F, *order, ksize=1, scale=0.5).clip(-2, 2), soft)
        for order in ((1, 0), (0, 1))
    )
    facing = (0.92 + 0.26 * slope_x + 0.2 * slope_y) / np.sqrt(
        1 + slope_x * slope_x + 0.7 * slope_y * slope_y
    )
    wide = (int(0.09 * relief.scale) | 1,) * 2
    overhang = (cv2.blur(nearness, wide) - nearness).clip(0, 0.05 * relief.scale)
    return 1.25 * facing - 0.24 - overhang * (10 / relief.scale)


def _add_creases(light: Floats, relief: Relief, creases: list[Floats]) -> None:
    lines = np.zeros_like(relief.parts)
    curves = [
        np.rint((relief.origin + curve[:, :2] * relief.scale) * 16).astype(np.int32) for curve in creases
    ]
    cv2.polylines(lines, curves, False, (255,), max(round(0.007 * relief.scale), 1), shift=4)
    light[(lines > 0) & (relief.parts == PALM)] -= 0.3


def _edges(relief: Relief) -> Image:
    """Where the surface steps, or two parts meet that do not grow from each other."""
    parts, nearness = relief.parts, relief.nearness
    step = 0.02 * relief.scale + 2
    apart = _apart()
    edges = np.zeros_like(parts)
    for here, there in ((np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:-1], np.s_[1:])):
        edges[here] |= cv2.absdiff(nearness[here], nearness[there]) > step
        changes = np.divmod(np.flatnonzero(parts[here] != parts[there]), edges[here].shape[1])
        edges[here][changes] |= apart[parts[here][changes], parts[there][changes]]
    return edges


@cache
def _apart() -> Floats:
    apart = np.ones((PARTS, PARTS), np.uint8)
    for number, name in enumerate(FINGERS):
        finger = _parts_of(name)
        apart[np.ix_(finger, finger)] = 0
        apart[PALM, ROOT + number] = apart[ROOT + number, PALM] = 0
    return apart


@cache
def _disc(width: int) -> Image:
    offsets = np.arange(width) - (width - 1) / 2
    return (np.hypot(offsets, offsets[:, None]) <= width / 2).astype(np.uint8)


@lru_cache(maxsize=32)
def _palette(look: Look) -> Floats:
    """Every shade of every part, each packed into one number so that a single look-up colours a pixel."""
    colours = np.full((PARTS, 3), _GLOVE if look.glove else look.skin, np.float32)
    colours[CUFF] = look.glove[len(FINGERS)] if look.glove else _SLEEVE
    for number, name in enumerate(FINGERS):
        if name in look.highlight:
            colours[_parts_of(name)] = _HIGHLIGHT
        if look.glove:
            colours[[TIP + number, NAIL + number]] = look.glove[number]
        else:
            colours[NAIL + number] += 0.6 * ((228, 226, 255) - colours[NAIL + number])
    # Skin turns redder in the shade; cloth only darkens.
    shade, ink = np.full((2, PARTS, 3), (((0.50, 0.54, 0.68),), ((0.26, 0.29, 0.40),)))
    cloth = np.s_[:] if look.glove else np.s_[CUFF]
    shade[cloth], ink[cloth] = 0.6, 0.35
    light = np.linspace(0, 1, _SHADES)[:, None]
    table = np.full((PARTS, _SHADES, 4), 255, np.uint8)
    table[..., :3] = (colours[:, None] * (shade[:, None] + (1.04 - shade[:, None]) * light)).clip(0, 255)
    table[:, 0, :3] = colours * ink
    table[EMPTY] = 0
    return table.view(np.uint32).ravel()
