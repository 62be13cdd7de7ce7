"""This week's lesson, and the pupils' progress."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any, get_args

from flask import Blueprint, abort

from harf.classroom.lessons.cards import Mark
from harf.classroom.lessons.course import Course
from harf.classroom.lessons.pupil import STARS_IN_A_LESSON, Pupil
from harf.classroom.lessons.register import PICTURES
from harf.classroom.lessons.reports import pupil_results, suspect_signs, trend
from harf.classroom.setup import MAX_LESSON_SIGNS, Setup
from harf.core.refusal import Refusal
from harf.kiosk.kiosk import Kiosk
from harf.web.bodies import field, fields


def lesson_routes(kiosk: Kiosk) -> Blueprint:
    routes = Blueprint("lessons", __name__)

    def plan(**changes: Any) -> dict[str, Any]:
        kiosk.change(lambda setup: replace(setup, plan=replace(setup.plan, **changes)))
        return {}

    def sent_sign() -> str:
        sign = field("sign", str)
        return sign if sign in kiosk.classroom.course.signs else abort(404)

    def known(picture: str) -> Pupil:
        return kiosk.store.records.pupils.get(picture) or abort(404)

    def change_pupil(picture: str, edit: Callable[[Pupil], Pupil]) -> dict[str, Any]:
        known(picture)
        kiosk.change_records(lambda records: records.with_changed(picture, edit))
        return {}

    @routes.get("/lessons")
    def lessons() -> dict[str, Any]:
        course, pupils = kiosk.classroom.course, kiosk.store.records.pupils.values()
        return {
            "lessons": [
                each._asdict() | {"finished": sum(course.is_finished(pupil, each) for pupil in pupils)}
                for each in course.lessons
            ],
            "this_week": course.this_week and course.this_week.id,
            "plan": asdict(course.plan),
            "signs": course.signs,
            "pupils": len(pupils),
            "most_signs": MAX_LESSON_SIGNS,
        }

    @routes.post("/this-week")
    def choose_lesson() -> dict[str, Any]:
        lesson = field("lesson", str)
        if lesson and all(lesson != each.id for each in kiosk.classroom.course.ready):
            abort(404)
        return plan(lesson=lesson, signs=(), word_list="")

    @routes.put("/this-week")
    def make_lesson() -> dict[str, Any]:
        signs = field("signs", list)
        word_list = field("word_list", str) if "word_list" in fields() else ""
        if len(signs) > MAX_LESSON_SIGNS or not (signs or word_list):
            raise Refusal("bad_lesson", most=MAX_LESSON_SIGNS)
        names = ("", *(each.name for each in kiosk.store.setup.lists))
        offered = kiosk.classroom.alphabet.vocabulary.signs
        if word_list not in names or any(sign not in offered for sign in signs):
            abort(404)
        return plan(lesson="", signs=tuple(dict.fromkeys(signs)), word_list=word_list)

    @routes.post("/exempt")
    def exempt_sign() -> dict[str, Any]:
        sign, is_exempt = sent_sign(), field("exempt", bool)

        def edit(setup: Setup) -> Setup:
            others = tuple(other for other in setup.plan.exempt if other != sign)
            return replace(setup, plan=replace(setup.plan, exempt=(*others, sign) if is_exempt else others))

        kiosk.change(edit)
        return {}

    @routes.post("/new-pupils")
    def let_pupils_join() -> dict[str, Any]:
        return plan(new_pupils=field("allowed", bool))

    @routes.get("/pupils")
    def pupils() -> dict[str, Any]:
        course, records = kiosk.classroom.course, kiosk.store.records
        signs = course.signs
        return {
            "signs": signs,
            "pupils": [
                _summary(picture, pupil) | {"statuses": [course.status(pupil, sign) for sign in signs]}
                for picture, pupil in records.pupils.items()
            ],
            "suspect": suspect_signs(records, course),
            "new_pupils": course.plan.new_pupils,
            "most": len(PICTURES),
        }

    @routes.post("/pupils")
    def add_pupils() -> dict[str, Any]:
        count = field("count", int)
        if isinstance(count, bool) or count < 1:
            abort(400, "count must be 1 or more.")
        kiosk.change_records(lambda records: records.with_more_pupils(count))
        return {}

    @routes.get("/pupils/<picture>")
    def describe_pupil(picture: str) -> dict[str, Any]:
        pupil = known(picture)
        return _summary(picture, pupil) | _details(pupil, kiosk.classroom.course)

    @routes.post("/pupils/<picture>/mark")
    def mark_sign(picture: str) -> dict[str, Any]:
        sign, mark = sent_sign(), fields().get("mark", "")
        if mark not in (None, *get_args(Mark)):
            abort(400, "mark must be passed, exempt or null.")
        return change_pupil(picture, lambda pupil: pupil.marked(sign, mark))

    @routes.delete("/pupils/<picture>/progress")
    def reset_pupil(picture: str) -> dict[str, Any]:
        return change_pupil(picture, lambda _: Pupil())

    @routes.delete("/pupils/<picture>")
    def remove_pupil(picture: str) -> dict[str, Any]:
        known(picture)
        kiosk.change_records(lambda records: records.without(picture))
        return {}

    return routes


def _summary(picture: str, pupil: Pupil) -> dict[str, Any]:
    stars = sum(pupil.stars.values())
    return {"picture": picture, "sittings": pupil.sittings, "stars": stars, "trend": trend(pupil.history)}


def _details(pupil: Pupil, course: Course) -> dict[str, Any]:
    lesson = course.next_for(pupil)
    return {
        "lesson": lesson._asdict() | {"stars": pupil.stars.get(lesson.id, 0), "of": STARS_IN_A_LESSON},
        "history": [score._asdict() for score in pupil.history],
        "signs": [
            {"sign": sign, "status": course.status(pupil, sign), "mark": pupil.card(sign).mark}
            | {"retired": retired}
            | tally.as_json()
            for sign, tally, retired in pupil_results(pupil, course)
        ],
    }
