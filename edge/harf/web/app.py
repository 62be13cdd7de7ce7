"""The Flask application. docs/http.md lists its routes."""

import json
from pathlib import Path
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from harf.core.refusal import Refusal
from harf.core.wording import LANGUAGES, locale
from harf.kiosk.kiosk import Kiosk
from harf.kiosk.memory import release_freed_memory
from harf.storage.database import cannot_save
from harf.web.device import device_routes
from harf.web.guard import Guard, add_headers
from harf.web.pupil import pupil_routes
from harf.web.sessions import Sessions
from harf.web.signing_in import signing_in_routes
from harf.web.teacher import teacher_routes

_LARGE_BYTES = 256 * 2**10
"""Such a body, a backup or a spelled word's pictures, takes many times its size to make or read."""


def create_app(kiosk: Kiosk, *, shutdown_file: Path | None = None) -> Flask:
    app = Flask(__name__)
    app.json.ensure_ascii = False  # type: ignore[attr-defined]
    sessions = Sessions(kiosk.access)
    guard = Guard(kiosk.access, sessions)
    app.before_request(guard.check)
    app.after_request(add_headers)
    app.register_blueprint(pupil_routes(kiosk, guard))
    app.register_blueprint(signing_in_routes(kiosk, sessions))
    app.register_blueprint(teacher_routes(kiosk))
    app.register_blueprint(device_routes(kiosk, shutdown_file))

    @app.get("/teacher")
    def teacher_page() -> Response:
        return app.send_static_file("teacher/index.html")

    @app.get("/locales.js")
    def locales() -> Response:
        """As a module, so that a page has its wording before it draws anything."""
        table = json.dumps({language: locale(language) for language in LANGUAGES}, ensure_ascii=False)
        return Response(f"export default {table};", content_type="text/javascript; charset=utf-8")

    @app.after_request
    def tidy_up(response: Response) -> Response:
        if max(request.content_length or 0, response.content_length or 0) > _LARGE_BYTES:
            response.call_on_close(release_freed_memory)
        return response

    @app.errorhandler(Refusal)
    def refuse(refusal: Refusal) -> tuple[dict[str, Any], int]:
        return {"error": str(refusal), "wording": refusal.wording}, refusal.status

    @app.errorhandler(OSError)
    def report_disk(error: OSError) -> tuple[dict[str, Any], int]:
        return refuse(cannot_save(error))

    @app.errorhandler(HTTPException)
    def report(error: HTTPException) -> tuple[dict[str, Any], int]:
        return {"error": error.name, "detail": error.description}, error.code or 500

    return app
