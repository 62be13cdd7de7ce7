"""The teacher's word lists: reading a file for her to review, and saving."""

import threading
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, request

from harf.classroom.list_reading.columns import Column, Layout, likeliest
from harf.classroom.list_reading.files import MAX_FILE_BYTES, decode_list
from harf.classroom.setup import WordList, check_name
from harf.classroom.wordlists import ParsedList, check_entries, parse_list, read_layout, with_edited_list
from harf.core.refusal import Refusal
from harf.kiosk.kiosk import Kiosk
from harf.web.bodies import field, upload

_SHOWN_CELLS = 4
_SHOWN_CHARACTERS = 40
_PHRASES = {"keep": True, "split": False}


def list_routes(kiosk: Kiosk) -> Blueprint:
    routes = Blueprint("lists", __name__)
    one_at_a_time = threading.Lock()  # a document takes many times its size in memory

    def sent_layout() -> tuple[Layout, list[int]]:
        """With the columns that are asked for, or else the likeliest."""
        with one_at_a_time:
            layout = read_layout(upload(MAX_FILE_BYTES).read(), kiosk.classroom.alphabet.vocabulary)
        if "columns" not in request.args:
            return layout, likeliest(layout.columns)
        offered = {str(place): place for place, column in enumerate(layout.columns) if column.kind != "names"}
        asked = [place for place in request.args["columns"].split(",") if place]
        if not offered.keys() >= set(asked):
            abort(400, "columns must be places in the preview's columns, and none of kind names.")
        return layout, [offered[place] for place in asked]

    def parsed(layout: Layout, chosen: list[int]) -> ParsedList:
        phrases = request.args.get("phrases")
        if phrases not in (None, *_PHRASES):
            abort(400, "phrases must be keep or split.")
        keep = _PHRASES.get(phrases or "")
        return parse_list(layout, kiosk.classroom.alphabet.vocabulary, chosen=chosen, keep_phrases=keep)

    def save(found: ParsedList) -> dict[str, Any]:
        name, old_name = check_name(request.args.get("name", "").strip()), request.args.get("edits")
        new = WordList(name, tuple(word.written for word in found.words))
        if new.words:
            kiosk.change(
                lambda setup: (
                    setup.with_list(new) if old_name is None else with_edited_list(setup, old_name, new)
                )
            )
        return {"saved": len(new.words), **_report(found)}

    @routes.post("/list-preview")
    def preview() -> dict[str, Any]:
        layout, chosen = sent_layout()
        try:
            found, problem = parsed(layout, chosen), None
        except Refusal as refusal:  # fewer columns may do, so they are still offered
            found, problem = ParsedList((), ()), refusal.wording
        return {
            **_report(found),
            "problem": problem,
            "doubtful": [word.written for word in found.doubtful],
            "keeps_phrases": found.keeps_phrases,
            "columns": [
                _column(each) | {"chosen": place in chosen} for place, each in enumerate(layout.columns)
            ],
        }

    @routes.post("/lists")
    def save_file() -> dict[str, Any]:
        return save(parsed(*sent_layout()))

    @routes.put("/lists")
    def save_reviewed() -> dict[str, Any]:
        entries = decode_list(upload(MAX_FILE_BYTES).read()).splitlines()
        return save(check_entries(entries, kiosk.classroom.alphabet.vocabulary))

    @routes.delete("/lists")
    def delete_list() -> dict[str, Any]:
        name = field("name", str)
        kiosk.change(lambda setup: setup.without_list(name))
        return {}

    @routes.post("/list-in-use")
    def use_list() -> dict[str, Any]:
        name = field("name", str)
        if not any(words.name == name for words in kiosk.store.setup.lists):
            abort(404)
        kiosk.change(lambda setup: replace(setup, active_list=name))
        return {}

    return routes


def _report(found: ParsedList) -> dict[str, Any]:
    return {
        "words": [word.written for word in found.words],
        "refused": [refused._asdict() for refused in found.refused],
        "folded": [
            {"word": word.written, "letters": {piece.written: piece.sign for piece in word.folded}}
            for word in found.words
            if word.folded
        ],
    }


def _column(column: Column) -> dict[str, Any]:
    shown = [] if column.kind == "names" else column.cells[:_SHOWN_CELLS]
    return {
        "sheet": column.sheet[:_SHOWN_CHARACTERS],
        "heading": column.heading[:_SHOWN_CHARACTERS],
        "kind": column.kind,
        "count": len(column.cells),
        "first": [cell.text[:_SHOWN_CHARACTERS] for cell in shown],
    }
