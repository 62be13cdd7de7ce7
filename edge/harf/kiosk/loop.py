"""The frame thread. systemd's watchdog is fed from here and nowhere else."""

import threading
import time
from contextlib import closing
from functools import partial

from harf.cameras.capture import Captured
from harf.core.errors import HarfError
from harf.kiosk.address import network_address
from harf.kiosk.feed import Feed
from harf.kiosk.kiosk import Kiosk
from harf.kiosk.notify import notify, report_progress
from harf.models.runtime import open_runtime

_TAKE_SECONDS = 0.1
_CHORE_SECONDS = 1.0
_JOIN_SECONDS = 1.0
_BLINK_SECONDS = 0.25


class Loop(threading.Thread):
    def __init__(
        self, kiosk: Kiosk, *, backend: str, port: int, threads: int | None = None, fault_seconds: float = 0
    ) -> None:
        """A failed model is shown on the screen for `fault_seconds` before it ends the kiosk."""
        super().__init__(name="loop", daemon=True)
        self.stopping = threading.Event()
        self._kiosk, self._port, self._fault_seconds = kiosk, port, fault_seconds
        self._open_runtime = partial(open_runtime, backend, threads=threads, progress=self._progress)
        self._error: Exception | None = None
        self._wrote_at = 0.0

    def run(self) -> None:
        try:
            with closing(self._open_runtime()) as runtime:
                self._read_frames(self._kiosk.start(runtime))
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

    def _read_frames(self, feed: Feed) -> None:
        chores_due = 0.0
        while not self.stopping.is_set():
            self._step(feed, self._kiosk.capture.take(_TAKE_SECONDS))
            if time.monotonic() >= chores_due:
                chores_due = time.monotonic() + _CHORE_SECONDS
                self._do_chores()

    def _step(self, feed: Feed, captured: Captured | None) -> None:
        kiosk, capture = self._kiosk, self._kiosk.capture
        kiosk.stepped_at, kiosk.classroom.is_demo = time.monotonic(), capture.is_demo
        if captured:
            kiosk.camera_frames.publish(captured.frame)
            pixels, reading = feed.step(captured.frame, after_break=captured.after_break)
            hand_only = kiosk.store.setup.settings.hand_only
            kiosk.screen.show(pixels, reading, feed.advice, hand_only=hand_only, taken_at=kiosk.stepped_at)
            self._wrote_at = feed.now if reading.events and reading.hand else self._wrote_at
        elif capture.fault:
            feed.wait(_TAKE_SECONDS)
            kiosk.camera_frames.publish(None)
            kiosk.screen.blank()
        blink = int(feed.now / _BLINK_SECONDS) % 2 == 0
        kiosk.controls.light(blink if capture.fault else feed.now - self._wrote_at > _BLINK_SECONDS)
        kiosk.screen.publish()
        kiosk.frames += captured is not None

    def _do_chores(self) -> None:
        notify("WATCHDOG=1")
        self._kiosk.report(None)
        address = network_address() if self._kiosk.access.policy.network else None
        self._kiosk.teacher_url = address and f"http://{address}:{self._port}/teacher"

    def _progress(self, status: str) -> None:
        if threading.current_thread() is self:  # a teacher's bundle is built while the old one reads on
            report_progress(status)
            self._kiosk.report("starting", status)
