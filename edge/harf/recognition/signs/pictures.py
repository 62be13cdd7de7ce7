"""The `crop` and `frame` inputs: a grey square of the hand or of the whole picture."""

from dataclasses import dataclass
from typing import Annotated, Literal

import cv2
import numpy as np
from pydantic import ConfigDict, Field

from harf.core.arrays import Floats, Image
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.recognition.hands.crops import crop
from harf.recognition.signs.hog import hog

CUT_OUT_SIDE = 256
MAX_SIDE = 1024
_MAX_OVERSAMPLING = 4


@dataclass(frozen=True, kw_only=True)
class PictureInput:
    __pydantic_config__ = ConfigDict(extra="forbid")

    kind: Literal["crop", "frame"]
    side: Annotated[int, Field(ge=16, le=MAX_SIDE)]
    margin: Annotated[float, Field(gt=0, lt=100)] = 1.6
    """A crop's side, over the longer side of the box around the landmarks."""
    right_hand: bool = True
    """Which hand the model was trained on. The other is mirrored to look like it."""
    stretch: bool = False
    """Spread the grey levels over 0..255."""
    segment: bool = False
    """Remove noise, and blacken the background."""
    hog: bool = False
    """Give histograms of oriented gradients in place of pixels."""

    def read(self, pixels: Image, hand: Hand | None) -> Floats | None:
        if self.kind == "crop" and not is_cut_out(pixels):
            if hand is None:
                return None
            pixels = self._cut_out(pixels, hand)
        grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
        smoothing = cv2.INTER_AREA if min(grey.shape) > self.side else cv2.INTER_LINEAR
        grey = cv2.resize(grey, (self.side, self.side), interpolation=smoothing)
        if self.stretch:
            grey = stretch(grey)
        if self.segment:
            grey = _segment(grey)
        return hog(grey) if self.hog else grey[..., None]

    def _cut_out(self, pixels: Image, hand: Hand) -> Image:
        low, high = hand.points.min(axis=0), hand.points.max(axis=0)
        x, y = ((low + high) / 2).tolist()
        region = Region(x, y, float((high - low).max()) * self.margin)
        # Cut at a multiple of the final size, which is then averaged down: a direct cut would alias.
        oversampling = min(max(round(region.size / self.side), 1), _MAX_OVERSAMPLING)
        square = crop(pixels, region, self.side * oversampling)
        return square if (hand.rightness >= 0.5) == self.right_hand else cv2.flip(square, 1)


def is_cut_out(pixels: Image) -> bool:
    """A small square is a data set's picture of a hand alone; no camera gives such frames."""
    return pixels.shape[0] == pixels.shape[1] <= CUT_OUT_SIDE


def stretch(grey: Floats) -> Floats:
    return cv2.normalize(grey, np.empty_like(grey), 0, 255, cv2.NORM_MINMAX)


def _segment(grey: Floats) -> Floats:
    grey = cv2.medianBlur(grey, 5)
    _, mask = cv2.threshold(grey, 0, 255, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
    # The background is the side of the threshold that fills the top and the flanks.
    if np.concatenate([mask[0], mask[:, 0], mask[:, -1]]).mean() > 127:
        mask = cv2.bitwise_not(mask)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))
    mask = cv2.morphologyEx(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, disc), cv2.MORPH_OPEN, disc)
    return cv2.bitwise_and(grey, mask)
