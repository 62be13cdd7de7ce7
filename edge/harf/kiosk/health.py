"""What /healthz and the teacher's page say about the kiosk."""

import shutil
import time
from typing import Any

from harf.core.machine import detect_board
from harf.core.version import installed_version
from harf.hardware import board
from harf.hardware.speech import can_speak
from harf.kiosk.kiosk import Kiosk

STUCK_SECONDS = 5.0


def health(kiosk: Kiosk) -> dict[str, Any]:
    """A missing camera, button or disk is reported, but is not ill health: a restart would not cure it."""
    alive = time.monotonic() - kiosk.stepped_at < STUCK_SECONDS
    runtime, capture, controls, store = kiosk.runtime, kiosk.capture, kiosk.controls, kiosk.store
    return {
        "ok": alive and runtime is not None,
        "loop": alive,
        "self_test": runtime is not None,
        "status": kiosk.status,
        "camera": str(capture.fault or ("ok" if capture.name else "opening")),
        "source": capture.name,
        "exposure": capture.exposure,
        "demo": capture.is_demo,
        "frames": kiosk.frames,
        "dropped": capture.dropped,
        "backend": runtime and runtime.name,
        "backend_notice": runtime and runtime.notice,
        "buttons": controls.fault or ("ok" if controls.is_open else None),
        "storage": " ".join(problem.wording["en"] for problem in (store.fault, *store.notices) if problem)
        or "ok",
    }


def device_report(kiosk: Kiosk) -> dict[str, Any]:
    """Slower than `health`: it may start a process."""
    throttling, temperature = board.throttling(), board.temperature_celsius()
    store = kiosk.store
    return {
        **health(kiosk),
        "version": installed_version(),
        "board": detect_board().model,
        "camera_fault": kiosk.capture.fault and kiosk.capture.fault.kind,
        "temperature": temperature,
        "hot": temperature is not None and temperature >= board.HOT_CELSIUS,
        "throttling": throttling and throttling.since_boot,
        "free_bytes": shutil.disk_usage(kiosk.data_dir).free if kiosk.data_dir.is_dir() else 0,
        "storage_fault": store.fault and store.fault.wording,
        "set_aside": next((notice.name for notice in store.notices if notice.kind == "database"), None),
        "notices": [notice.wording for notice in store.notices],
        "last_press": kiosk.controls.last_press,
        "can_speak": can_speak(),
    }
