import queue
import threading
import time

import numpy as np
import pytest

from harf.cameras.camera import CameraFault
from harf.cameras.capture import MAX_STUCK_THREADS, Capture
from harf.core.frame import Frame


class Socket:
    """A place where the test plugs in cameras, and decides what each of their reads gives."""

    name, kind = "The test camera", "usb"

    def __init__(self):
        self.reads = queue.SimpleQueue()
        self.plugged_in = True
        self.opened = self.closed = 0

    def open(self):
        if not self.plugged_in:
            raise CameraFault("missing", "No camera was found.")
        self.opened += 1
        return self

    def read(self):
        item = self.reads.get()
        if isinstance(item, Exception):
            raise item
        return Frame(item, time.monotonic())

    def close(self):
        self.closed += 1


def picture(level, size=(48, 64)):
    return np.full((*size, 3), level, np.uint8)


def until(condition, capture=None):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        capture.take(0.005) if capture else time.sleep(0.005)


def fault_kind(capture):
    return capture.fault and capture.fault.kind


@pytest.fixture
def socket():
    socket = Socket()
    yield socket
    for _ in range(MAX_STUCK_THREADS):
        socket.reads.put(picture(0))  # frees any thread that is still waiting


def test_only_the_newest_frame_is_kept_and_the_rest_are_counted(socket):
    with Capture(socket.open) as capture:
        for level in (1, 2, 3):
            socket.reads.put(picture(level))
        until(lambda: capture.dropped == 2)
        captured = capture.take(0)
        assert captured.frame.pixels[0, 0, 0] == 3
        assert captured.after_break  # though the frame that began the stream was dropped
        assert capture.take(0) is None


@pytest.mark.parametrize("failure", [CameraFault("missing", "Unplugged."), ZeroDivisionError()])
def test_a_camera_that_vanishes_is_named_and_picked_up_again(socket, failure):
    with Capture(socket.open, retry_seconds=0.01) as capture:
        socket.reads.put(picture(1))
        capture.take(20)
        socket.plugged_in = False
        socket.reads.put(failure)
        until(lambda: fault_kind(capture) == "missing")
        assert socket.closed == 1
        socket.plugged_in = True
        socket.reads.put(picture(2))
        assert capture.take(20).after_break and capture.fault is None


def test_a_change_of_size_breaks_the_stream(socket):
    breaks = []
    with Capture(socket.open) as capture:
        for size in [(48, 64), (48, 64), (72, 128), (72, 128)]:
            socket.reads.put(picture(100, size))
            breaks.append(capture.take(20).after_break)
    assert breaks == [True, False, True, False]


def test_a_hung_camera_is_named_and_recovers(socket):
    with Capture(socket.open, hung_seconds=0.02) as capture:
        until(lambda: fault_kind(capture) == "hung", capture)
        socket.reads.put(picture(1))
        assert capture.take(20) and capture.fault is None


def test_a_read_that_never_returns_is_left_behind_for_the_replugged_camera(socket):
    replugged = Socket()
    sockets = iter([socket, replugged])
    with Capture(lambda: next(sockets).open(), hung_seconds=0.01, abandon_seconds=0.05) as capture:
        until(lambda: replugged.opened or capture.take(0.06) or time.sleep(0.02))
        replugged.reads.put(picture(7))
        assert capture.take(20).frame.pixels[0, 0, 0] == 7
    replugged.reads.put(picture(0))


def test_stuck_threads_do_not_pile_up(socket):
    before = set(threading.enumerate())
    with Capture(socket.open, hung_seconds=0, abandon_seconds=0.001) as capture:
        until(lambda: len(set(threading.enumerate()) - before) >= MAX_STUCK_THREADS, capture)
        for _ in range(10):
            capture.take(0.005)
        assert len(set(threading.enumerate()) - before) == MAX_STUCK_THREADS


def test_a_frozen_picture_is_named_until_it_changes(socket):
    def show(level):
        socket.reads.put(picture(level))
        time.sleep(0.01)

    with Capture(socket.open, retry_seconds=0, hung_seconds=0.05) as capture:
        until(lambda: show(100) or socket.opened == 2)
        assert fault_kind(capture) == "frozen"
        until(lambda: show(int(time.monotonic() * 1000) % 200) or capture.fault is None)


@pytest.mark.parametrize(("kind", "level"), [("usb", 0), ("video", 100), ("demo", 100)])
def test_a_covered_lens_or_a_still_recording_is_not_frozen(socket, kind, level):
    socket.kind = kind
    with Capture(socket.open, hung_seconds=0.01) as capture:
        for _ in range(3):
            time.sleep(0.02)
            socket.reads.put(picture(level))
            assert capture.take(20) and capture.fault is None
        assert capture.is_demo == (kind == "demo")
