"""The kiosk's parts, wired together."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from harf.cameras.capture import Capture
from harf.classroom.lessons.register import Records
from harf.classroom.session import Classroom
from harf.classroom.setup import Setup
from harf.classroom.starter_lists import starter_setup, with_new_starters
from harf.core.frame import Frame
from harf.hardware.controls import Controls
from harf.kiosk.advice import Fault
from harf.kiosk.broadcast import Broadcast
from harf.kiosk.effects import BackgroundEffects
from harf.kiosk.feed import Feed
from harf.kiosk.models import Models
from harf.kiosk.screen import Screen
from harf.models.bundle import Bundle
from harf.models.runtime import Runtime
from harf.storage.access import Access
from harf.storage.backups import Backup
from harf.storage.store import Store


class Kiosk:
    """Any thread may use it. Whoever makes a change does the waiting, and the frame thread goes on."""

    def __init__(self, bundle: Bundle, data_dir: Path, capture: Capture, *, replaceable: bool = True) -> None:
        self.data_dir = data_dir
        self.capture = capture
        self._starters = starter_setup(bundle.vocabulary)
        self.store = Store(data_dir, self._starters)
        self.access = Access(data_dir)
        self.models = Models(bundle, data_dir, replaceable=replaceable)
        self.controls = Controls(self.act)
        self._effects = BackgroundEffects(self.store, self.configure)
        self.classroom = Classroom(bundle, self.store.setup, self._effects, self.store.register)
        self.runtime: Runtime | None = None
        """Set once the self-test has passed."""
        self.status: dict[str, str] | None = {"kind": "starting", "detail": ""}
        """Why nothing is being read: `starting`, or a `model` that has failed."""
        self.teacher_url: str | None = None
        self.frames = 0
        self.camera_frames = Broadcast[Frame | None](None)
        """Before any rotation."""
        self.stepped_at = time.monotonic()
        self._feed: Feed | None = None
        self._configuring = threading.Lock()
        self.screen = Screen(self.classroom, self._notices)

    @property
    def picture_faults(self) -> tuple[Fault, ...]:
        return self._feed.picture_faults if self._feed else ()

    def start(self, runtime: Runtime) -> Feed:
        """Loads the model, and gives the feed for the frame thread to drive."""
        self.models.start(runtime)
        with self._configuring:
            self._feed = Feed(self.classroom, self.models.in_use, self.store.setup)
        self.configure()
        self.runtime = runtime
        self.report(None)
        return self._feed

    def close(self) -> None:
        self.screen.close()
        self.camera_frames.close()
        self._effects.close()
        self.controls.close()

    def act(self, action: str, sign: str | None = None) -> bool:
        done = self.classroom.act(action, sign)
        self.screen.publish()
        return done

    def change(self, edit: Callable[[Setup], Setup]) -> None:
        """Returns once the change is on the disk and in use."""
        self.store.change(edit)
        self.configure()

    def change_records(self, edit: Callable[[Records], Records]) -> None:
        self.store.change(records=edit)
        self.configure()

    def restore(self, backup: Backup, *, with_progress: bool) -> None:
        setup = with_new_starters(backup.setup, self._starters)
        restored = backup.records if with_progress else None
        self.store.change(setup.for_hardware_of, backup.notices, records=lambda own: restored or own)
        if restored:  # the picture whose turn it is may now be another child's
            self.classroom.reset()
        self.configure()

    def configure(self) -> None:
        """Takes up the present model and set-up."""
        with self._configuring:
            setup = self.store.setup
            if self._feed:
                self._feed.configure(self.models.in_use, setup)
                self.controls.use(setup.settings.pins if setup.settings.buttons else None)
            else:
                self.classroom.configure(self.models.bundle, setup)
        self.screen.publish()

    def report(self, kind: str | None, detail: str = "") -> None:
        self.status = {"kind": kind, "detail": detail} if kind else None
        self.stepped_at = time.monotonic()
        self.screen.publish()

    def _notices(self) -> dict[str, Any]:
        camera = self.capture.fault
        warnings = {
            "buttons": self.controls.fault,
            "storage": self.store.fault or self.store.notices,
            "backend": self.runtime and self.runtime.notice,
        }
        return {
            "fault": self.status or (camera and {"kind": camera.kind, "detail": str(camera)}),
            "warnings": [name for name, fault in warnings.items() if fault],
            "teacher_url": self.teacher_url,
        }
