"""`harf doctor`: names each fault and its remedy."""

import argparse
import http.client
import importlib
import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, Literal, NamedTuple

import psutil

from harf.core.errors import HarfError
from harf.core.machine import detect_board
from harf.hardware import board
from harf.kiosk.address import DEFAULT_PORT
from harf.kiosk.folders import add_data_dir_option

LEAST_FREE_BYTES = 200 * 2**20
CAMERA_SECONDS = 8.0
DISPLAYS = Path("/sys/class/drm")
INSTALLED_CHOICES = Path("/opt/harf/current/choices.json")
_IN_MEMORY = ("tmpfs", "ramfs")

Health = dict[str, Any]
"""A running kiosk's /healthz. It holds the camera and the pins, so it is asked about them."""


class Finding(NamedTuple):
    level: Literal["ok", "note", "FAULT"]
    text: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Not the shared model options: importing those needs the very libraries that may be broken.
    parser.add_argument("--source", help="the camera to try, as for `harf run`")
    parser.add_argument("--model", type=Path, help="a .harf bundle")
    parser.add_argument("--backend", choices=("auto", "tflite", "tensorrt"), help="inference runtime")
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="where a running kiosk answers")
    add_data_dir_option(parser)


def run(arguments: argparse.Namespace) -> int:
    choices = json.loads(INSTALLED_CHOICES.read_text()) if INSTALLED_CHOICES.exists() else {}
    source, backend = (vars(arguments)[name] or choices.get(name, "auto") for name in ("source", "backend"))
    logging.getLogger("harf").setLevel(logging.ERROR)  # each warning is also a finding
    health = _ask_kiosk(arguments.port)
    if not _show("libraries", _libraries):
        return 1
    checks: dict[str, Callable[[], Finding]] = {
        "kiosk": lambda: _kiosk(health, is_installed=bool(choices)),
        "camera": lambda: _camera(source, None if arguments.source else health),
        "model": lambda: _model(arguments.model),
        "runtime": lambda: _runtime(arguments.model, backend),
        "buttons": lambda: _buttons(health),
        "display": lambda: _display(choices.get("screen")),
        "storage": lambda: _storage(arguments.data_dir, health),
        "heat": _heat,
    }
    results = [_show(name, check) for name, check in checks.items()]
    return 0 if all(results) else 1


def _show(name: str, check: Callable[[], Finding]) -> bool:
    try:
        finding = check()
    except HarfError as error:
        finding = Finding("FAULT", str(error))
    except Exception as error:  # one check's crash must not hide what the others would find
        finding = Finding("FAULT", f"The check itself failed ({error!r}); install Harf again.")
    print(f"{finding.level:<6}{name:<10}{finding.text}", flush=True)
    return finding.level != "FAULT"


def _ask_kiosk(port: int) -> Health | None:
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
            connection.request("GET", "/healthz")
            health = json.load(connection.getresponse())
    except (OSError, ValueError, OverflowError, http.client.HTTPException):
        return None
    return health if isinstance(health, dict) and "self_test" in health else None


def _libraries() -> Finding:
    for name in ("numpy", "cv2", "flask", "harf.models.tflite"):
        try:
            importlib.import_module(name)
        except (ImportError, ValueError, OSError, AttributeError) as error:
            cause = " ".join(str(error).split())[:200]
            return Finding(
                "FAULT", f"{name} cannot be imported ({cause}); install Harf again, with a numpy that fits."
            )
    numpy, opencv = (sys.modules[name].__version__ for name in ("numpy", "cv2"))
    python = "{}.{}".format(*sys.version_info)
    return Finding("ok", f"Python {python}, numpy {numpy}, OpenCV {opencv} on {detect_board().model}")


def _kiosk(health: Health | None, *, is_installed: bool) -> Finding:
    if health is None and is_installed:
        return Finding("FAULT", "The service does not answer; `journalctl -u harf` has the cause.")
    if health is None:
        return Finding("note", "Not running; `harf run` starts it.")
    if health["ok"]:
        return Finding("ok", f"Running on {health['backend']}")
    if health["status"]:
        is_starting = health["status"]["kind"] == "starting"
        return Finding("note" if is_starting else "FAULT", health["status"]["detail"] or "Starting.")
    return Finding("FAULT", "Its frame loop is stuck; restart it.")


def _camera(source: str, health: Health | None) -> Finding:
    if health:
        if health["demo"]:
            return Finding("note", "None is in use; the kiosk shows the drawn hand.")
        is_well = health["camera"] in ("ok", "opening")
        if not is_well:
            return Finding("FAULT", health["camera"])
        return _working_camera(health["source"] or "Opening", health.get("exposure"))
    from harf.cameras.capture import Capture
    from harf.kiosk.sources import source_opener
    from harf.models.bundle import open_bundle

    with Capture(source_opener(source, open_bundle(), require_camera=True)) as capture:
        deadline = time.monotonic() + CAMERA_SECONDS
        while time.monotonic() < deadline and not capture.fault:
            if captured := capture.take(0.1):
                height, width = captured.frame.pixels.shape[:2]
                return _working_camera(f"{capture.name}, {width}x{height}", capture.exposure)
    return Finding("FAULT", str(capture.fault or "The camera does not answer; plug it in again."))


def _working_camera(name: str, exposure: str | None) -> Finding:
    return Finding("ok", f"{name}; exposure: {exposure}" if exposure else name)


def _model(path: Path | None) -> Finding:
    from harf.models.bundle import DEFAULT_BUNDLE, open_bundle

    bundle = open_bundle(path or DEFAULT_BUNDLE)
    bundle.verify()
    return Finding("ok", f"{bundle.path.name}, {len(bundle.vocabulary.signs)} signs")


def _runtime(path: Path | None, backend: str) -> Finding:
    from harf.core.errors import BundleError
    from harf.kiosk.self_test import self_test
    from harf.models.bundle import DEFAULT_BUNDLE, open_bundle
    from harf.models.runtime import open_runtime
    from harf.recognition.model import load_model

    try:
        bundle = open_bundle(path or DEFAULT_BUNDLE)
    except BundleError:
        return Finding("note", "Not tried, for want of a model.")
    with closing(open_runtime(backend, progress=lambda line: print(line, file=sys.stderr))) as runtime:
        self_test(load_model(bundle, runtime))
    return (
        Finding("FAULT", runtime.notice)
        if runtime.notice
        else Finding("ok", f"{runtime.name} passed the self-test")
    )


def _buttons(health: Health | None) -> Finding:
    from harf.classroom.settings import Pins
    from harf.hardware.buttons import open_panel

    if health:
        state = health["buttons"]
    elif panel := open_panel(Pins(), print):
        panel.close()
        state = "ok"
    else:
        state = None
    if state is None:
        return Finding("note", "No GPIO in use; touch and keyboard do the same.")
    return Finding("ok", "The pins are ready") if state == "ok" else Finding("FAULT", state)


def _display(screen: str | None) -> Finding:
    if screen != "yes":
        return Finding("note", "None is set up; open the page in a browser.")
    connectors = [path.read_text().strip() for path in DISPLAYS.glob("*/status")]
    is_jetson = detect_board().kind == "jetson"  # its driver may list no connector
    if "connected" not in connectors and (connectors or not is_jetson):
        return Finding("FAULT", "No screen is connected; plug one in, or flash with SCREEN=no.")
    if subprocess.run(["pgrep", "-u", "harf-display", "chrom"], capture_output=True).returncode:
        remedy = "restart it" if is_jetson else "`journalctl -t cage` has the cause"
        return Finding("FAULT", f"The browser is not running; {remedy}.")
    return Finding("ok", "The browser is running")


def _storage(data_dir: Path, health: Health | None) -> Finding:
    if health and health["storage"] != "ok":
        return Finding("FAULT", health["storage"])
    folder = next(
        path for path in (data_dir.resolve(), *data_dir.resolve().parents) if os.access(path, os.F_OK)
    )
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        return Finding(
            "FAULT", f"{folder} cannot be written ({error.strerror}); check its owner, or the card."
        )
    mounts = [mount for mount in psutil.disk_partitions(all=True) if folder.is_relative_to(mount.mountpoint)]
    mount = max(reversed(mounts), key=lambda mount: len(mount.mountpoint), default=None)
    if mount and (mount.fstype in _IN_MEMORY or mount.device == "overlayroot"):
        return Finding("FAULT", f"{folder} is in memory and is lost at power-off; put it on real storage.")
    free = shutil.disk_usage(folder).free
    if free < LEAST_FREE_BYTES:
        return Finding(
            "FAULT", f"Only {free >> 20} MB are free at {folder}; make room, or use a larger card."
        )
    return Finding("ok", f"{free / 1e9:.1f} GB free at {folder}")


def _heat() -> Finding:
    celsius, throttling = board.temperature_celsius(), board.throttling()
    if throttling and "undervoltage" in throttling.now + throttling.since_boot:
        return Finding("FAULT", "The power supply has been too weak; use the board's official one.")
    if (celsius or 0) >= board.HOT_CELSIUS or (throttling and throttling.now):
        return Finding("FAULT", "The board is hot and slows itself; fit a heat sink or fan, and let air in.")
    if celsius is None:
        return Finding("note", "No temperature sensor.")
    if throttling and throttling.since_boot:
        return Finding(
            "note", f"{celsius:.0f} °C now, but it has slowed itself since boot; improve its cooling."
        )
    return Finding("ok", f"{celsius:.0f} °C")
