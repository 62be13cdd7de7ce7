"""A video's stored frames as a player displays them."""

from typing import TYPE_CHECKING

import cv2
import numpy as np

from harf.core.arrays import Image
from harf.media.transparency import Colour, contrasting_colour, flatten

if TYPE_CHECKING:
    from av import VideoFrame, VideoStream

_BT709, _FULL_RANGE = 1, 2  # as FFmpeg numbers them
_MOST_OBLONG = 4  # a pixel's sides differ by more only in a wrong header


class Display:
    """Gives every frame upright, opaque, with square pixels and at the size of the first."""

    def __init__(self, stream: "VideoStream", first: "VideoFrame") -> None:
        from av.video.reformatter import VideoReformatter

        self._stream = stream
        self._converter = VideoReformatter()  # a frame's own would be set up afresh each time
        self._stored_size = (first.width, first.height)
        self._size = (_square_width(first.width, float(stream.sample_aspect_ratio or 1)), first.height)
        self._turn = _turn(first)
        self._background: Colour | None = None

    def pixels(self, frame: "VideoFrame") -> Image:
        pixels = self._opaque(frame)
        if (frame.width, frame.height) != self._stored_size:
            shape = float(self._stream.codec_context.sample_aspect_ratio or 1)
            pixels = _fitted(pixels, _square_width(frame.width, shape) / frame.height, self._size)
        elif self._size != self._stored_size:
            pixels = cv2.resize(pixels, self._size)
        swaps_axes, mirrors_x, mirrors_y = self._turn
        if swaps_axes:
            pixels = cv2.transpose(pixels)
        if mirrors_x or mirrors_y:
            pixels = cv2.flip(pixels, -1 if mirrors_x and mirrors_y else int(mirrors_x))
        return np.ascontiguousarray(pixels)

    def _opaque(self, frame: "VideoFrame") -> Image:
        if not (frame.format.has_palette or any(part.is_alpha for part in frame.format.components)):
            return self._converted(frame, "bgr24")
        bgra = self._converted(frame, "bgra")
        # Chosen once, since a background that flickered would look like movement.
        if self._background is None and bgra[..., 3].any():
            self._background = contrasting_colour(bgra)
        return flatten(bgra, self._background or contrasting_colour(bgra))

    def _converted(self, frame: "VideoFrame", layout: str) -> Image:
        if frame.format.name == layout == "bgr24":  # stored bottom up, as in AVI, PyAV cannot just copy it
            return cv2.cvtColor(self._converted(frame, "rgb24"), cv2.COLOR_RGB2BGR)
        if frame.format.name == layout == "bgra":
            return cv2.cvtColor(self._converted(frame, "rgba"), cv2.COLOR_RGBA2BGRA)
        # Older PyAVs heed a frame's colour matrix and range only when they are told them.
        converted = self._converter.reformat(
            frame,
            format=layout,
            src_colorspace="ITU709" if frame.colorspace == _BT709 else None,
            dst_colorspace="ITU601",
            src_color_range="JPEG" if frame.color_range == _FULL_RANGE else None,
        )
        return converted.to_ndarray()


def _square_width(width: int, pixel_shape: float) -> int:
    return max(round(width * pixel_shape), 1) if 1 / _MOST_OBLONG <= pixel_shape <= _MOST_OBLONG else width


def _turn(frame: "VideoFrame") -> tuple[bool, bool, bool]:
    """Whether to swap the axes, then mirror x, then mirror y: the display matrix in quarter turns."""
    matrix = frame.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return False, False, False
    # It takes the stored point (x, y) to (a x + c y, b x + d y).
    a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].tolist()
    return (True, c < 0, b < 0) if abs(b) > abs(a) else (False, a < 0, d < 0)


def _fitted(pixels: Image, aspect_ratio: float, size: tuple[int, int]) -> Image:
    """Between black bars where the shapes differ, since a stretched hand is another sign."""
    width = max(min(size[0], round(size[1] * aspect_ratio)), 1)
    height = max(min(size[1], round(size[0] / aspect_ratio)), 1)
    left, top = (size[0] - width) // 2, (size[1] - height) // 2
    fitted = np.zeros((size[1], size[0], 3), np.uint8)
    fitted[top : top + height, left : left + width] = cv2.resize(
        pixels, (width, height), interpolation=cv2.INTER_AREA
    )
    return fitted
