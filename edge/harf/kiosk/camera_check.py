"""The set-up check: turns the camera's picture upright, and reports what else is wrong with it."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Literal, NamedTuple

from harf.core.arrays import Image
from harf.core.refusal import Refusal
from harf.kiosk.advice import Fault
from harf.kiosk.kiosk import Kiosk
from harf.kiosk.orientation import find_rotation
from harf.models.runtime import open_runtime
from harf.recognition.model import load_model

_LOOK_SECONDS = 0.25
_SETTLING_LOOKS = 10  # time enough for a fault to have lasted, in a picture that has just been turned
_SILENCE_SECONDS = 5.0


class Findings(NamedTuple):
    outcome: Literal["upright", "corrected", "undecided"]
    rotation: int
    """The setting, as the check leaves it."""
    faults: tuple[Fault, ...]


class CameraCheck:
    def __init__(self, kiosk: Kiosk) -> None:
        self._kiosk = kiosk
        self._running = threading.Lock()

    def run(self) -> Findings:
        """Takes some seconds on the caller's thread, while someone stands before the camera."""
        if self._kiosk.runtime is None:
            raise Refusal("still_starting")
        if self._kiosk.capture.is_demo or self._kiosk.capture.fault:
            raise Refusal("no_camera")
        if not self._running.acquire(blocking=False):
            raise Refusal("check_running")
        try:
            return self._check()
        finally:
            self._running.release()

    def _check(self) -> Findings:
        kiosk, pictures = self._kiosk, self._pictures()
        # Networks of its own, since the frame thread's are busy; on the CPU, where they load at once.
        with closing(open_runtime("tflite")) as runtime:
            found = find_rotation(pictures, load_model(kiosk.models.bundle, runtime))
        was = kiosk.store.setup.settings.rotation
        if found not in (None, was):
            kiosk.change(lambda setup: replace(setup, settings=setup.settings.changed({"rotation": found})))
        for _ in islice(pictures, _SETTLING_LOOKS):
            pass
        faults = tuple(fault for fault in kiosk.picture_faults if fault != "camera_turned")
        if found is None:
            return Findings("undecided", was, faults)
        return Findings("upright" if found == was else "corrected", found, faults)

    def _pictures(self) -> Iterator[Image]:
        """As the camera gives them, a few a second."""
        last, last_at = None, time.monotonic()
        for frame in self._kiosk.camera_frames.follow(repeat_seconds=_LOOK_SECONDS):
            if frame and (last is None or abs(frame.time - last) >= _LOOK_SECONDS):
                yield frame.pixels
                last, last_at = frame.time, time.monotonic()
            elif time.monotonic() - last_at > _SILENCE_SECONDS:
                break
        raise Refusal("no_camera")
