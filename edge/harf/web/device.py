"""What the teacher can do to the device itself."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, request

from harf.core.errors import BackendError, BundleError
from harf.core.for_installers import only_in_english
from harf.core.refusal import Refusal
from harf.kiosk.camera_check import CameraCheck
from harf.kiosk.health import device_report
from harf.kiosk.kiosk import Kiosk
from harf.web.bodies import field, upload
from harf.web.server import MAX_UPLOAD_BYTES


def device_routes(kiosk: Kiosk, shutdown_file: Path | None) -> Blueprint:
    routes = Blueprint("device", __name__, url_prefix="/api/teacher")
    models, camera_check = kiosk.models, CameraCheck(kiosk)
    one_at_a_time = threading.Lock()

    def change_model(job: Callable[[], None]) -> dict[str, Any]:
        if kiosk.runtime is None:
            raise Refusal("still_starting")
        try:
            job()
        finally:
            kiosk.configure()
        return {}

    def cause(error: Exception) -> dict[str, str]:
        sentence = str(error).replace(f"{kiosk.data_dir / 'models'}/", "").replace("upload.harf", "This file")
        return only_in_english(f"{sentence} ")

    @routes.get("/device")
    def report() -> dict[str, Any]:
        manifest = models.bundle.manifest
        return {
            **device_report(kiosk),
            "can_shut_down": shutdown_file is not None,
            "bundle": {
                "name": manifest.vocabulary.name,
                "signs": len(manifest.vocabulary.signs),
                "installed": models.is_installed,
                "can_go_back": models.can_go_back,
                "fault": models.fault,
                "revision": models.revision,
            },
        }

    @routes.post("/camera-check")
    def check_camera() -> dict[str, Any]:
        return camera_check.run()._asdict()

    @routes.post("/network")
    def switch_network() -> dict[str, Any]:
        kiosk.access.set(network=field("on", bool))
        return {}

    @routes.post("/bundle")
    def install_bundle() -> dict[str, Any]:
        if not models.replaceable:
            raise Refusal("fixed_model")
        with one_at_a_time:
            try:
                received = models.receive(upload(MAX_UPLOAD_BYTES))
            except BundleError as error:
                raise Refusal("unreadable_model", cause=cause(error)) from error
            try:
                return change_model(lambda: models.install(received))
            except (BundleError, BackendError) as error:
                raise Refusal("unfit_model", cause=cause(error)) from error

    @routes.delete("/bundle")
    def go_back() -> dict[str, Any]:
        with one_at_a_time:
            is_meant = request.args.get("revision", models.revision) == models.revision
            return change_model(models.go_back) if is_meant and models.can_go_back else abort(409)

    @routes.post("/erase")
    def erase() -> dict[str, Any]:
        """The password and the network switch stay, or the teacher would be locked out."""
        kiosk.store.erase()
        kiosk.configure()
        kiosk.classroom.reset()
        with one_at_a_time:
            return change_model(models.remove_installed)

    @routes.post("/shutdown")
    def shut_down() -> dict[str, Any]:
        """The kiosk has no privileges: a systemd path unit watches for this file."""
        (shutdown_file or abort(404)).touch()
        return {}

    return routes
