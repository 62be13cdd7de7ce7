"""The class's counts, and the spreadsheets of them and of the pupils."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, abort, request

from harf.classroom.lessons.reports import pupils_csv
from harf.classroom.results import SignResult, results_csv, sign_results
from harf.kiosk.kiosk import Kiosk
from harf.web.bodies import download

_CSV = "text/csv; charset=utf-8"


def result_routes(kiosk: Kiosk) -> Blueprint:
    routes = Blueprint("results", __name__)

    def rows() -> list[SignResult]:
        signs = dict.fromkeys((*kiosk.classroom.alphabet.vocabulary.signs, *kiosk.classroom.course.signs))
        return sign_results(kiosk.store.records.tallies, [*signs])

    def language() -> str:
        return "en" if request.args.get("language", kiosk.store.setup.settings.language) == "en" else "ar"

    @routes.get("/results")
    def results() -> dict[str, Any]:
        return {"signs": [{"sign": row.sign, "retired": row.retired} | row.tally.as_json() for row in rows()]}

    @routes.get("/results.csv")
    def export_results() -> Response:
        content = results_csv(rows(), kiosk.classroom.alphabet.vocabulary.names, language())
        return download(content, "harf-results.csv", _CSV)

    @routes.delete("/results")
    def clear_results() -> dict[str, Any]:
        kiosk.change_records(lambda records: replace(records, tallies={}))
        return {}

    @routes.get("/pupils.csv")
    def export_pupils() -> Response:
        pupils, only = kiosk.store.records.pupils, request.args.get("pupil")
        chosen = [*pupils.items()] if only is None else [(only, pupils.get(only) or abort(404))]
        content = pupils_csv(chosen, kiosk.classroom.course, language())
        return download(content, f"harf-{only or 'pupils'}.csv", _CSV)

    return routes
