import sys
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory

from harf.classroom.settings import Pins
from harf.core.machine import Board
from harf.hardware import buttons
from harf.hardware.controls import Controls
from harf.hardware.panel import GpioError
from harf.hardware.pi_buttons import PiPanel, header_chip
from tests.kiosk.rig import Rig
from tests.support import until


def press(factory, number):
    factory.pin(number).drive_low()
    factory.pin(number).drive_high()


def test_three_buttons_walk_the_menu_and_the_light_shows_the_state(tmp_path):
    factory, pins = MockFactory(), Pins()
    with Rig(tmp_path) as rig:
        rig.kiosk.controls = Controls(rig.kiosk.act, lambda pins, on_press: PiPanel(pins, on_press, factory))
        rig.kiosk.configure()
        rig.rest(1)
        assert factory.pin(pins.light).state
        for number in (pins.next, pins.next, pins.next, pins.previous, pins.choose):
            press(factory, number)
        assert rig.state["screen"] == "learn"
        press(factory, pins.choose)  # as the second half of a double press
        assert (rig.state["screen"], rig.state["focus"]) == ("learn", "start")
        press(factory, pins.choose)
        assert rig.state["screen"] == "start"
        rig.camera.unplug()
        until(lambda: not factory.pin(pins.light).state)
        until(lambda: factory.pin(pins.light).state)


def test_new_pins_in_the_settings_take_over():
    factory, pressed = MockFactory(), []
    controls = Controls(pressed.append, lambda pins, on_press: PiPanel(pins, on_press, factory))
    controls.use(Pins())
    controls.use(Pins(choose=5))
    press(factory, Pins().choose)
    press(factory, 5)
    controls.close()
    assert (pressed, controls.last_press) == (["choose"], "choose")


def test_a_gpio_fault_is_shown_and_reading_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(buttons, "detect_board", lambda: Board("pi", "Raspberry Pi 5"))
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with Rig(tmp_path) as rig:
        rig.show("ب")
        health = rig.visitor().get("/healthz")
        assert (rig.state["text"], rig.state["warnings"], health.status_code) == ("ب", ["buttons"], 200)
        assert "lgpio" in health.json["buttons"]


@pytest.mark.parametrize("number", [0, 4, 15, None])
def test_the_headers_chip_is_found_by_its_label(tmp_path, number):
    labels = {1: "gpio-brcmstb@107d508500", 5: "forbidden", 11: "raspberrypi-exp-gpio"}
    if number is not None:
        labels[number] = "pinctrl-rp1"
    for chip in labels:
        (tmp_path / f"gpiochip{chip}").touch()

    def open_chip(chip):
        if labels[chip] == "forbidden":
            raise OSError("can not open gpiochip")
        return chip + 100

    lgpio = SimpleNamespace(
        error=OSError,
        gpiochip_open=open_chip,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle - 100}", labels[handle - 100]],
        gpiochip_close=lambda handle: 0,
    )
    if number is None:
        with pytest.raises(GpioError):
            header_chip(lgpio, tmp_path)
    else:
        assert header_chip(lgpio, tmp_path) == number


class FakeJetsonGpio:
    """As Jetson.GPIO 2.1.13, less the calls that are unsafe in it."""

    BCM, IN, OUT, LOW, HIGH, UNKNOWN = 11, 1, 0, 0, 1, -1

    def __init__(self):
        self.mode, self.directions, self.levels, self.coming = None, {}, {}, {}

    def setmode(self, mode):
        self.mode = mode

    def gpio_function(self, channel):
        return self.directions.get(channel, self.UNKNOWN)

    def setup(self, channels, direction, initial=None):
        assert self.mode == self.BCM and channels not in self.directions
        self.directions[channels] = direction

    def input(self, channel):
        assert self.directions[channel] == self.IN
        return self.coming[channel].pop(0) if self.coming.get(channel) else self.HIGH

    def output(self, channels, values):
        assert self.directions[channels] == self.OUT
        self.levels[channels] = values


@pytest.fixture
def jetson(monkeypatch):
    gpio = FakeJetsonGpio()
    monkeypatch.setattr(buttons, "detect_board", lambda: Board("jetson", "Orin Nano"))
    monkeypatch.setitem(sys.modules, "Jetson", SimpleNamespace(GPIO=gpio))
    yield gpio
    del sys.modules["harf.hardware.jetson_buttons"]  # it holds this test's stand-in


def test_on_a_jetson_a_press_that_bounces_at_both_ends_counts_once(jetson):
    pressed, pins = [], Pins()
    panel = buttons.open_panel(pins, pressed.append)
    jetson.coming[pins.next] = [0, 1, 0, 1, *[0] * 20, 1, 0, 1, 1, 0, *[1] * 8]
    until(lambda: not jetson.coming[pins.next])
    panel.light(True)
    assert (pressed, jetson.levels) == (["next"], {pins.light: jetson.HIGH})
    panel.close()
    assert jetson.levels == {pins.light: jetson.LOW}


def test_a_jetsons_pins_can_be_changed_but_keep_their_direction(jetson):
    controls = Controls(print)
    for pins in (Pins(), None, Pins(choose=5)):
        controls.use(pins)
    assert (controls.is_open, jetson.directions[5]) == (True, jetson.IN)
    controls.use(Pins(light=5))
    assert "restarts" in controls.fault
