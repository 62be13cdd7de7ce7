"""Photos and videos on disk, upright and in the pipeline's pixel format."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from edge.arrays import Image
from edge.cameras.frame import Frame
from edge.errors import InputError

PHOTO_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".bmp", ".webp", ".tif", ".tiff"})


def read_photo(path: Path) -> Image:
    _require_file(path)
    return decode_photo(path.read_bytes(), str(path))


def decode_photo(content: bytes, name: str) -> Image:
    pixels = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR) if content else None
    if pixels is None:
        raise InputError(f"{name} is damaged or is not a picture; save it again as JPEG or PNG.")
    return pixels


def read_video(path: Path) -> Iterator[Frame]:
    _require_file(path)
    video = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
    try:
        count = 0
        while (pixels := video.read()[1]) is not None:
            count += 1
            yield Frame(pixels, video.get(cv2.CAP_PROP_POS_MSEC) / 1000)
        if not count:
            raise InputError(f"{path} is damaged or is not a video; save it again as MP4.")
    finally:
        video.release()


def _require_file(path: Path) -> None:
    if not path.is_file():
        raise InputError(f"There is no file at {path}; check the path.")
    if not path.stat().st_size:
        raise InputError(f"{path} is empty; copy or record it again.")
