"""What the teacher prepares: word lists, signs and settings."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from flask import Blueprint, Response, abort, jsonify, request

from harf.classroom.results import Tally, results_csv
from harf.classroom.settings import Settings
from harf.classroom.setup import Setup, WordList, check_name
from harf.classroom.wordlists import MAX_LIST_BYTES, decode_list, parse_list
from harf.kiosk.kiosk import Kiosk
from harf.storage.backups import from_backup, to_backup
from harf.storage.setup_json import part_json
from harf.web.bodies import field, fields, upload

MAX_BACKUP_BYTES = 8 * 2**20


def teacher_routes(kiosk: Kiosk) -> Blueprint:
    routes = Blueprint("teacher", __name__, url_prefix="/api/teacher")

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
            "lists": part_json(setup, "lists"),
            "list_in_use": setup.list_in_use and setup.list_in_use.name,
            "taught": [{"id": sign.id, "label": sign.label, "drawn": sign.drawn} for sign in setup.taught],
            "signs": [
                {"sign": sign, "hidden": sign in setup.hidden, "drawn": sign in alphabet.poses}
                | kiosk.store.tallies.get(sign, Tally())._asdict()
                for sign in alphabet.vocabulary.signs
            ],
            "notices": [notice.wording for notice in kiosk.store.notices],
            "drawings": alphabet.revision,
            "direction": alphabet.vocabulary.direction,
        }

    @routes.post("/lists")
    def save_list() -> dict[str, Any]:
        name = check_name(request.args.get("name", "").strip())
        parsed = parse_list(decode_list(upload(MAX_LIST_BYTES).read()), kiosk.classroom.alphabet.vocabulary)
        if parsed.words:
            change(
                lambda setup: setup.with_list(WordList(name, tuple(word.written for word in parsed.words)))
            )
        return {
            "saved": len(parsed.words),
            "words": [word.written for word in parsed.words],
            "refused": [refused._asdict() for refused in parsed.refused],
            "folded": [
                {"word": word.written, "letters": {piece.written: piece.sign for piece in word.folded}}
                for word in parsed.words
                if word.folded
            ],
        }

    @routes.delete("/lists")
    def delete_list() -> dict[str, Any]:
        return change(lambda setup: setup.without_list(field("name", str)))

    @routes.post("/list-in-use")
    def use_list() -> dict[str, Any]:
        name = field("name", str)
        if not any(words.name == name for words in kiosk.store.setup.lists):
            abort(404)
        return change(lambda setup: replace(setup, active_list=name))

    @routes.post("/settings")
    def change_settings() -> dict[str, Any]:
        changes = fields()
        return change(lambda setup: replace(setup, settings=setup.settings.changed(changes)))

    @routes.post("/teaching")
    def teach() -> Response:
        kiosk.classroom.teach(field("label", str), drawn=field("drawn", bool))
        return teaching()

    @routes.get("/teaching")
    def teaching() -> Response:
        return jsonify(kiosk.classroom.teaching())

    @routes.delete("/taught/<identity>")
    def forget_sign(identity: str) -> dict[str, Any]:
        return change(lambda setup: replace(setup, taught=tuple(s for s in setup.taught if s.id != identity)))

    @routes.post("/hidden")
    def hide_sign() -> dict[str, Any]:
        sign, hidden = field("sign", str), field("hidden", bool)
        if sign not in kiosk.classroom.alphabet.vocabulary.signs:
            abort(404)
        return change(lambda setup: setup.with_hidden(sign, hidden=hidden))

    @routes.get("/results.csv")
    def results() -> Response:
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
