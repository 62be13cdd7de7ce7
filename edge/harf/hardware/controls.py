"""Keeps the panel open on the pins in the settings. A GPIO fault is recorded and stops nothing else."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from harf.classroom.settings import Pins
from harf.hardware.buttons import open_panel
from harf.hardware.panel import OnPress, Panel

log = logging.getLogger(__name__)


class Controls:
    def __init__(
        self, on_press: OnPress, opener: Callable[[Pins, OnPress], Panel | None] = open_panel
    ) -> None:
        self._on_press = on_press
        self._open = opener
        self._lock = threading.Lock()
        self._panel: Panel | None = None
        self._pins: Pins | None = None
        self._lit: bool | None = None
        self.fault: str | None = None
        self.last_press: str | None = None
        """Shown on the teacher's page, as a test of the wiring."""

    @property
    def is_open(self) -> bool:
        return self._panel is not None

    def use(self, pins: Pins | None) -> None:
        """None turns the buttons off. Slow the first time, when it loads the GPIO library."""
        with self._lock, self._recording_faults():
            if pins != self._pins:
                self._close_panel()
                self._pins, self.fault = pins, None
                self._panel = self._open(pins, self._pressed) if pins else None

    def light(self, on: bool) -> None:
        """Never waits: while the pins are being changed, the next call will do."""
        if on == self._lit or not self._panel or not self._lock.acquire(blocking=False):
            return
        try:
            with self._recording_faults():
                if self._panel:
                    self._panel.light(on)
                    self._lit = on
        finally:
            self._lock.release()

    def close(self) -> None:
        with self._lock:
            self._close_panel()

    @contextmanager
    def _recording_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # the GPIO libraries share no narrower base
            self.fault = str(error)
            log.warning("%s", error)
            self._close_panel()

    def _close_panel(self) -> None:
        panel, self._panel, self._lit = self._panel, None, None
        if panel:
            with suppress(Exception):
                panel.close()

    def _pressed(self, button: str) -> None:
        self.last_press = button
        self._on_press(button)
