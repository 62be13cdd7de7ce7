"""The endless responses, and the cap that keeps threads free for everything else."""

import json
import threading
import time
from collections.abc import Callable, Iterator
from itertools import takewhile

from flask import Response, abort

from harf.kiosk.kiosk import Kiosk
from harf.web.patches import Patches
from harf.web.server import MAX_STREAMS

MAX_NETWORK_STREAMS = MAX_STREAMS - 8
"""The rest are kept for the attached display."""
_EVENTS_A_SECOND = 15
_REPEAT_SECONDS = 2.0
_PART = b"--frame\r\nContent-Type: image/jpeg\r\n\r\n"


class Streams:
    def __init__(self, kiosk: Kiosk) -> None:
        self._kiosk = kiosk
        self._lock = threading.Lock()
        self._open = 0
        self._patches = Patches()

    def events(self, allowed: Callable[[], bool], *, local: bool) -> Response:
        return self._respond(self._events(), "text/event-stream", allowed, local)

    def preview(self, allowed: Callable[[], bool], *, local: bool) -> Response:
        return self._respond(self._parts(), "multipart/x-mixed-replace; boundary=frame", allowed, local)

    def patches(self, allowed: Callable[[], bool], *, local: bool) -> Response:
        previews = self._kiosk.screen.previews.follow(repeat_seconds=_REPEAT_SECONDS)
        return self._respond(self._patches.follow(previews), "application/octet-stream", allowed, local)

    def _respond(
        self, chunks: Iterator[bytes], kind: str, allowed: Callable[[], bool], local: bool
    ) -> Response:
        with self._lock:
            if self._open >= (MAX_STREAMS if local else MAX_NETWORK_STREAMS):
                abort(503)
            self._open += 1
        response = Response(takewhile(lambda _: allowed(), chunks), content_type=kind)
        response.call_on_close(self._release)
        return response

    def _release(self) -> None:
        with self._lock:
            self._open -= 1

    def _events(self) -> Iterator[bytes]:
        for state in self._kiosk.screen.states.follow(repeat_seconds=_REPEAT_SECONDS):
            yield f"data: {json.dumps(state, ensure_ascii=False)}\n\n".encode()
            time.sleep(1 / _EVENTS_A_SECOND)  # changes in the meantime merge into one

    def _parts(self) -> Iterator[bytes]:
        yield _PART
        for preview in self._kiosk.screen.previews.follow(repeat_seconds=_REPEAT_SECONDS):
            # Chromium shows a part only once it has the next one's headers, so those go out early.
            yield preview.jpeg() + b"\r\n" + _PART
