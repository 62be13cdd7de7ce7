"""The live picture as a stream of the parts that have changed.

Encoding, decoding and scaling all cost by the pixel, and most of a classroom stands still.
"""

import math
import struct
import threading
from collections.abc import Iterable, Iterator

from harf.kiosk.preview import Box, Preview
from harf.web.sent_picture import SentPicture

_HEADER = struct.Struct(">I4H")
"""The JPEG's length, its left and top, and the whole picture's width and height."""
_WHOLE_SECONDS = 2.0
"""Even a change too faint to count is shown after this long."""


class Patches:
    """Each preview is compared and encoded once, for all the viewers who have the one before it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._sent = SentPicture()
        self._before = self._newest = self._whole_at = -math.inf  # previews, by when they were captured
        self._patch = b""

    def follow(self, previews: Iterable[Preview]) -> Iterator[bytes]:
        """One viewer's stream. A viewer who is new, or has missed a preview, gets the whole picture."""
        held = None
        for preview in previews:
            if record := self._step(held, preview):
                yield record
            held = preview.captured

    def _step(self, held: float | None, preview: Preview) -> bytes:
        with self._lock:
            if preview.captured != self._newest:
                self._advance(preview)
            if held == self._before:
                return self._patch
        return _record(preview)

    def _advance(self, preview: Preview) -> None:
        self._before, self._newest = self._newest, preview.captured
        if not 0 <= preview.captured - self._whole_at < _WHOLE_SECONDS:
            self._sent, self._whole_at = SentPicture(), preview.captured
        box = self._sent.update(preview.picture())
        self._patch = _record(preview, box) if box else b""


def _record(preview: Preview, box: Box | None = None) -> bytes:
    jpeg = preview.jpeg(box)
    height, width = preview.picture().shape[:2]
    left, top = box[:2] if box else (0, 0)
    return _HEADER.pack(len(jpeg), left, top, width, height) + jpeg
