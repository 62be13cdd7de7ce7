"""Plain drawings of a room and whoever stands in it, for what is judged by light alone."""

import cv2
import numpy as np

WHITE, GREY, SHADOW, BLACK = (255,) * 3, (170,) * 3, (38, 42, 48), (20,) * 3
SKIN, DARK_SKIN = (130, 160, 210), (42, 56, 84)


def room(*, wall=GREY, window=False, lamp=False, skin=None, clothes=GREY, niqab=False, x=320):
    """Empty, unless someone's `skin` is given."""
    pixels = np.full((480, 640, 3), wall, np.uint8)
    if window:
        pixels[:330, 130:510] = WHITE
    if lamp:
        pixels[:120, :140] = WHITE
    if skin:
        cv2.ellipse(pixels, (x, 480), (130, 270), 0, 0, 360, clothes, -1)
        cv2.circle(pixels, (x, 150), 65, clothes if niqab else skin, -1)
        cv2.rectangle(pixels, (x - 35, 130), (x + 35, 146), skin, -1)
    return pixels


def swaying(**scene):
    return [room(x=x, **scene) for x in range(290, 360, 10)]
