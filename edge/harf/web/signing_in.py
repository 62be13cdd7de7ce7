"""Signing in and out of the teacher's page."""

from typing import Any

from flask import Blueprint, Response, jsonify, request

from harf.kiosk.folders import password_command
from harf.kiosk.kiosk import Kiosk
from harf.storage.access import hash_password
from harf.web.bodies import field
from harf.web.guard import COOKIE, is_local, token
from harf.web.sessions import Sessions


def signing_in_routes(kiosk: Kiosk, sessions: Sessions) -> Blueprint:
    routes = Blueprint("signing_in", __name__, url_prefix="/api/teacher")

    @routes.get("/session")
    def session() -> dict[str, Any]:
        return {
            "signed_in": sessions.is_open(token()),
            "has_password": kiosk.access.policy.password_hash is not None,
            "local": is_local(),
            "password_command": password_command(kiosk.data_dir) if is_local() else None,
            "language": kiosk.store.setup.settings.language,
        }

    @routes.post("/session")
    def sign_in() -> Response:
        return _with_cookie(_sign_in("password"))

    @routes.delete("/session")
    def sign_out() -> Response:
        sessions.sign_out(token())
        response = jsonify({})
        response.delete_cookie(COOKIE)
        return response

    @routes.post("/password")
    def change_password() -> Response:
        """Asks for the present one again: a pupil may find the page left open."""
        _sign_in("present")
        kiosk.access.set(password_hash=hash_password(field("new", str)))
        return _with_cookie(sessions.open())

    def _sign_in(name: str) -> str:
        return sessions.sign_in(field(name, str), request.remote_addr or "", local=is_local())

    return routes


def _with_cookie(session: str) -> Response:
    response = jsonify({})
    response.set_cookie(COOKIE, session, httponly=True, samesite="Strict")
    return response
