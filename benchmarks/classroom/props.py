"""Pictures of hands for walls and shirts, and coverings for a face. All are BGRA."""

from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np

from harf.core.arrays import Image
from harf.drawing.picture import SKIN_TONES, Look, draw_hand
from harf.recognition.hands.crops import crop
from harf.recognition.model import Model
from harf.recognition.signer.stills import StillFinder
from harf_training.data.sources import open_source

_SIDE = 256
_DRAWN_SHARE = 0.3
COVERING_SPAN = 4.0
"""A covering's side, in widths of the face at its middle."""


class Pictures:
    def __init__(self, data: Path, model: Model) -> None:
        self._photos, self._model = open_source(data / "photos"), model
        self._photo, self._drawing = cache(self._cropped_photo), cache(self._drawn)

    def one(self, chance: Random) -> Image:
        """A photo, or a drawing with no border or ground of its own."""
        if chance.random() < _DRAWN_SHARE:
            return self._drawing(chance.choice(list(self._model.bundle.poses)))
        return self._photo(chance.randrange(len(self._photos.labels)))

    def chart(self, chance: Random, columns: int) -> Image:
        """The 28 letters on a white sheet."""
        is_drawn = chance.random() < _DRAWN_SHARE
        cells = []
        for sign in self._model.bundle.vocabulary.signs[:28]:
            photos = [index for index, label in enumerate(self._photos.labels) if label == sign]
            cell = self._drawing(sign) if is_drawn or not photos else self._photo(chance.choice(photos))
            cells.append(cv2.copyMakeBorder(cell, *[10] * 4, cv2.BORDER_CONSTANT))
        sheet = np.vstack([np.hstack(cells[first : first + columns]) for first in range(0, 28, columns)])
        clear = sheet[..., 3:] / 255
        paper = sheet[..., :3] * clear + 235 * (1 - clear)
        return cv2.cvtColor(paper.astype(np.uint8), cv2.COLOR_BGR2BGRA)

    def _cropped_photo(self, index: int) -> Image:
        pixels = self._photos.picture(index)
        if hand := StillFinder(self._model.hands).find_at_one_look(pixels):
            (x, y), size = (
                (hand.points.min(axis=0) + hand.points.max(axis=0)) / 2,
                np.ptp(hand.points, axis=0),
            )
            pixels = crop(pixels, hand.region._replace(x=x, y=y, size=1.45 * size.max(), angle=0), 2 * _SIDE)
        return cv2.cvtColor(
            cv2.resize(pixels, (_SIDE,) * 2, interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2BGRA
        )

    def _drawn(self, sign: str) -> Image:
        look = Look(skin=SKIN_TONES[ord(sign[0]) % len(SKIN_TONES)])
        return draw_hand(self._model.bundle.poses[sign], (_SIDE,) * 2, look=look, background=None)


def niqab() -> Image:
    """Black, over the head and shoulders, with a slit for the eyes."""
    cloth = np.zeros((400, 400, 4), np.uint8)
    cloth[..., :3] = 22 + 7 * np.sin(np.arange(400) / 7)[:, None]
    alpha = cv2.ellipse(np.zeros((400, 400), np.uint8), (200, 180), (72, 92), 0, 0, 360, 255, -1)
    cv2.fillConvexPoly(alpha, np.array([(129, 190), (271, 190), (300, 310), (200, 360), (100, 310)]), 255)
    cloth[..., 3] = cv2.GaussianBlur(cv2.ellipse(alpha, (200, 179), (40, 10), 0, 0, 360, 0, -1), (5, 5), 0)
    return cloth


def mask() -> Image:
    """A surgical mask, from the bridge of the nose to the chin."""
    cloth = np.full((400, 400, 4), (225, 200, 150, 0), np.uint8)
    cloth[204:250:12, :, :3] = 170
    corners = np.array([(157, 198), (200, 189), (243, 198), (236, 240), (200, 260), (164, 240)])
    cloth[..., 3] = cv2.fillConvexPoly(np.zeros((400, 400), np.uint8), corners, 255, cv2.LINE_AA)
    return cloth
