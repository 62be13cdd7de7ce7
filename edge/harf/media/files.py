"""Refusals that photos and videos share."""

import os
from pathlib import Path

from harf.core.errors import InputError
from harf.core.limits import MAX_PIXELS


def require_file(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder; name the files in it, as in {path / '*'}.")
    if not path.is_file():
        raise InputError(f"There is no file at {path}; check the path.")
    if not os.access(path, os.R_OK):
        raise InputError(f"{path} may not be read; change its permissions.")
    if not path.stat().st_size:
        raise InputError(f"{path} is empty; copy or record it again.")


def too_large(name: object) -> InputError:
    return InputError(f"{name} has more than {MAX_PIXELS // 10**6} megapixels; save a smaller copy.")
