"""A Raspberry Pi's header, through gpiozero and lgpio."""

from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from gpiozero import LED, Button
from gpiozero.pins.local import LocalPiFactory

from harf.classroom.settings import Pins
from harf.hardware.panel import BOUNCE_SECONDS, BUTTONS, GpioError, OnPress

_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


class PiPanel:
    def __init__(self, pins: Pins, on_press: OnPress, factory: Any) -> None:
        with ExitStack() as opened:
            opened.callback(factory.close)
            for name in BUTTONS:
                button = Button(getattr(pins, name), bounce_time=BOUNCE_SECONDS, pin_factory=factory)
                opened.enter_context(button).when_pressed = lambda name=name: on_press(name)
            self._led = opened.enter_context(LED(pins.light, pin_factory=factory))
            self._opened = opened.pop_all()

    def light(self, on: bool) -> None:
        self._led.value = on

    def close(self) -> None:
        self._opened.close()


def header_chip(lgpio: Any, devices: Path = Path("/dev")) -> int:
    """The number of the header's chip changes between kernels; its label does not."""
    for device in devices.glob("gpiochip*"):
        number = int(device.name.removeprefix("gpiochip"))
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            *_, label = lgpio.gpio_get_chip_info(handle)
            lgpio.gpiochip_close(handle)
            if label in _HEADER_LABELS:
                return number
    raise GpioError("no GPIO chip that can be opened belongs to the header")


def header_factory() -> Any:
    import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

    class HeaderFactory(LGPIOFactory):
        """gpiozero 2.0.1 ignores the `chip` argument, so this opens the chip in its place."""

        def __init__(self, chip: int) -> None:
            LocalPiFactory.__init__(self)
            self._handle = lgpio.gpiochip_open(chip)
            self._chip = chip
            self.pin_class = LGPIOPin

    return HeaderFactory(header_chip(lgpio))
