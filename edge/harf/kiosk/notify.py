"""systemd's notification protocol. Outside a `Type=notify` unit it does nothing."""

import os
import socket
from contextlib import suppress

_SLOW_STEP_MICROSECONDS = 20 * 60 * 10**6


def notify(message: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        channel.setblocking(False)
        channel.sendto(message.encode(), "\0" + address[1:] if address.startswith("@") else address)


def report_progress(status: str) -> None:
    """For a step that may outlast the unit's timeouts, such as building a TensorRT engine."""
    notify(f"STATUS={status}\nEXTEND_TIMEOUT_USEC={_SLOW_STEP_MICROSECONDS}\nWATCHDOG=1")
