"""Quieting native libraries that have no switch for it."""

import logging
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

_ONE_AT_A_TIME = threading.RLock()  # two threads would each restore what the other had set


@contextmanager
def muted_stderr() -> Iterator[None]:
    """Mutes every thread, so keep it brief in the kiosk. Failures still arrive, as exceptions."""
    with _ONE_AT_A_TIME, Path(os.devnull).open("wb") as nowhere:
        sys.stderr.flush()
        kept = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            sys.stderr.flush()
            os.dup2(kept, 2)
            os.close(kept)


class PatientHandler(logging.StreamHandler):
    """Harf's messages wait while another thread has muted stderr, where they would be lost."""

    def handle(self, record: logging.LogRecord) -> bool:
        with _ONE_AT_A_TIME if record.name.startswith("harf") else nullcontext():
            return super().handle(record)
