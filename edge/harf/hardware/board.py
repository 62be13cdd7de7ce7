"""How hot and hurried this machine is. Each reading is None where there is no such sensor."""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from harf.core.machine import ROOT, read_system_file

HOT_CELSIUS = 80.0
"""A Pi slows its processor from here."""

_THROTTLE_BITS = ("undervoltage", "frequency capped", "throttled", "soft temperature limit")
_EARLIER_SHIFT = 16


class Throttling(NamedTuple):
    now: tuple[str, ...]
    since_boot: tuple[str, ...]


def temperature_celsius(root: Path = ROOT) -> float | None:
    """Of the hottest sensor."""
    readings = (read_system_file(zone) for zone in root.glob("sys/class/thermal/thermal_zone*/temp"))
    return max((int(reading) / 1000 for reading in readings if reading), default=None)


def throttling() -> Throttling | None:
    """What a Pi's firmware says of its power and heat. Starts a process, so do not call it every frame."""
    answer = re.search(r"0x[0-9a-f]+", _ask("vcgencmd", "get_throttled"))
    if not answer:
        return None
    bits = int(answer[0], 16)
    return Throttling(_name_bits(bits), _name_bits(bits >> _EARLIER_SHIFT))


def governor(root: Path = ROOT) -> str | None:
    return read_system_file(root / "sys/devices/system/cpu/cpu0/cpufreq/scaling_governor")


def power_mode() -> str | None:
    """A Jetson's, which changes every latency."""
    answer = re.search(r"Power Mode: *(.+)", _ask("nvpmodel", "-q"))
    return answer[1] if answer else None


def _name_bits(bits: int) -> tuple[str, ...]:
    return tuple(name for bit, name in enumerate(_THROTTLE_BITS) if bits >> bit & 1)


def _ask(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=2).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
