"""The same clip as another camera, room or signer would give it."""

import cv2
import numpy as np

from benchmarks.footage import noisy, resized
from harf.core.frame import Frame


def mirrored(frames):
    return (Frame(cv2.flip(pixels, 1), time) for pixels, time in frames)


def slowed(frames, fps=10):
    due = 0
    for frame in frames:
        if frame.time >= due - 0.01:
            due += 1 / fps
            yield frame


def small(frames):
    return resized(frames, (640, 360))


def dimmed(frames):
    return noisy((Frame(cv2.convertScaleAbs(pixels, alpha=0.35), time) for pixels, time in frames), 6)


def half_size(frames):
    """Low in the frame and in its middle, where a child would stand."""
    for pixels, time in frames:
        height, width = pixels.shape[:2]
        half = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        side, top = (width - half.shape[1]) // 2, height - half.shape[0]
        yield Frame(cv2.copyMakeBorder(half, top, 0, side, side, cv2.BORDER_REPLICATE), time)


def with_hand(frames, hand, *, x=0.14, y=0.8, share=0.4):
    """With the picture `hand` pasted about a point, `share` of the frame's height high."""
    patch = None
    for pixels, time in frames:
        height, width = pixels.shape[:2]
        if patch is None:
            patch = cv2.resize(hand, (int(share * height),) * 2, interpolation=cv2.INTER_AREA)
        side, pasted = len(patch), pixels.copy()
        left = int(np.clip(x * width - side / 2, 0, width - side))
        top = int(np.clip(y * height - side / 2, 0, height - side))
        pasted[top : top + side, left : left + side] = patch
        yield Frame(pasted, time)
