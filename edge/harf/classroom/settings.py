"""What the teacher can set. Every value is checked here, whether it comes from the page or the disk."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import ConfigDict, Field, PlainValidator, StrictBool, TypeAdapter, ValidationError
from pydantic.dataclasses import dataclass

from harf.core.refusal import Refusal
from harf.recognition.reader.hold import HOLD_SECONDS

_LOWEST_PIN, _HIGHEST_PIN = 2, 27
_Pin = Annotated[int, Field(strict=True, ge=_LOWEST_PIN, le=_HIGHEST_PIN)]
_FOUR_PINS = TypeAdapter(tuple[_Pin, _Pin, _Pin, _Pin])


class Pins(NamedTuple):
    """Broadcom (BCM) numbers, which Jetson.GPIO maps to the same places on its header."""

    previous: int = 17
    choose: int = 27
    next: int = 22
    light: int = 23


def _different_pins(value: object) -> Pins:
    pins = Pins(*_FOUR_PINS.validate_python(value))
    if len(set(pins)) < len(pins):
        raise ValueError("a pin is used twice")
    return pins


DEFAULT_PINS = Pins()


@dataclass(frozen=True, kw_only=True, config=ConfigDict(allow_inf_nan=False))
class Settings:
    hold_seconds: Annotated[float, Field(strict=True, ge=0.1, le=2)] = HOLD_SECONDS
    language: Literal["ar", "en"] = "ar"
    hand: Literal["right", "left"] = "right"
    rotation: Literal[0, 90, 180, 270] = 0
    """Degrees clockwise that turn the camera's picture upright."""
    hand_only: StrictBool = False
    """Shows the hand's outline, and sends the camera's picture nowhere."""
    speak: StrictBool = False
    dwell: StrictBool = True
    idle_seconds: Annotated[float, Field(strict=True, ge=10, le=3600)] = 60.0
    buttons: StrictBool = True
    pins: Annotated[Pins, PlainValidator(_different_pins)] = DEFAULT_PINS

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        if unknown := changes.keys() - NAMES:
            raise Refusal("unknown_setting", name=repr(min(unknown))[1:-1])
        try:
            return replace(self, **changes)
        except ValidationError as error:
            raise _refusal(str(error.errors()[0]["loc"][0])) from error


NAMES = frozenset(Settings.__annotations__)


def _refusal(name: str) -> Refusal:
    """Says what the setting may be, from the same declaration that checks it."""
    if name == "pins":
        return Refusal("setting_pins", low=_LOWEST_PIN, high=_HIGHEST_PIN)
    allowed = TypeAdapter(Settings.__annotations__[name]).json_schema()
    if "minimum" in allowed:
        return Refusal(
            "setting_range", name=name, low=f"{allowed['minimum']:g}", high=f"{allowed['maximum']:g}"
        )
    choices = ", ".join(map(str, allowed.get("enum", ("true", "false"))))
    return Refusal("setting_choice", name=name, choices=choices)
