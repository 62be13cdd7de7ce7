"""The signs that a teacher records."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
from flask import Blueprint, Response, abort, jsonify

from harf.classroom.setup import TaughtSign
from harf.classroom.spellable import words_needing
from harf.core.refusal import Refusal
from harf.kiosk.kiosk import Kiosk
from harf.recognition.signs.taught import most_typical
from harf.web import drawings
from harf.web.bodies import field


def teaching_routes(kiosk: Kiosk) -> Blueprint:
    routes = Blueprint("teaching", __name__)

    def recording(identity: str) -> TaughtSign:
        return next((sign for sign in kiosk.store.setup.taught if sign.id == identity), None) or abort(404)

    @routes.post("/teaching")
    def teach() -> Response:
        label, drawn = field("label", str), field("drawn", bool)
        if kiosk.capture.is_demo or kiosk.capture.fault or not kiosk.capture.name:
            raise Refusal("no_camera")
        kiosk.classroom.teach(label, drawn=drawn)
        return teaching()

    @routes.get("/teaching")
    def teaching() -> Response:
        return jsonify(kiosk.classroom.teaching())

    @routes.delete("/teaching")
    def cancel() -> Response:
        if kiosk.classroom.state()["screen"] == "teach":
            kiosk.act("start")
        return teaching()

    @routes.get("/taught/<identity>")
    def describe_sign(identity: str) -> dict[str, Any]:
        label, setup = recording(identity).label, kiosk.store.setup
        others = (sign.label for sign in setup.taught if sign.id != identity)
        if label in (*others, *kiosk.models.bundle.vocabulary.signs):
            return {"needed_by": []}
        words = [word for each in setup.lists for word in each.words]
        return {"needed_by": words_needing(label, words, kiosk.classroom.alphabet.vocabulary)}

    @routes.get("/taught/<identity>/drawing")
    def draw_sign(identity: str) -> Response:
        picture = drawings.painter.submit(drawings.recorded, recording(identity)).result()
        return Response(picture, content_type="image/jpeg")

    @routes.delete("/taught/<identity>")
    def forget_sign(identity: str) -> dict[str, Any]:
        kiosk.change(lambda setup: replace(setup, taught=tuple(s for s in setup.taught if s.id != identity)))
        return {}

    return routes


def recordings_json(kiosk: Kiosk) -> list[dict[str, Any]]:
    course, counts = kiosk.classroom.course, Counter[str]()
    recordings = []
    for sign in kiosk.store.setup.taught:
        counts[sign.label] += 1
        poses = course.alphabet_drawing(sign.label).poses
        is_shown = sign.label in poses and np.array_equal(poses[sign.label], most_typical(sign.samples))
        recordings.append(
            {
                "id": sign.id,
                "label": sign.label,
                "drawn": sign.drawn,
                "number": counts[sign.label],
                "shown": is_shown,
            }
        )
    return recordings
