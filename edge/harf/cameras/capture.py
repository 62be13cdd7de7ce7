"""The thread that reads the camera, keeps only the newest frame, and reopens after a fault."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from harf.cameras.camera import READ_TIMEOUT_SECONDS, Camera, CameraFault, Exposed, hung
from harf.cameras.freeze import FreezeWatch
from harf.core.errors import HarfError
from harf.core.frame import Frame

log = logging.getLogger(__name__)

MAX_STUCK_THREADS = 4
_JOIN_SECONDS = 0.5


class Captured(NamedTuple):
    frame: Frame
    after_break: bool
    """The camera was opened or changed size since the last frame taken, so tracking must start again."""


class Capture:
    """Use in a `with` block. Its public attributes may be read from any thread."""

    def __init__(
        self,
        opener: Callable[[], Camera],
        *,
        retry_seconds: float = 1.0,
        hung_seconds: float = READ_TIMEOUT_SECONDS,
        abandon_seconds: float = 30.0,
    ) -> None:
        self.fault: CameraFault | None = None
        self.name: str | None = None
        self.is_demo = False
        self.exposure: str | None = None
        self.dropped = 0
        """Frames that a newer one replaced before they were taken."""
        self._opener = opener
        self._retry_seconds = retry_seconds
        self._hung_seconds = hung_seconds
        self._abandon_seconds = abandon_seconds
        self._arrived = threading.Condition()
        self._newest: Captured | None = None
        self._threads: list[threading.Thread] = []
        self._stop = threading.Event()
        self._reading = False
        self._progress_at = time.monotonic()

    def __enter__(self) -> "Capture":
        self._start_thread()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._stop.set()
        if self._threads:
            self._threads[-1].join(_JOIN_SECONDS)

    def take(self, timeout: float) -> Captured | None:
        """The newest frame not yet taken, or None after `timeout` seconds. Keep calling it during a fault."""
        with self._arrived:
            self._arrived.wait_for(lambda: self._newest is not None, timeout)
            captured, self._newest = self._newest, None
            if captured is None and not self._stop.is_set():
                self._watch_for_hang()
        return captured

    def _watch_for_hang(self) -> None:
        silence = time.monotonic() - self._progress_at
        if silence > (self._hung_seconds if self._reading else self._abandon_seconds):
            self._report(hung(self.name or "The camera"))
        # A call stuck in a driver cannot be interrupted, but a replugged camera works from a new thread.
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        if silence > self._abandon_seconds and len(self._threads) < MAX_STUCK_THREADS:
            self._stop.set()
            self._start_thread()

    def _start_thread(self) -> None:
        self._stop = threading.Event()
        self._progress_at = time.monotonic()
        self._threads.append(
            threading.Thread(target=self._run, args=[self._stop], name="capture", daemon=True)
        )
        self._threads[-1].start()

    def _run(self, stop: threading.Event) -> None:
        freeze = FreezeWatch()
        while not stop.is_set():
            self._reading, self._progress_at = False, time.monotonic()
            try:
                with closing(self._opener()) as camera:
                    self._stream(camera, freeze, stop)
            except Exception as error:  # drivers raise anything, and none of it may end the kiosk
                if not stop.is_set():
                    self._reading = False
                    self._report(_as_fault(error))
            stop.wait(self._retry_seconds)

    def _stream(self, camera: Camera, freeze: FreezeWatch, stop: threading.Event) -> None:
        self.name, self.is_demo = camera.name, camera.kind == "demo"
        self.exposure = camera.exposure if isinstance(camera, Exposed) else None
        has_sensor = camera.kind not in ("demo", "video")
        opened_at = time.monotonic()
        self._reading, self._progress_at = has_sensor, opened_at
        shape = None
        while True:
            frame = camera.read()
            if stop.is_set():
                return
            fault = None
            if has_sensor and freeze.seconds_unchanged(frame) > self._hung_seconds:
                fault = CameraFault("frozen", f"{camera.name} repeats one picture; plug it in again.")
                # A reopened camera gets time to show a new picture before it is closed again.
                if time.monotonic() - opened_at > self._hung_seconds:
                    raise fault
            self._publish(Captured(frame, after_break=frame.pixels.shape != shape), fault)
            shape = frame.pixels.shape

    def _publish(self, captured: Captured, fault: CameraFault | None) -> None:
        with self._arrived:
            if self._newest:
                self.dropped += 1
                captured = Captured(captured.frame, captured.after_break or self._newest.after_break)
            self._newest, self._progress_at = captured, time.monotonic()
            self._report(fault)
            self._arrived.notify_all()

    def _report(self, fault: CameraFault | None) -> None:
        if str(fault) != str(self.fault):
            log.warning("%s", fault or f"{self.name} works again.")
        self.fault = fault


def _as_fault(error: Exception) -> CameraFault:
    if isinstance(error, CameraFault):
        return error
    if isinstance(error, HarfError):
        return CameraFault("unusable", str(error))
    return CameraFault("unusable", f"The camera has failed ({error!r}); unplug it and plug it in again.")
