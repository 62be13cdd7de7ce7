"""Keeps the panel open on the pins in the settings. A GPIO fault is recorded and stops nothing else."""

import logging
from collections.abc import Callable
from contextlib import suppress

from harf.hardware.buttons import OnPress, Panel, Pins, open_panel

log = logging.getLogger(__name__)


class Controls:
    def __init__(
        self, on_press: OnPress, opener: Callable[[Pins, OnPress], Panel | None] = open_panel
    ) -> None:
        self._on_press = on_press
        self._open = opener
        self._panel: Panel | None = None
        self._pins: Pins | None = None
        self._lit: bool | None = None
        self.fault: str | None = None
        self.last_press: str | None = None
        """Shown on the teacher's page, as a test of the wiring."""

    @property
    def is_open(self) -> bool:
        return self._panel is not None

    def update(self, pins: Pins | None, *, light: bool) -> None:
        """`pins` is None when the buttons are turned off."""
        try:
            if pins != self._pins:
                self.close()
                self._pins, self.fault = pins, None
                self._panel = self._open(pins, self._pressed) if pins else None
            if self._panel and light != self._lit:
                self._panel.light(light)
                self._lit = light
        except Exception as error:  # the GPIO libraries share no narrower base
            self.fault = str(error)
            log.warning("%s", error)
            self.close()

    def close(self) -> None:
        panel, self._panel, self._lit = self._panel, None, None
        if panel:
            with suppress(Exception):
                panel.close()

    def _pressed(self, button: str) -> None:
        self.last_press = button
        self._on_press(button)
