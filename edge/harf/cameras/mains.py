"""The frequency of the mains, at twice which a room's lamps flicker."""

import re
from contextlib import suppress
from pathlib import Path

LOCAL_TIME = Path("/etc/localtime")
ZONE_TABLE = Path("/usr/share/zoneinfo/zone.tab")
KERNEL_LINE = Path("/proc/cmdline")

_FACTORY_ZONE = "Europe/London"
"""Raspberry Pi OS has it wherever the board is."""
_AT_60_HERTZ = (
    "SA KR TW PH"
    " US CA MX BM BZ CR GT HN NI PA SV"
    " AG AI AW BS CU DO HT KN KY MS PR SX TC TT VG VI"
    " BR CO EC PE SR VE"
    " AS FM GU MH MP PF PW UM"
)
_IN_DOUBT = "JP KP LR GY BQ CW BL MF AQ"
"""Places that have both, or whose frequency is not certain."""


def mains_hertz() -> int | None:
    """50 or 60, by the time zone or else the Wi-Fi country. None where neither settles it."""
    country = _time_zone_country() or _wifi_country()
    if country is None or country in _IN_DOUBT.split():
        return None
    return 60 if country in _AT_60_HERTZ.split() else 50


def _time_zone_country() -> str | None:
    with suppress(OSError):
        # One link only: Asia/Kuwait and Asia/Aden, at 50 Hz, may link on to Asia/Riyadh, at 60.
        zone = str(LOCAL_TIME.readlink()).partition("zoneinfo/")[2]
        rows = re.findall(r"^([A-Z]{2})\t\S+\t(\S+)", ZONE_TABLE.read_text("utf-8"), re.MULTILINE)
        return next((country for country, name in rows if name == zone != _FACTORY_ZONE), None)
    return None


def _wifi_country() -> str | None:
    """Where `harf flash`, Raspberry Pi Imager and raspi-config put it."""
    with suppress(OSError):
        if found := re.search(rb"\bcfg80211\.ieee80211_regdom=([A-Z]{2})\b", KERNEL_LINE.read_bytes()):
            return found[1].decode()
    return None
