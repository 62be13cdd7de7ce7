"""One frame's journey from the camera to what the pages show."""

import queue
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from harf.cameras.capture import Capture, Captured
from harf.classroom.session import Classroom
from harf.classroom.setup import Setup
from harf.classroom.wordlists import starter_setup
from harf.core.arrays import Floats, Image
from harf.core.events import Event
from harf.core.frame import Frame
from harf.core.hand import Hand
from harf.hardware.controls import Controls
from harf.hardware.speech import Speaker
from harf.kiosk.advice import Adviser
from harf.kiosk.broadcast import Broadcast
from harf.kiosk.models import Models
from harf.kiosk.preview import Pacer, Preview
from harf.models.bundle import Bundle
from harf.models.runtime import Runtime
from harf.recognition.reader.hold import HoldSegmenter
from harf.recognition.recogniser import Reading
from harf.recognition.signs.classifier import Classifier
from harf.recognition.signs.taught import TaughtClassifier
from harf.storage.access import Access
from harf.storage.store import Store

_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}
_LONGEST_STEP_SECONDS = 1.0
_STEP_OVER_A_BREAK = 0.1
_BLINK_SECONDS = 0.25


class Kiosk:
    """`start`, `step`, `wait` and `close` belong to the thread that owns the models, the rest to any."""

    def __init__(self, bundle: Bundle, data_dir: Path, capture: Capture, *, replaceable: bool = True) -> None:
        self.data_dir = data_dir
        self.capture = capture
        self.store = Store(data_dir, starter_setup(bundle.vocabulary))
        self.access = Access(data_dir)
        self.models = Models(bundle, data_dir, replaceable=replaceable)
        self.controls = Controls(self.act)
        self._speaker = Speaker()
        self.classroom = Classroom(self.store, bundle, self._speaker.say)
        self.runtime: Runtime | None = None
        """Set once the self-test has passed."""
        self.status: dict[str, str] | None = {"kind": "starting", "detail": ""}
        """Why nothing is being read: `starting`, or a `model` that has failed."""
        self.teacher_url: str | None = None
        self.frames = 0
        self.stepped_at = time.monotonic()
        self._jobs: queue.SimpleQueue[tuple[Callable[[], None], Future[None]]] = queue.SimpleQueue()
        self._adviser = Adviser()
        self._pacer = Pacer()
        self._applied: tuple[Bundle | None, Setup | None] = (None, None)
        self._now = self._frame_time = self._wrote_at = 0.0
        self._has_hand = False
        self._ratio = 4 / 3
        self._publishing = threading.Lock()
        self.states = Broadcast(self._state())
        self.previews = Broadcast(Preview.blank())

    def start(self, runtime: Runtime) -> None:
        self.models.start(runtime)
        self._apply()
        self.runtime = runtime
        self.report(None)

    def step(self, captured: Captured) -> None:
        self._begin_step()
        pixels, frame_time = captured.frame
        # The classroom keeps a clock of its own, which no jump in the source's clock can move far.
        elapsed, self._frame_time = frame_time - self._frame_time, frame_time
        if captured.after_break or not 0 <= elapsed <= _LONGEST_STEP_SECONDS:
            self._observe_nothing(self.models.pipeline.finish())
            elapsed = _STEP_OVER_A_BREAK
        self._now += elapsed
        settings = self.store.setup.settings
        if settings.rotation and not self.capture.is_demo:
            pixels = cv2.rotate(pixels, _TURNS[settings.rotation])
        reading = self.models.pipeline.process(Frame(pixels, self._now))
        self.classroom.observe(reading, pixels.shape)
        if not self.capture.is_demo:
            self._adviser.watch(pixels, reading.hand, self._now)
        self._has_hand = reading.hand is not None
        self._ratio = pixels.shape[1] / pixels.shape[0]
        self._wrote_at = self._now if reading.events and reading.hand else self._wrote_at
        if self._pacer.is_due(pixels, self._now, has_hand=self._has_hand):
            points = reading.hand.points if reading.hand else None
            finger, hand_only = self.classroom.finger, settings.hand_only
            self.previews.publish(
                Preview(pixels, points, finger=finger, hand_only=hand_only, captured=self.stepped_at)
            )
        self._end_step()
        self.frames += 1

    def wait(self, seconds: float) -> None:
        """Lets time pass with no frame: lessons, buttons and the teacher's page go on without a camera."""
        self._begin_step()
        if self.capture.fault:
            self._now += seconds
            self._has_hand = False
            self._observe_nothing(self.models.pipeline.finish())
            if self.previews.newest.captured:
                self.previews.publish(Preview.blank())
        self._end_step()

    def close(self) -> None:
        self.states.close()
        self.previews.close()
        self.controls.close()
        self._speaker.close()

    def act(self, action: str, sign: str | None = None) -> bool:
        done = self.classroom.act(action, sign)
        self.publish()
        return done

    def call(self, job: Callable[[], None] = lambda: None) -> Future[None]:
        """Runs `job` on the models' thread. Once it is done, so are all changes to the set-up."""
        future: Future[None] = Future()
        self._jobs.put((job, future))
        return future

    def report(self, kind: str | None, detail: str = "") -> None:
        self.status = {"kind": kind, "detail": detail} if kind else None
        self.stepped_at = time.monotonic()
        self.publish()

    def publish(self) -> None:
        with self._publishing:
            state = self._state()
            if state != self.states.newest:
                self.states.publish(state)

    def _state(self) -> dict[str, Any]:
        camera = self.capture.fault
        return {
            **self.classroom.state(),
            "hand_in_view": self._has_hand,
            "picture_ratio": self._ratio,
            "demo": self.capture.is_demo,
            "fault": self.status or (camera and {"kind": camera.kind, "detail": str(camera)}),
            "advice": self._adviser.advice,
            "warnings": [name for name, fault in self._warnings().items() if fault],
            "teacher_url": self.teacher_url,
        }

    def _warnings(self) -> dict[str, Any]:
        return {
            "buttons": self.controls.fault,
            "storage": self.store.fault or self.store.set_aside,
            "backend": self.runtime and self.runtime.notice,
        }

    def _begin_step(self) -> None:
        self.stepped_at = time.monotonic()
        self.classroom.is_demo = self.capture.is_demo
        while not self._jobs.empty():
            job, future = self._jobs.get()
            try:
                job()
                self._apply()
                future.set_result(None)
            except Exception as error:  # the request that asked for the job reports it
                future.set_exception(error)
        self._apply()

    def _end_step(self) -> None:
        settings = self.store.setup.settings
        blink = int(self._now / _BLINK_SECONDS) % 2 == 0
        light = blink if self.capture.fault else self._now - self._wrote_at > _BLINK_SECONDS
        self.controls.update(settings.pins if settings.buttons else None, light=light)
        self.publish()

    def _apply(self) -> None:
        bundle, setup = self.models.bundle, self.store.setup
        if self._applied[0] is bundle and self._applied[1] is setup:
            return
        self._applied = (bundle, setup)
        self.classroom.configure(bundle, setup)
        classifier = self.models.classifier
        if setup.taught:
            classifier = TaughtClassifier(classifier, setup.taught, bundle.poses)
        self.models.pipeline.classifier = _PausedAtTargets(classifier, self.classroom)
        self.models.pipeline.segmenter = HoldSegmenter(hold_seconds=setup.settings.hold_seconds)

    def _observe_nothing(self, events: Sequence[Event]) -> None:
        self.classroom.observe(Reading(self._now, None, None, None, 0.0, 0.0, tuple(events)), (1, 1))


class _PausedAtTargets:
    """Reads no sign while the hand is choosing a target, since pointing looks like a letter."""

    def __init__(self, inner: Classifier, classroom: Classroom) -> None:
        self.signs, self.needs_hand = inner.signs, inner.needs_hand
        self._inner, self._classroom = inner, classroom

    def classify(self, pixels: Image, hand: Hand | None) -> Floats | None:
        if self._classroom.target_under(hand, pixels.shape):
            return np.zeros(len(self.signs), np.float32)
        return self._inner.classify(pixels, hand)
