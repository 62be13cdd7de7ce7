import json
import socket
import threading
from contextlib import ExitStack, suppress

import numpy as np

from harf.web.server import MAX_STREAMS
from harf.web.streams import MAX_NETWORK_STREAMS
from tests.kiosk.rig import get, picture
from tests.support import until


def open_stream(port, path):
    viewer = socket.socket()
    viewer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    viewer.settimeout(30)
    viewer.connect(("127.0.0.1", port))
    viewer.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    assert viewer.recv(12) == b"HTTP/1.1 200"
    return viewer


def drain(viewer, received):
    with suppress(OSError):
        while chunk := viewer.recv(2**16):
            received += chunk


def test_thirty_viewers_some_stalled_hold_up_neither_reading_nor_the_display(served):
    noisy = picture("ب")
    noisy[:, :100] = np.random.default_rng(0).integers(
        0, 256, noisy[:, :100].shape
    )  # large frames fill buffers
    with ExitStack() as stack:
        received = {}
        for number in range(31):
            for path in ("/api/patches" if number % 2 else "/api/preview", "/api/events"):
                viewer = stack.enter_context(open_stream(served.port, path))
                if number % 3 != 1:  # the others never read again
                    received[number, path] = bytearray()
                    threading.Thread(target=drain, args=(viewer, received[number, path]), daemon=True).start()
        served.feed([noisy] * 40)
        assert get(served.port, "/api/state")[1]["text"] == "ب"
        assert get(served.port, "/healthz")[0] == 200
        newest = served.kiosk.screen.previews.newest.jpeg()
        until(lambda: newest in received[30, "/api/preview"])
        until(lambda: '"text": "ب"'.encode() in received[30, "/api/events"])


def test_phones_cannot_take_the_displays_streams_and_a_closed_stream_is_given_back(rig):
    rig.kiosk.access.set(network=True)
    phone, display = rig.teacher("192.0.2.7"), rig.visitor()
    held = [phone.get("/api/events") for _ in range(MAX_NETWORK_STREAMS)]
    assert phone.get("/api/events").status_code == 503
    held += [display.get("/api/events") for _ in range(MAX_STREAMS - MAX_NETWORK_STREAMS)]
    assert {response.status_code for response in held} == {200}
    assert display.get("/api/events").status_code == 503
    held.pop().close()
    first = next(iter(display.get("/api/events").response))
    assert json.loads(first.removeprefix(b"data: "))["screen"] == "start"
