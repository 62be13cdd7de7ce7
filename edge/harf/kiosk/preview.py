"""The mirrored live picture, with the followed hand outlined and its owner marked."""

import math
import threading
from typing import NamedTuple

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.company import NOBODY, Company
from harf.core.regions import Region
from harf.kiosk.marks import mark_company, outline_hand
from harf.recognition.signer.changes import FrameChanges

_MOVING_SECONDS = 0.85 / 15  # 15 a second, taken a little early for a camera's jitter
_STILL_SECONDS = 0.5
_LONGEST_SIDE = 640
_JPEG_QUALITY = 70
_BACKDROP = (84, 58, 27)


class Box(NamedTuple):
    """In pixels of the preview."""

    left: int
    top: int
    right: int
    bottom: int


class Pacer:
    """Picks the frames to show. A still room gets few, since each costs the browser more than it costs us."""

    def __init__(self) -> None:
        self._looked = self._shown = -math.inf
        self._shape: tuple[int, ...] = ()

    def is_due(self, pixels: Image, now: float, *, has_hand: bool) -> bool:
        if now - self._looked < _MOVING_SECONDS:
            return False
        self._looked = now
        if pixels.shape != self._shape:
            self._shape, self._changes = pixels.shape, FrameChanges(pixels.shape[1], pixels.shape[0])
        due = has_hand or bool(self._changes.update(pixels).any()) or now - self._shown >= _STILL_SECONDS
        self._shown = now if due else self._shown
        return due


class Preview:
    """Costs nothing until a viewer asks for it, and is then drawn and encoded once for all viewers."""

    def __init__(
        self,
        pixels: Image,
        points: Floats | None,
        company: Company,
        *,
        finger: str | None,
        hand_only: bool,
        captured: float,
    ) -> None:
        self.captured = captured
        """`time.monotonic()` when the loop took the frame."""
        self._shape = pixels.shape
        self._pixels = None if hand_only else pixels
        self._points, self._company, self._finger = points, company, finger
        self._picture: Image | None = None
        self._jpegs: dict[Box, bytes] = {}
        self._lock = threading.Lock()

    @classmethod
    def blank(cls) -> "Preview":
        return cls(np.empty((48, 64, 3), np.uint8), None, NOBODY, finger=None, hand_only=True, captured=0)

    def picture(self) -> Image:
        with self._lock:
            if self._picture is None:
                self._picture = self._draw()
            return self._picture

    def jpeg(self, box: Box | None = None) -> bytes:
        """Of the whole picture, or of one part."""
        picture = self.picture()
        box = box or Box(0, 0, picture.shape[1], picture.shape[0])
        with self._lock:
            if box not in self._jpegs:
                part = picture[box.top : box.bottom, box.left : box.right]
                _, encoded = cv2.imencode(".jpg", part, (cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY))
                self._jpegs[box] = _with_comment(encoded.tobytes(), b"\nCaptured: %.4f\n" % self.captured)
            return self._jpegs[box]

    def _draw(self) -> Image:
        scale = min(1, _LONGEST_SIDE / max(self._shape[:2]))
        width, height = max(round(self._shape[1] * scale), 1), max(round(self._shape[0] * scale), 1)
        picture: Image
        if self._pixels is None:
            picture = cv2.rectangle(
                np.empty((height, width, 3), np.uint8), (0, 0), (width, height), _BACKDROP, -1
            )
        else:
            picture = cv2.flip(self._pixels if scale == 1 else cv2.resize(self._pixels, (width, height)), 1)

        def shown(region: Region) -> Region:
            return Region(width - 1 - scale * region.x, scale * region.y, scale * region.size)

        pupil, others, passed_over = self._company
        company = Company(pupil and shown(pupil), tuple(map(shown, others)), tuple(map(shown, passed_over)))
        points = None if self._points is None else self._points * (-scale, scale) + (width - 1, 0)
        mark_company(picture, company, points, shows_faces=self._pixels is not None)
        if points is not None:
            outline_hand(picture, points, self._finger)
        return picture


def _with_comment(jpeg: bytes, comment: bytes) -> bytes:
    """Just before the end marker, where a viewer that measures the delay has the whole picture."""
    return jpeg[:-2] + b"\xff\xfe" + (len(comment) + 2).to_bytes(2, "big") + comment + jpeg[-2:]
