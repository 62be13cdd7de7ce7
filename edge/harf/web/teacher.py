"""What the teacher prepares: word lists, signs and settings."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from flask import Blueprint, Response, abort, request

from harf.classroom.list_reading.files import MAX_FILE_BYTES
from harf.classroom.results import Tally, class_results, results_csv
from harf.classroom.settings import Settings
from harf.classroom.setup import Setup
from harf.classroom.spellable import unspellable
from harf.kiosk.kiosk import Kiosk
from harf.storage.backups import from_backup, to_backup
from harf.web.bodies import field, fields, upload
from harf.web.lists import list_routes
from harf.web.server import MAX_UPLOAD_BYTES
from harf.web.teaching import recordings_json, teaching_routes

MAX_BACKUP_BYTES = 8 * 2**20


def teacher_routes(kiosk: Kiosk) -> Blueprint:
    routes = Blueprint("teacher", __name__, url_prefix="/api/teacher")
    routes.register_blueprint(list_routes(kiosk))
    routes.register_blueprint(teaching_routes(kiosk))

    def change(edit: Callable[[Setup], Setup]) -> dict[str, Any]:
        kiosk.change(edit)
        return {}

    @routes.get("/overview")
    def overview() -> dict[str, Any]:
        setup, alphabet = kiosk.store.setup, kiosk.classroom.alphabet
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
            "signs": [
                {"sign": sign, "hidden": sign in setup.hidden, "drawn": sign in alphabet.poses}
                | kiosk.store.tallies.get(sign, Tally())._asdict()
                for sign in alphabet.vocabulary.signs
            ],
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
        if sign not in kiosk.classroom.alphabet.vocabulary.signs:
            abort(404)
        return change(lambda setup: setup.with_hidden(sign, hidden=hidden))

    @routes.get("/results")
    def results() -> dict[str, Any]:
        rows = class_results(kiosk.store.tallies, kiosk.classroom.alphabet.vocabulary)
        return {"signs": [row._asdict() for row in rows]}

    @routes.get("/results.csv")
    def export_results() -> Response:
        language = "en" if request.args.get("language", kiosk.store.setup.settings.language) == "en" else "ar"
        content = results_csv(kiosk.store.tallies, kiosk.classroom.alphabet.vocabulary, language)
        return _download(content, "harf-results.csv", "text/csv; charset=utf-8")

    @routes.delete("/results")
    def clear_results() -> dict[str, Any]:
        kiosk.store.erase_tallies()
        return {}

    @routes.get("/backup")
    def backup() -> Response:
        return _download(to_backup(kiosk.store.setup), "harf-backup.json", "application/json")

    @routes.post("/backup")
    def restore() -> dict[str, Any]:
        restored, notices = from_backup(upload(MAX_BACKUP_BYTES).read())
        kiosk.change(restored.for_hardware_of, notices)
        return {"notices": [notice.wording for notice in notices]} if notices else {}

    @routes.delete("/notices")
    def dismiss_notices() -> dict[str, Any]:
        kiosk.store.dismiss_notices()
        return {}

    return routes


def _download(content: bytes, name: str, kind: str) -> Response:
    return Response(
        content, content_type=kind, headers={"Content-Disposition": f"attachment; filename={name}"}
    )
