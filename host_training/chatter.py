"""TensorFlow's native code writes notices to standard error that no setting turns off."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

_STANDARD_ERROR = 2


@contextlib.contextmanager
def silenced() -> Iterator[None]:
    """For importing TensorFlow and for its converter. Their failures still arrive, as exceptions."""
    sys.stderr.flush()
    kept = os.dup(_STANDARD_ERROR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
            yield
    finally:
        sys.stderr.flush()
        os.dup2(kept, _STANDARD_ERROR)
        os.close(kept)
