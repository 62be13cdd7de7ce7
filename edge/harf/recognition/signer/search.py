"""Where the palm network looks next: only at what has changed, and closely enough for a child's hand."""

import math

import cv2
import numpy as np

from harf.core.arrays import Floats
from harf.core.frame import Frame
from harf.core.regions import Region
from harf.recognition.signer.changes import FrameChanges
from harf.recognition.signer.past import Glimpse, Past

_SEARCH_SECONDS = 0.13
_MOST_HURRIED = 6  # extra looks that a quiet spell saves up for the next movement
_STALE_SECONDS = 0.6
_CLOSE_WINDOW = 0.33  # of the frame's longer side: finds hands a third as wide as the whole frame does
_LEAST_WIDE_WINDOW = 0.5
_WIDE_ZOOMS = (1, 0.45, 1.4)  # a hand that has come to rest and was missed may be found at another scale
_LATER_ZOOMS = (1.5, 1, 0.45)
_MARGIN = 0.15  # of a window; a palm that its edge cuts is not found
_FADING = 0.5  # what an old change still counts, each time a new one is noted
_FAINTEST = 0.01
_LARGE_MOVEMENT = 25  # cells


class SearchPlan:
    """Each change earns wide looks, which find near hands, and a close look, which finds far ones."""

    def __init__(self, width: int, height: int) -> None:
        self._changes = FrameChanges(width, height)
        self.past = Past()
        self.moved_at = -math.inf
        self.width, self.height = width, height
        self._close_size = _CLOSE_WINDOW * max(width, height)
        self._owed_wide = np.zeros(self._changes.shape, bool)
        self._owed_close = np.zeros(self._changes.shape, np.float32)
        self._changed_at = np.full(self._changes.shape, -np.inf)
        self._is_moving = self._is_resting = False
        self._hurried_looks = _MOST_HURRIED
        self._retries: list[Region] = []
        self._last_was_wide, self._wide_looks = False, 0
        # Raised hands come first.
        self._preference = np.linspace(1, 0.5, self._changes.shape[0], dtype=np.float32)[:, None]

    def note(self, frame: Frame, followed: Region | None) -> None:
        is_movement = self._changes.has_begun
        changed = self._changes.update(frame.pixels)
        glimpse = self._changes.glimpse
        self.past.note(
            Glimpse(glimpse, glimpse.shape[1] / self.width, frame.time, [followed] if followed else [])
        )
        if is_movement:
            self._changed_at[changed] = frame.time
        self._is_moving = is_movement and bool(changed.any())
        self.moved_at = frame.time if self._is_moving else self.moved_at
        self._hurried_looks = min(max(self._hurried_looks + (-1 if self._is_moving else 1), 0), _MOST_HURRIED)
        # What changed long ago, or never, is looked at only every other time.
        is_stale = is_movement and frame.time - self._changed_at.max() > _STALE_SECONDS
        self._is_resting = is_stale and not self._is_resting
        self._owed_wide |= changed
        faded = np.maximum(self._owed_close * _FADING, _FAINTEST * (self._owed_close > 0))
        # A far hand that was there from the start and never moves is not worth a close look.
        self._owed_close = np.where(changed & is_movement, self._preference, faded).astype(np.float32)

    def changed_share(self, hand: Region, *, after: float) -> float:
        """Of the middle of the hand, where something that only passes its edge does not reach."""
        recent = self._changed_at[self._cells(hand._replace(size=hand.size / 3))] > after
        return np.count_nonzero(recent) / max(recent.size, 1)

    def look_again(self, region: Region) -> None:
        cells = self._cells(region)
        self._owed_wide[cells] = True
        self._owed_close[cells] = 1

    def drop_retries(self) -> None:
        """The looks at other scales, which someone else is taking."""
        self._retries = []

    def excuse(self, hand: Region) -> None:
        """A followed hand and the arm below it explain their own changes."""
        rows, columns = self._cells(hand._replace(size=1.2 * hand.size))
        self._owed_wide[rows.start :, columns] = False
        self._owed_close[rows.start :, columns] = 0

    @property
    def pause(self) -> float:
        """Seconds until the next look: fewer as a movement starts, since it may be a rising hand."""
        return _SEARCH_SECONDS / 2 if self._is_moving and self._hurried_looks else _SEARCH_SECONDS

    @property
    def changed_area(self) -> float:
        """In square pixels."""
        return np.count_nonzero(self._owed_wide) * self._changes.cell**2

    def next_window(self) -> Region | None:
        if self._is_resting:
            return None
        wants_wide, wants_close = self._owed_wide.any() or self._retries, self._owed_close.any()
        self._last_was_wide = bool(wants_wide and not (wants_close and self._last_was_wide))
        if self._last_was_wide:
            if self._owed_wide.any():
                # A movement that goes on would otherwise be looked at for ever at the first scale.
                zooms = _LATER_ZOOMS if self._retries and self._wide_looks % 2 else _WIDE_ZOOMS
                self._wide_looks = self._wide_looks + 1 if self._retries else 1
                self._retries = [self._around(self._owed_wide, zoom) for zoom in zooms]
                self._owed_wide[:] = False
            return self._retries.pop(0)
        if not wants_close:
            return None
        window = self._busiest()
        self._owed_close[self._cells(window._replace(size=window.size * (1 - _MARGIN)))] = 0
        return window

    def moving_area(self, *, after: float) -> Region | None:
        """About what has changed, if that is as large as a hand that fills the picture."""
        rows, columns = np.nonzero(self._changed_at > after)
        if len(rows) < _LARGE_MOVEMENT:
            return None
        cell, size = self._changes.cell, 0.85 * min(self.width, self.height)
        return Region((columns.mean() + 0.5) * cell, (rows.mean() + 0.5) * cell, size)

    def _around(self, cells: Floats, zoom: float) -> Region:
        left, top, width, height = (
            side * self._changes.cell for side in cv2.boundingRect(cells.view(np.uint8))
        )
        longer = max(self.width, self.height)
        size = min(max(max(width, height) * (1 + 2 * _MARGIN), _LEAST_WIDE_WINDOW * longer), longer)
        return self._inside(left + width / 2, top + height / 2, size * zoom)

    def _busiest(self) -> Region:
        span = int(self._close_size * (1 - 2 * _MARGIN) / self._changes.cell) | 1
        heat = cv2.GaussianBlur(self._owed_close, (span, span), span / 3, borderType=cv2.BORDER_CONSTANT)
        column, row = cv2.minMaxLoc(heat)[3]
        return self._inside(
            (column + 0.5) * self._changes.cell, (row + 0.5) * self._changes.cell, self._close_size
        )

    def _inside(self, x: float, y: float, size: float) -> Region:
        """Moved in from the frame's edges, as far as its margin."""

        def clamp(centre: float, length: int) -> float:
            reach = min(size * (1 - _MARGIN) / 2 - self._changes.cell, length / 2)
            return length / 2 if size >= length else min(max(centre, reach), length - reach)

        return Region(clamp(x, self.width), clamp(y, self.height), size)

    def _cells(self, region: Region) -> tuple[slice, slice]:
        def span(centre: float) -> slice:
            first, last = ((centre + side * region.size / 2) / self._changes.cell for side in (-1, 1))
            return slice(max(int(first), 0), max(int(last) + 1, 0))

        return span(region.y), span(region.x)
