"""What the teacher can set. Every value is checked here, whether it comes from the page or a backup."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from harf.core.refusal import Refusal
from harf.recognition.reader.hold import HOLD_SECONDS

GPIO_NUMBERS = range(2, 28)


class Pins(NamedTuple):
    """Broadcom (BCM) numbers, which Jetson.GPIO maps to the same places on its header."""

    previous: int = 17
    choose: int = 27
    next: int = 22
    light: int = 23


@dataclass(frozen=True, kw_only=True)
class Settings:
    hold_seconds: float = HOLD_SECONDS
    language: str = "ar"
    hand: str = "right"
    rotation: int = 0
    """Degrees clockwise that turn the camera's picture upright."""
    hand_only: bool = False
    """Shows the hand's outline, and sends the camera's picture nowhere."""
    speak: bool = False
    dwell: bool = True
    idle_seconds: float = 60
    buttons: bool = True
    pins: Pins = field(default_factory=Pins)

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        for name, value in changes.items():
            if name not in _ALLOWED:
                raise Refusal(
                    f"There is no setting named {name}; reload the page or update Harf.",
                    f"لا يوجد إعداد باسم {name}؛ أعد تحميل الصفحة أو حدّث البرنامج.",
                )
            check, english, arabic = _ALLOWED[name]
            if not check(value):
                raise Refusal(
                    f"The setting {name} must be {english}.", f"لم يُحفظ الإعداد؛ يجب أن يكون {arabic}."
                )
        values: dict[str, Any] = {**changes, "pins": Pins(*changes.get("pins", self.pins))}
        return replace(self, **values)


_Rule = tuple[Callable[[Any], bool], str, str]


def _between(low: float, high: float) -> _Rule:
    return (
        lambda value: type(value) in (int, float) and low <= value <= high,
        f"a number from {low} to {high}",
        f"رقمًا من {low} إلى {high}",
    )


def _one_of(*choices: Any) -> _Rule:
    listed = ", ".join(map(str, choices)).lower()
    return (
        lambda value: type(value) is type(choices[0]) and value in choices,
        f"one of {listed}",
        f"واحدًا من: {listed}",
    )


def _are_pins(value: Any) -> bool:
    numbers = isinstance(value, list) and all(type(pin) is int and pin in GPIO_NUMBERS for pin in value)
    return numbers and len(value) == len(set(value)) == len(Pins._fields)


_SWITCH = _one_of(True, False)
_ALLOWED: dict[str, _Rule] = {
    "hold_seconds": _between(0.1, 2),
    "language": _one_of("ar", "en"),
    "hand": _one_of("right", "left"),
    "rotation": _one_of(0, 90, 180, 270),
    "hand_only": _SWITCH,
    "speak": _SWITCH,
    "dwell": _SWITCH,
    "idle_seconds": _between(10, 3600),
    "buttons": _SWITCH,
    "pins": (_are_pins, "four different GPIO numbers from 2 to 27", "أربعة أرقام GPIO مختلفة من 2 إلى 27"),
}
