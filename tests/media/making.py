"""Files for the tests, made by FFmpeg's own program so that they owe nothing to the code that reads them."""

import shutil
import subprocess

import numpy as np
import pytest

from harf.media.recordings import read_video

RED, GREEN, BLUE, WHITE = (0, 0, 255), (0, 255, 0), (255, 0, 0), (255, 255, 255)
UPRIGHT = [RED, GREEN, BLUE, WHITE]


def quarters(width=96, height=64):
    """A colour a corner, so that every turn, mirroring and swap of channels gives another picture."""
    return np.array(UPRIGHT, np.uint8).reshape(2, 2, 3).repeat(height // 2, 0).repeat(width // 2, 1)


def corners(pixels):
    """The nearest pure colours, in the order of UPRIGHT."""
    height, width = pixels.shape[:2]
    places = [(y * height // 4, x * width // 4) for y in (1, 3) for x in (1, 3)]
    return [tuple(255 * int(level > 127) for level in pixels[place]) for place in places]


def ffmpeg(*words):
    """Text is split into words and paths are not. The last word is the file that is made."""
    if not shutil.which("ffmpeg"):
        pytest.skip("ffmpeg makes this test's file")
    split = [part for word in words for part in (word.split() if isinstance(word, str) else [word])]
    subprocess.run(["ffmpeg", "-nostdin", "-y", "-v", "error", *split], check=True)
    return words[-1]


def set_display_matrix(path, a, b, c, d):
    """An MP4's stored point (x, y) is then shown at (a x + c y, b x + d y)."""
    content = path.read_bytes()
    start = content.rindex(b"tkhd") + 44
    matrix = np.array([a << 16, b << 16, 0, c << 16, d << 16, 0, 0, 0, 1 << 30], ">i4").tobytes()
    path.write_bytes(content[:start] + matrix + content[start + len(matrix) :])


def frames_of(path):
    return list(read_video(path))
