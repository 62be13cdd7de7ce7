"""Waitress, listening on loopback alone until the teacher turns network access on."""

import errno
import logging
import socket
import threading
import time
from typing import Any

from harf.core.errors import InputError
from harf.storage.access import Access

MAX_STREAMS = 72
"""Each open stream holds a server thread, and a viewer opens two."""
MAX_UPLOAD_BYTES = 64 * 2**20
_SPARE_THREADS = 8
_STALL_MILLISECONDS = 10_000
_BUFFER_BYTES = 64 * 2**10

log = logging.getLogger(__name__)


class Server:
    def __init__(self, port: int, access: Access) -> None:
        """Takes the port at once, so that a busy one is reported before anything slow starts."""
        self._access = access
        self._on_network = access.policy.network
        self._listener = _listen(port, network=self._on_network)
        self.port: int = self._listener.getsockname()[1]

    def serve(self, app: Any, stop: threading.Event) -> None:
        from waitress import create_server, wasyncore

        logging.getLogger("waitress").setLevel(logging.CRITICAL)  # viewers come and go; that is no news
        channels: dict[int, Any] = {}
        server = create_server(
            app,
            map=channels,
            sockets=[self._listener],
            threads=MAX_STREAMS + _SPARE_THREADS,
            connection_limit=500,
            channel_timeout=30,
            max_request_body_size=MAX_UPLOAD_BYTES + 1,
            outbuf_high_watermark=_BUFFER_BYTES,
            outbuf_overflow=MAX_UPLOAD_BYTES,  # a stalled viewer's frames must never spill to a file
            ident="harf",
        )
        checked = 0.0
        while not stop.is_set():
            wasyncore.loop(timeout=0.25, map=channels, use_poll=True, count=1)
            if time.monotonic() - checked > 0.5:
                checked = time.monotonic()
                self._follow_policy(server)
        server.task_dispatcher.set_thread_count(0)
        wasyncore.close_all(channels)

    def _follow_policy(self, server: Any) -> None:
        self._access.reload()
        if self._access.policy.network == self._on_network:
            return
        self._on_network = self._access.policy.network
        server.del_channel()
        self._listener.close()
        try:
            self._listener = _listen(self.port, network=self._on_network)
        except InputError as error:
            log.warning("%s", error)
            self._listener = _listen(self.port, network=False)
        self._listener.setblocking(False)
        server.set_socket(self._listener)


def _listen(port: int, *, network: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if network else "127.0.0.1", port))
    except (OSError, OverflowError) as error:
        busy = getattr(error, "errno", None) == errno.EADDRINUSE
        cause = "is in use by another program" if busy else "cannot be opened"
        raise InputError(f"Port {port} {cause}; choose another with --port.") from error
    # Connections inherit both: a slow viewer skips frames, and a stalled one gives its thread back.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER_BYTES)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _STALL_MILLISECONDS)
    return listener
