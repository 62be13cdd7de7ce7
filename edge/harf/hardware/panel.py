"""Three push buttons and a status light. docs/buttons.md has the wiring."""

from collections.abc import Callable
from typing import Protocol

from harf.core.errors import HarfError

BUTTONS = ("previous", "choose", "next")
BOUNCE_SECONDS = 0.05


class GpioError(HarfError, OSError):
    """GPIO that is missing, forbidden or in use."""


class Panel(Protocol):
    def light(self, on: bool) -> None: ...

    def close(self) -> None: ...


OnPress = Callable[[str], object]
"""Called with one of BUTTONS, from the GPIO library's own thread."""
