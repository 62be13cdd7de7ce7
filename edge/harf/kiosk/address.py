"""The address at which a teacher's phone can reach this kiosk."""

import ipaddress
import socket

DEFAULT_PORT = 8080
_VIRTUAL = ("docker", "br-", "veth", "virbr", "l4tbr")


def network_address() -> str | None:
    """Read from the interfaces, so nothing is sent. A phone is on Wi-Fi, so that comes first."""
    import psutil

    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (not name.startswith("wl"), address.address)
        for name, addresses in psutil.net_if_addrs().items()
        if name in up and not name.startswith(_VIRTUAL)
        for address in addresses
        if address.family == socket.AF_INET and not ipaddress.ip_address(address.address).is_loopback
    ]
    return min(found)[1] if found else None
