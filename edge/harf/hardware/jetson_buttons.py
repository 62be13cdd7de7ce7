"""A Jetson's header, through Jetson.GPIO. It sets no pull-ups, so the buttons need real resistors.

The buttons are polled: the library's edge detection takes a second to start, and counts a release's bounce
as a press. No pin is ever given back, because its clean-up closes one file descriptor once for each pin.
"""

import threading
from collections import deque

from Jetson import GPIO

from harf.classroom.settings import Pins
from harf.hardware.panel import BOUNCE_SECONDS, BUTTONS, GpioError, OnPress

_POLL_SECONDS = 0.01
_JOIN_SECONDS = 0.5


class JetsonPanel:
    def __init__(self, pins: Pins, on_press: OnPress) -> None:
        self._pins, self._on_press = pins, on_press
        GPIO.setmode(GPIO.BCM)
        _claim(pins.light, GPIO.OUT, initial=GPIO.LOW)
        for name in BUTTONS:
            _claim(getattr(pins, name), GPIO.IN)
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="buttons", daemon=True)
        self._thread.start()

    def light(self, on: bool) -> None:
        GPIO.output(self._pins.light, GPIO.HIGH if on else GPIO.LOW)

    def close(self) -> None:
        self._stop.set()
        self._thread.join(_JOIN_SECONDS)
        self.light(on=False)

    def _watch(self) -> None:
        """A button changes state once its level has been steady for the bounce time."""
        looks = round(BOUNCE_SECONDS / _POLL_SECONDS)
        levels = {name: deque([GPIO.HIGH], maxlen=looks) for name in BUTTONS}
        held: set[str] = set()
        while not self._stop.wait(_POLL_SECONDS):
            for name, recent in levels.items():
                recent.append(GPIO.input(getattr(self._pins, name)))
                if all(recent):
                    held.discard(name)
                elif not any(recent) and name not in held:
                    held.add(name)
                    self._on_press(name)


def _claim(pin: int, direction: int, **options: int) -> None:
    present = GPIO.gpio_function(pin)
    if present not in (GPIO.IN, GPIO.OUT):
        GPIO.setup(pin, direction, **options)
    elif present != direction:
        raise GpioError(f"GPIO {pin} changes between button and light only when the kiosk restarts")
