"""Opens the panel that this board's GPIO library drives."""

from harf.classroom.settings import Pins
from harf.core.machine import detect_board
from harf.hardware.panel import GpioError, OnPress, Panel


def open_panel(pins: Pins, on_press: OnPress) -> Panel | None:
    """None on a machine that has no GPIO header."""
    board = detect_board().kind
    try:
        if board == "jetson":
            from harf.hardware.jetson_buttons import JetsonPanel

            return JetsonPanel(pins, on_press)
        if board == "pi":
            from harf.hardware.pi_buttons import PiPanel, header_factory

            return PiPanel(pins, on_press, header_factory())
    except Exception as error:  # Jetson.GPIO raises a bare Exception, and lgpio one of its own
        raise GpioError(
            f"The buttons cannot be used ({error}); check the pins in the settings, "
            "and that the kiosk's user is in the gpio group."
        ) from error
    return None
