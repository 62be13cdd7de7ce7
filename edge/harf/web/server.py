"""Waitress, listening on loopback alone until the teacher turns network access on."""

import errno
import logging
import os
import socket
import threading
from contextlib import suppress
from typing import Any

from harf.core.errors import HarfError, InputError
from harf.storage.access import Access

MAX_STREAMS = 72
"""Each open stream holds a server thread, and a viewer opens two."""
MAX_UPLOAD_BYTES = 64 * 2**20
_SPARE_THREADS = 8
_POLICY_SECONDS = 0.25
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
        """Returns once `stop` is set. Waitress cannot be stopped promptly, so it ends with the process."""
        import waitress

        from harf.web.oversize import WordedChannel

        logging.getLogger("waitress").setLevel(logging.CRITICAL)  # viewers come and go; that is no news
        server = waitress.create_server(
            app,
            sockets=[self._listener],
            threads=MAX_STREAMS + _SPARE_THREADS,
            connection_limit=500,
            channel_timeout=30,
            max_request_body_size=MAX_UPLOAD_BYTES + 1,
            outbuf_high_watermark=_BUFFER_BYTES,
            outbuf_overflow=MAX_UPLOAD_BYTES,  # a stalled viewer's frames must never spill to a file
            asyncore_use_poll=True,
            ident="harf",
        )
        server.channel_class = WordedChannel
        serving = threading.Thread(target=server.run, name="server", daemon=True)
        serving.start()
        while not stop.is_set():  # `stop.wait` holds a lock that a signal handler's `set` would wait for
            serving.join(_POLICY_SECONDS)
            if not serving.is_alive():
                raise HarfError("The web server has stopped; start Harf again.")
            self._follow_policy()

    def _follow_policy(self) -> None:
        self._access.reload()
        if self._access.policy.network != self._on_network:
            self._on_network = self._access.policy.network
            try:
                self._listen_afresh()
            except InputError as error:
                log.warning("%s", error)

    def _listen_afresh(self) -> None:
        """Puts a new socket behind the descriptor that waitress polls. Open connections go on."""
        with self._listener.dup() as old:
            old.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)  # both hold the port for a moment
            with _listen(self.port, network=self._on_network, shared=True) as new:
                new.setblocking(False)
                os.dup2(new.fileno(), self._listener.fileno(), inheritable=False)
            with suppress(OSError):  # macOS refuses, and closes it when the poll ends
                old.shutdown(socket.SHUT_RDWR)


def _listen(port: int, *, network: bool, shared: bool = False) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if network else "127.0.0.1", port), reuse_port=shared)
    except (OSError, OverflowError) as error:
        busy = getattr(error, "errno", None) == errno.EADDRINUSE
        cause = "is in use by another program" if busy else "cannot be opened"
        raise InputError(f"Port {port} {cause}; choose another with --port.") from error
    # Connections inherit both: a slow viewer skips frames, and a stalled one gives its thread back.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER_BYTES)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _STALL_MILLISECONDS)
    return listener
