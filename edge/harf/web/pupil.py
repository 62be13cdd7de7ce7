"""The kiosk's own page, and all that it asks for."""

import io
from typing import Any

from flask import Blueprint, Response, abort, current_app, jsonify, request

from harf.alphabets.picture_words import picture_svg
from harf.core.hand import FINGERS
from harf.kiosk.health import health
from harf.kiosk.kiosk import Kiosk
from harf.web import drawings
from harf.web.bodies import field, fields
from harf.web.guard import Guard, is_local
from harf.web.streams import Streams

_KEPT_FOR_A_DAY = {"Cache-Control": "private, max-age=86400"}


def pupil_routes(kiosk: Kiosk, guard: Guard) -> Blueprint:
    routes = Blueprint("pupil", __name__)
    streams = Streams(kiosk)

    @routes.get("/")
    def page() -> Response:
        return current_app.send_static_file("kiosk/index.html")

    @routes.get("/healthz")
    def healthz() -> tuple[dict[str, Any], int]:
        report = health(kiosk)
        return report, 200 if report["ok"] else 503

    @routes.get("/api/state")
    def state() -> dict[str, Any]:
        return kiosk.screen.states.newest

    @routes.get("/api/events")
    def events() -> Response:
        return streams.events(guard.standing(), local=is_local())

    @routes.get("/api/preview")
    def preview() -> Response:
        return streams.preview(guard.standing(), local=is_local())

    @routes.get("/api/patches")
    def patches() -> Response:
        return streams.patches(guard.standing(), local=is_local())

    @routes.post("/api/action")
    def act() -> dict[str, Any]:
        sign = field("sign", str) if "sign" in fields() else None
        return kiosk.screen.states.newest if kiosk.act(field("action", str), sign) else abort(409)

    @routes.get("/api/drawing")
    def drawing() -> Response:
        asked = request.args
        sign, finger = asked.get("sign", ""), asked.get("finger") or None
        alphabet = kiosk.classroom.course.alphabet_drawing(sign, asked.get("v"))
        if sign not in alphabet.poses or finger not in (None, *FINGERS):
            abort(404)
        turn = alphabet.clear_side(sign) if asked.get("turn") == "clear" else asked.get("turn")
        view = drawings.Viewpoint(asked.get("hand") == "left", turn == "own")
        size = drawings.SIZES[asked.get("size") != "small"]
        picture = drawings.painter.submit(drawings.still, alphabet, sign, view, finger, size).result()
        response = Response(picture, content_type="image/jpeg")
        if asked.get("v") == alphabet.revision:
            response.headers.update(_KEPT_FOR_A_DAY)
        return response

    @routes.get("/api/pictures/<name>")
    def word_picture(name: str) -> Response:
        try:
            return Response(picture_svg(name), content_type="image/svg+xml", headers=_KEPT_FOR_A_DAY)
        except KeyError:
            abort(404)

    @routes.get("/api/spelling")
    def spelling() -> Response:
        """The word that the reading drill is asking about."""
        alphabet, now = kiosk.classroom.alphabet, kiosk.screen.states.newest
        view = now["view"]
        if now["screen"] != "read" or not view["signs"] or now["drawings"] != alphabet.revision:
            abort(409)
        return jsonify(drawings.spelling(alphabet, view["signs"], view["letters_per_second"]))

    @routes.get("/api/teacher-code")
    def teacher_code() -> Response:
        import segno

        picture = io.BytesIO()
        segno.make_qr(kiosk.teacher_url or abort(404)).save(
            picture, "svg", border=2, light="#fff", omitsize=True
        )
        return Response(picture.getvalue(), content_type="image/svg+xml")

    return routes
