"""The float networks, taken from Google's wheel and pinned by checksum."""

import hashlib
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

from harf.core.cache import cache_folder
from harf.core.errors import HarfError

_RELEASE = "mediapipe==0.10.21"
_WHEEL = "mediapipe-*.whl"


class Original(NamedTuple):
    member: str
    sha256: str
    side: int
    outputs: dict[str, int]
    """Tensor indices in the file, by the names that the device uses."""


ORIGINALS = {
    "palm": Original(
        "mediapipe/modules/palm_detection/palm_detection_lite.tflite",
        "e9a4aaddf90dda56a87235303cf00e4c2d3fb28725f68fd88772997dac905c18",
        160,  # trained at 192; the search zooms, so it can afford the cheaper size
        {"boxes": 239, "logits": 236},
    ),
    "landmarks": Original(
        "mediapipe/modules/hand_landmark/hand_landmark_lite.tflite",
        "048edd3645c9bf7397d19a9f6e3a42957d6e414c9bea6598030a2e9b624156e6",
        224,
        {"points": 167, "presence": 166, "rightness": 164, "world": 168, "embedding": 162},
    ),
}
TEACHERS = {
    "palm": Original(
        "mediapipe/modules/palm_detection/palm_detection_full.tflite",
        "1b14e9422c6ad006cde6581a46c8b90dd573c07ab7f3934b5589e7cea3f89a54",
        192,
        {"boxes": 279, "logits": 276},
    ),
    "landmarks": Original(
        "mediapipe/modules/hand_landmark/hand_landmark_full.tflite",
        "11c272b891e1a99ab034208e23937a8008388cf11ed2a9d776ed3d01d0ba00e3",
        224,
        {"points": 165, "presence": 164, "rightness": 162, "world": 166},
    ),
}


def fetch(original: Original) -> bytes:
    cache = cache_folder("mediapipe")
    if not any(cache.glob(_WHEEL)):
        _download(cache)
    not_pinned = HarfError(
        f"The wheel in {cache} is damaged or is not the pinned one; delete it and try again."
    )
    try:
        with zipfile.ZipFile(next(cache.glob(_WHEEL))) as archive:
            content = archive.read(original.member)
    except (zipfile.BadZipFile, zlib.error, KeyError) as error:
        raise not_pinned from error
    if hashlib.sha256(content).hexdigest() != original.sha256:
        raise not_pinned
    return content


def _download(cache: Path) -> None:
    # Any platform's wheel holds the same networks; naming one makes this work on every host.
    wheel = ["--only-binary=:all:", "--python-version=3.11", "--platform=manylinux_2_28_x86_64", _RELEASE]
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", str(cache), *wheel]
    if subprocess.run(command, check=False).returncode:
        raise HarfError(
            f"pip could not download {_RELEASE}, which holds Google's hand networks; "
            f"check that pip is installed and online, or put that wheel in {cache}."
        )
