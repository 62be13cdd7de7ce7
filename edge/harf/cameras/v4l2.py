"""A Linux camera's controls. OpenCV reaches neither the mains frequency nor the dynamic frame rate."""

import atexit
import os
import struct
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

# From linux/videodev2.h. They are the same on x86 and ARM.
VIDIOC_QUERYCTRL, VIDIOC_G_CTRL, VIDIOC_S_CTRL = 0xC0445624, 0xC008561B, 0xC008561C
_QUERY = struct.Struct("=I 36x 2i 20x")  # v4l2_queryctrl: id, minimum, maximum
_CONTROL = struct.Struct("=Ii")  # v4l2_control: id, value


class Control(NamedTuple):
    value: int
    minimum: int
    maximum: int


class Controls:
    """A camera keeps its controls for the next program, so `close` puts back what was changed."""

    def __init__(self, node: Path) -> None:
        # Held open: after a replug the same path may be another camera.
        self._device = os.fdopen(os.open(node, os.O_RDWR | os.O_NONBLOCK), "rb", buffering=0)
        self._changes: dict[int, tuple[int, int]] = {}
        self._closing = threading.Lock()
        # The capture thread is a daemon, and closes nothing if the program ends under it.
        atexit.register(self.close)

    def get(self, control: int) -> Control | None:
        """None if the camera lacks the control, or does not answer."""
        try:
            _, minimum, maximum = _QUERY.unpack(self._ask(VIDIOC_QUERYCTRL, _QUERY.pack(control, 0, 0)))
            return Control(self._read(control), minimum, maximum)
        except OSError:
            return None

    def set(self, control: int, value: int) -> bool:
        """Whether the camera now has that value. A driver may refuse it, or take the nearest."""
        try:
            found = self._read(control)
            if found == value:
                return True
            taken = self._write(control, value)
        except OSError:
            return False
        self._changes[control] = found, taken
        return taken == value

    def close(self) -> None:
        """May be called twice."""
        with self._closing:
            while self._changes:
                control, (found, taken) = self._changes.popitem()
                with suppress(OSError):  # it was unplugged, and has forgotten them
                    if self._read(control) == taken:  # or else someone has chosen another since
                        self._write(control, found)
            self._device.close()
        atexit.unregister(self.close)

    def _read(self, control: int) -> int:
        return _CONTROL.unpack(self._ask(VIDIOC_G_CTRL, _CONTROL.pack(control, 0)))[1]

    def _write(self, control: int, value: int) -> int:
        return _CONTROL.unpack(self._ask(VIDIOC_S_CTRL, _CONTROL.pack(control, value)))[1]

    def _ask(self, request: int, question: bytes) -> bytes:
        import fcntl  # Windows has none, and opens its cameras without this class

        return fcntl.ioctl(self._device, request, question)
