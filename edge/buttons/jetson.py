"""A Jetson's header, through Jetson.GPIO. It sets no pull-ups, so the buttons need real resistors."""

from contextlib import ExitStack

from Jetson import GPIO

from edge.buttons import BOUNCE_SECONDS, BUTTONS, OnPress, Pins


class JetsonPanel:
    def __init__(self, pins: Pins, on_press: OnPress) -> None:
        self._light_pin = pins.light
        GPIO.setmode(GPIO.BCM)
        with ExitStack() as opened:
            opened.callback(GPIO.cleanup)
            GPIO.setup(pins.light, GPIO.OUT, initial=GPIO.LOW)
            for name in BUTTONS:
                pin = getattr(pins, name)
                GPIO.setup(pin, GPIO.IN)
                GPIO.add_event_detect(
                    pin,
                    GPIO.FALLING,
                    callback=lambda _, name=name: on_press(name),
                    bouncetime=round(BOUNCE_SECONDS * 1000),
                )
            self._opened = opened.pop_all()

    def light(self, on: bool) -> None:
        GPIO.output(self._light_pin, GPIO.HIGH if on else GPIO.LOW)

    def close(self) -> None:
        self._opened.close()
