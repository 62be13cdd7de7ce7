"""What each kind of camera is asked for, so that a moving hand is sharp, lit and free of lamp flicker.

Exposure stays automatic. A control that a camera lacks or refuses is left out.
"""

from collections.abc import Mapping
from typing import Any

from harf.cameras.v4l2 import Controls

UNCHANGED = "the camera's own"

# From linux/v4l2-controls.h.
POWER_LINE_FREQUENCY, BACKLIGHT_COMPENSATION = 0x980918, 0x98091C
EXPOSURE_AUTO, EXPOSURE_AUTO_PRIORITY, EXPOSURE_METERING = 0x9A0901, 0x9A0903, 0x9A0919
POWER_LINE_50HZ, POWER_LINE_60HZ, POWER_LINE_AUTO = 1, 2, 3
EXPOSURE_MANUAL = 1
METERING_CENTER_WEIGHTED = 1

# 20 ms is the shortest limit that holds two flickers at 50 Hz and at 60. The plug-in refuses a range
# that starts under 34 µs. Its anti-flicker finds the mains by itself, which beats a guess.
ARGUS_PROPERTIES = 'exposuretimerange="34000 20000000" aeantibanding=1'
ARGUS_EXPOSURE = "20 ms at most, automatic anti-flicker"

_CENTRE_WEIGHTED = "centre-weighted"
_BACKLIGHT = "back-light compensation"
_MAINS_UNKNOWN = "no anti-flicker chosen (set the time zone)"


def expose_v4l2(controls: Controls, hertz: int | None) -> str:
    """Sets the controls, and returns in words those that the camera took."""
    mode = controls.get(EXPOSURE_AUTO)
    if mode and mode.value == EXPOSURE_MANUAL:
        return "manual, and left so"
    taken = []
    # With priority on, dim light stretches an exposure over several frames.
    if controls.set(EXPOSURE_AUTO_PRIORITY, 0):
        taken.append("steady frame rate")
    if controls.set(EXPOSURE_METERING, METERING_CENTER_WEIGHTED):
        taken.append(_CENTRE_WEIGHTED)
    if _compensate_backlight(controls):
        taken.append(_BACKLIGHT)
    if flicker := controls.get(POWER_LINE_FREQUENCY):
        if flicker.value == POWER_LINE_AUTO:
            taken.append("automatic anti-flicker")
        elif hertz is None:
            taken.append(_MAINS_UNKNOWN)
        elif controls.set(POWER_LINE_FREQUENCY, POWER_LINE_50HZ if hertz == 50 else POWER_LINE_60HZ):
            taken.append(f"{hertz} Hz anti-flicker")
    return ", ".join(taken) or UNCHANGED


def _compensate_backlight(controls: Controls) -> bool:
    backlight = controls.get(BACKLIGHT_COMPENSATION)
    if backlight is None or backlight.minimum == backlight.maximum:
        return False
    # Each maker has its own scale, so a level that is on is kept, and one that is off goes half way.
    half = (backlight.minimum + backlight.maximum + 1) // 2
    return backlight.value > backlight.minimum or controls.set(BACKLIGHT_COMPENSATION, half)


def libcamera_controls(
    offered: Mapping[str, tuple[Any, Any, Any]], hertz: int | None
) -> tuple[dict[str, float], str]:
    """The controls to start with, and the same in words. `offered` has each one's least, most and default."""
    wanted: dict[str, dict[str, float]] = {
        "short": {"AeExposureMode": 1},  # raises the gain before the time
        _CENTRE_WEIGHTED: {"AeMeteringMode": 0},  # a spot would be on the chest, and miss the hand
        # `Backlight` moves this. libcamera's Shadows constraint brightens every scene, back-lit or not.
        _BACKLIGHT: {"ExposureValue": 0.0},
    }
    if hertz:
        period = round(1e6 / (2 * hertz))  # µs
        wanted[f"{hertz} Hz anti-flicker"] = {"AeFlickerMode": 1, "AeFlickerPeriod": period}
    controls: dict[str, float] = {}
    taken = []
    for words, group in wanted.items():
        if all(name in offered and offered[name][0] <= group[name] <= offered[name][1] for name in group):
            controls |= group
            taken.append(words)
    if hertz is None and "AeFlickerMode" in offered:
        taken.append(_MAINS_UNKNOWN)
    return controls, ", ".join(taken) or UNCHANGED
