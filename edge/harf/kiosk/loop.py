"""The thread that owns the models. systemd's watchdog is fed from here and nowhere else."""

import threading
import time
from contextlib import closing
from functools import partial

from harf.core.errors import HarfError
from harf.kiosk.address import network_address
from harf.kiosk.kiosk import Kiosk
from harf.kiosk.notify import notify, report_progress
from harf.models.runtime import open_runtime

_TAKE_SECONDS = 0.1
_CHORE_SECONDS = 1.0
_JOIN_SECONDS = 1.0


class Loop(threading.Thread):
    def __init__(
        self, kiosk: Kiosk, *, backend: str, port: int, threads: int = 1, fault_seconds: float = 0
    ) -> None:
        """A failed model is shown on the screen for `fault_seconds` before it ends the kiosk."""
        super().__init__(name="loop", daemon=True)
        self.stopping = threading.Event()
        self._kiosk, self._port, self._fault_seconds = kiosk, port, fault_seconds
        self._open_runtime = partial(open_runtime, backend, threads=threads, progress=self._progress)
        self._error: Exception | None = None

    def run(self) -> None:
        try:
            with closing(self._open_runtime()) as runtime:
                self._kiosk.start(runtime)
                self._read_frames()
        except Exception as error:  # raised again by `finish`, on the thread that sets the exit status
            self._error = error
            self._kiosk.runtime = None
            self._kiosk.report("model", str(error))
            self.stopping.wait(self._fault_seconds if isinstance(error, HarfError) else 0)
        finally:
            self.stopping.set()
            self._kiosk.close()

    def finish(self) -> None:
        self.stopping.set()
        self.join(_JOIN_SECONDS)
        if self._error:
            raise self._error

    def _read_frames(self) -> None:
        chores_due = 0.0
        while not self.stopping.is_set():
            if captured := self._kiosk.capture.take(_TAKE_SECONDS):
                self._kiosk.step(captured)
            else:
                self._kiosk.wait(_TAKE_SECONDS)
            if time.monotonic() >= chores_due:
                chores_due = time.monotonic() + _CHORE_SECONDS
                self._do_chores()

    def _do_chores(self) -> None:
        notify("WATCHDOG=1")
        self._kiosk.report(None)
        address = network_address() if self._kiosk.access.policy.network else None
        self._kiosk.teacher_url = address and f"http://{address}:{self._port}/teacher"

    def _progress(self, status: str) -> None:
        report_progress(status)
        self._kiosk.report("starting", status)
