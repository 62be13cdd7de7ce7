"""What the teacher prepares: word lists, signs and settings."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from flask import Blueprint, Response, abort, request

from harf.classroom.list_reading.files import MAX_FILE_BYTES
from harf.classroom.results import Tally
from harf.classroom.settings import Settings
from harf.classroom.setup import Setup
from harf.classroom.spellable import unspellable
from harf.kiosk.kiosk import Kiosk
from harf.storage.backups import from_backup, to_backup
from harf.web.bodies import download, field, fields, upload
from harf.web.lessons import lesson_routes
from harf.web.lists import list_routes
from harf.web.results import result_routes
from harf.web.server import MAX_UPLOAD_BYTES
from harf.web.teaching import recordings_json, teaching_routes

MAX_BACKUP_BYTES = 8 * 2**20


def teacher_routes(kiosk: Kiosk) -> Blueprint:
    routes = Blueprint("teacher", __name__, url_prefix="/api/teacher")
    routes.register_blueprint(list_routes(kiosk))
    routes.register_blueprint(teaching_routes(kiosk))
    routes.register_blueprint(lesson_routes(kiosk))
    routes.register_blueprint(result_routes(kiosk))

    def has_progress() -> bool:
        return bool(kiosk.store.records.pupils or kiosk.store.records.tallies)

    def change(edit: Callable[[Setup], Setup]) -> dict[str, Any]:
        kiosk.change(edit)
        return {}

    @routes.get("/overview")
    def overview() -> dict[str, Any]:
        setup, course = kiosk.store.setup, kiosk.classroom.course
        alphabet = course.letters

        def described(sign: str) -> dict[str, Any]:
            is_drawn = sign in course.alphabet_drawing(sign).poses
            tally = kiosk.store.records.tallies.get(sign, Tally())
            return {"sign": sign, "hidden": sign in setup.hidden, "drawn": is_drawn} | tally.as_json()

        return {
            "settings": asdict(setup.settings),
            "defaults": asdict(Settings()),
            "network": kiosk.access.policy.network,
            "lists": [
                vars(each) | {"unspellable": unspellable(each.words, alphabet.vocabulary)}
                for each in setup.lists
            ],
            "list_in_use": setup.list_in_use and setup.list_in_use.name,
            "taught": recordings_json(kiosk),
            "teaching": kiosk.classroom.teaching(),
            "signs": [described(sign) for sign in alphabet.vocabulary.signs],
            "numbers": [described(sign) for sign in course.signs if sign not in alphabet.vocabulary.signs],
            "has_progress": has_progress(),
            "notices": [notice.wording for notice in kiosk.store.notices],
            "drawings": alphabet.revision,
            "direction": alphabet.vocabulary.direction,
            "most_bytes": {"list": MAX_FILE_BYTES, "backup": MAX_BACKUP_BYTES, "bundle": MAX_UPLOAD_BYTES},
        }

    @routes.post("/settings")
    def change_settings() -> dict[str, Any]:
        changes = fields()
        return change(lambda setup: replace(setup, settings=setup.settings.changed(changes)))

    @routes.post("/hidden")
    def hide_sign() -> dict[str, Any]:
        sign, hidden = field("sign", str), field("hidden", bool)
        if sign not in kiosk.classroom.course.signs:
            abort(404)
        return change(lambda setup: setup.with_hidden(sign, hidden=hidden))

    @routes.get("/backup")
    def backup() -> Response:
        content = to_backup(kiosk.store.setup, kiosk.store.records)
        return download(content, "harf-backup.json", "application/json")

    @routes.post("/backup")
    def restore() -> dict[str, Any]:
        """A backup also sets up other kiosks, so their own progress is replaced only on request."""
        progress = request.args.get("progress", "keep" if has_progress() else "replace")
        if progress not in ("keep", "replace"):
            abort(400, "progress must be keep or replace.")
        restored = from_backup(upload(MAX_BACKUP_BYTES).read())
        kiosk.restore(restored, with_progress=progress == "replace")
        notices = {"notices": [notice.wording for notice in restored.notices]} if restored.notices else {}
        return {"progress": "replaced" if progress == "replace" and restored.records else "kept", **notices}

    @routes.delete("/notices")
    def dismiss_notices() -> dict[str, Any]:
        kiosk.store.dismiss_notices()
        return {}

    return routes
