"""A card's Wi-Fi: the school's network, or a hotspot of its own."""

import hashlib
import re
import string
import uuid
from pathlib import Path
from typing import NamedTuple

from harf_deploy.host import DeployError

HOTSPOT_ADDRESS = "10.42.0.1"
_MAX_NAME_BYTES = 32
_PASSWORD_LENGTHS = range(8, 64)


class Wifi(NamedTuple):
    name: str
    password: str
    """Empty for an open network."""
    country: str
    is_hotspot: bool


def school_wifi(name: str, password: str, country: str) -> Wifi:
    if not 0 < len(name.encode()) <= _MAX_NAME_BYTES:
        raise DeployError(f"A Wi-Fi name has at most {_MAX_NAME_BYTES} bytes; check WIFI=.")
    if password and len(password.encode()) not in _PASSWORD_LENGTHS and not _is_key(password):
        raise DeployError("A Wi-Fi password has 8 to 63 characters; check it.")
    return Wifi(name, password, country, is_hotspot=False)


def country_code(given: str | None, localtime: Path = Path("/etc/localtime")) -> str:
    """A Pi keeps its radio off until it knows the country. The laptop's time zone usually tells it."""
    table = Path("/usr/share/zoneinfo/zone.tab")
    rows = re.findall(r"^(\w\w)\t\S+\t(\S+)", table.read_text() if table.exists() else "", re.MULTILINE)
    countries = {zone: country for country, zone in rows}
    # One step only: a zone may itself be a link to another country's, as Kuwait's is to Riyadh's.
    zone = localtime.readlink() if localtime.is_symlink() else localtime
    code = (given or countries.get(str(zone).partition("zoneinfo/")[2], "")).upper()
    if not re.fullmatch("[A-Z]{2}", code) or (countries and code not in countries.values()):
        raise DeployError("Wi-Fi needs the country's ISO code; add, say, COUNTRY=JO or GB, or HOTSPOT=no.")
    return code


def network_manager_profile(wifi: Wifi) -> str:
    # The name goes as a list of bytes, which needs no escaping.
    name = "".join(f"{byte};" for byte in wifi.name.encode())
    sections = {
        "connection": f"id=harf\nuuid={uuid.uuid4()}\ntype=wifi\nautoconnect-retries=0",
        # powersave=2 is off: a dozing radio stalls the live picture.
        "wifi": f"ssid={name}\npowersave=2\n"
        + ("mode=ap\nband=bg" if wifi.is_hotspot else "mode=infrastructure"),
        "ipv4": f"method=shared\naddress1={HOTSPOT_ADDRESS}/24" if wifi.is_hotspot else "method=auto",
        "ipv6": "method=disabled" if wifi.is_hotspot else "method=auto",
    }
    if wifi.password:
        sections["wifi-security"] = f"key-mgmt=wpa-psk\npsk={_key(wifi)}"
    if wifi.is_hotspot:
        sections["wifi-security"] += "\nproto=rsn\npairwise=ccmp\ngroup=ccmp\npmf=1"
    return "\n".join(f"[{section}]\n{lines}\n" for section, lines in sections.items())


def with_country(kernel_line: str, country: str) -> str:
    setting = "cfg80211.ieee80211_regdom="
    return " ".join(
        [*(word for word in kernel_line.split() if not word.startswith(setting)), setting + country]
    )


def _key(wifi: Wifi) -> str:
    """WPA2's own hash of the password, so that the card does not hold the school's words."""
    if _is_key(wifi.password):
        return wifi.password
    return hashlib.pbkdf2_hmac("sha1", wifi.password.encode(), wifi.name.encode(), 4096, 32).hex()


def _is_key(password: str) -> bool:
    return len(password) == 64 and set(password) <= set(string.hexdigits)
