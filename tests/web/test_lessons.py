"""The teacher's routes for lessons and pupils, around the real recogniser."""

import csv
import io
import json
import sqlite3
from contextlib import closing

from harf.alphabets.numerals import NUMERALS, numeral_poses
from harf.classroom.lessons.pupil import Pupil
from harf.classroom.lessons.register import Records
from harf.classroom.results import Miss
from harf.classroom.setup import TaughtSign
from harf.core.wording import locale
from harf.storage.store import DATABASE_NAME
from tests.kiosk.rig import Rig, bundle
from tests.support import FIRST_RELEASE

API = "/api/teacher"


def begin(rig, picture, lesson=None):
    for action in (("lessons",), ("show", picture), *([("show", lesson)] if lesson else []), ("begin",)):
        rig.kiosk.act(*action)
    rig.rest(0.3)


def test_the_numbers_lesson_reads_numbers_and_letters_are_read_again_after_it(rig):
    begin(rig, "cat", "numbers")
    for numeral in NUMERALS:
        assert rig.state["view"]["sign"] == numeral
        assert rig.visitor().get(f"/api/drawing?sign={numeral}&size=small").status_code == 200
        rig.answer()
    assert rig.state["screen"] == "reward"
    assert rig.kiosk.store.records.pupils["cat"].history == ((9, 0, 0),)
    rig.kiosk.act("spell")
    rig.show("ت")
    assert rig.state["text"] == "ت"
    rows = rig.teacher().get(f"{API}/results").json["signs"]
    assert [row["sign"] for row in rows if row["tries"] and not row["retired"]] == list(NUMERALS)


def test_a_two_that_faces_the_wrong_way_is_not_called_wrong_and_is_told_to_turn(rig):
    begin(rig, "cat", "numbers")
    rig.kiosk.act("skip")
    rig.rest()
    rig.show(numeral_poses()["٧"], 2)
    view = rig.state["view"]
    assert (view["sign"], view["verdict"], view["correction"], rig.state["turn"]) == (
        "٢",
        "unsure",
        "turned",
        "mirror",
    )


def test_a_schools_form_of_a_number_does_not_take_the_place_of_the_letter_with_its_shape(rig):
    form = TaughtSign("a", "١", bundle().poses["ل"][None].repeat(12, axis=0), drawn=True)
    rig.kiosk.change(lambda setup: setup.with_taught(form))
    rig.show("ل")
    assert rig.state["text"] == "ل"
    begin(rig, "cat", "numbers")
    rig.rest()
    rig.show("ل")
    assert rig.state["view"]["verdict"] == "right"
    assert rig.teacher().get(f"{API}/overview").json["taught"][0]["shown"]


def test_a_drawing_is_from_the_side_that_shows_its_thumb_until_the_pupil_turns_it(rig):
    def drawing(sign, turn):
        return rig.visitor().get(f"/api/drawing?sign={sign}&size=small&turn={turn}").data

    for sign, side, other in (("ح", "own", "mirror"), ("ب", "mirror", "own")):
        rig.kiosk.classroom.reset()
        rig.kiosk.act("chart")
        rig.kiosk.act("practise", sign)
        assert rig.state["turn"] == side and drawing(sign, "clear") == drawing(sign, side)
        rig.kiosk.act("turn")
        assert rig.state["turn"] == other


def test_no_name_picture_of_a_child_or_spelled_text_is_stored(tmp_path):
    with Rig(tmp_path) as rig:
        teacher = rig.teacher()
        teacher.post(f"{API}/lists?name=week", data="اسم الطالب,الكلمة\nوجدان,حبل\nتماضر,باب")
        teacher.put(f"{API}/this-week", json={"signs": list("حبل"), "word_list": "week"})
        teacher.post(f"{API}/pupils", json={"count": 1, "name": "وجدان"})
        begin(rig, "cat")
        while rig.state["screen"] == "sitting":
            rig.answer()
        rig.kiosk.act("spell")
        rig.play(*"شكل")
        assert (rig.state["text"].strip(), rig.kiosk.store.records.pupils["cat"].sittings) == ("شكل", 1)
        exports = [teacher.get(f"{API}/{name}").data for name in ("backup", "pupils.csv", "results.csv")]
    files = {path.name: path.read_bytes() for path in rig.kiosk.data_dir.rglob("*")}
    assert files.keys() == {"access.json", DATABASE_NAME}
    with closing(sqlite3.connect(rig.kiosk.data_dir / DATABASE_NAME)) as database:
        progress = json.dumps([json.loads(text) for (text,) in database.execute("SELECT json FROM pupil")])
        assert not any("X'" in line for line in database.iterdump())  # a picture would be a blob
    assert json.dumps("حبل") not in progress and len(progress) < 1000
    for content in (*files.values(), *exports):
        for secret in ("وجدان", "تماضر", "شكل"):
            assert secret.encode() not in content and json.dumps(secret)[1:-1].encode() not in content


def test_the_export_has_what_the_page_shows(rig):
    teacher = rig.teacher()
    pupil = Pupil().answered("ب", Miss("ت"), was_shown=True).answered("ب", Miss(), was_shown=True)
    rig.kiosk.change_records(lambda _: Records(pupils={"cat": pupil, "lion": Pupil().marked("=1", "passed")}))

    def rows(query=""):
        content = teacher.get(f"{API}/pupils.csv?language=en{query}").data
        return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))[1:]

    assert rows()[1] == ["cat", "ب", "Kiosk not sure", "2", "0", "1", "1", "ت (1)"]
    assert rows()[-1][:3] == ["lion", "'=1", locale("en")["results"]["retired"]]
    deleted = teacher.get(f"{API}/pupils/lion").json["signs"][-1]
    assert (deleted["sign"], deleted["retired"]) == ("=1", True)
    assert rows("&pupil=cat") == rows()[:40]
    shown = teacher.get(f"{API}/pupils/cat").json["signs"][1]
    assert (shown["status"], shown["unsure"], shown["taken_for"]) == ("unsure", 1, [["ت", 1]])


def test_a_restore_replaces_a_kiosks_own_pupils_only_on_request(rig):
    teacher, store = rig.teacher(), rig.kiosk.store

    def restore(content, query=""):
        return teacher.post(f"{API}/backup{query}", data=content).json["progress"], len(store.records.pupils)

    teacher.post(f"{API}/pupils", json={"count": 3})
    backup = teacher.get(f"{API}/backup").data
    teacher.post(f"{API}/erase")
    assert restore(backup) == ("replaced", 3)
    teacher.post(f"{API}/pupils", json={"count": 1})
    assert restore(backup) == ("kept", 4)
    assert restore((FIRST_RELEASE / "backup.json").read_bytes(), "?progress=replace") == ("kept", 4)
    assert restore(backup, "?progress=replace") == ("replaced", 3)


def test_this_weeks_lesson_follows_its_list_to_a_new_name_and_outlasts_its_deletion(rig):
    teacher = rig.teacher()
    teacher.put(f"{API}/lists?name=old", data="يد")
    teacher.put(f"{API}/this-week", json={"signs": ["ي", "د"], "word_list": "old"})
    teacher.put(f"{API}/lists?name=new&edits=old", data="يد")
    before = teacher.get(f"{API}/lessons").json["lessons"][0]
    teacher.delete(f"{API}/lists", json={"name": "new"})
    teacher.put(f"{API}/lists?name=new", data="باب")
    assert before["word_list"] == "new"
    assert teacher.get(f"{API}/lessons").json["lessons"][0] == before | {"word_list": ""}


BAD_REQUESTS = [
    ("POST", "this-week", {"lesson": "letters-99"}, 404),
    ("PUT", "this-week", {"signs": []}, 400),
    ("PUT", "this-week", {"signs": list("ابتثجحخدذرز")}, 400),
    ("PUT", "this-week", {"signs": [["ب"], None]}, 404),
    ("PUT", "this-week", {"signs": ["ب"], "word_list": "none"}, 404),
    ("POST", "exempt", {"sign": "x", "exempt": True}, 404),
    ("POST", "pupils", {"count": 0}, 400),
    ("POST", "pupils", {"count": True}, 400),
    ("POST", "pupils", {"count": 10**30}, 400),
    ("POST", "pupils/cat/mark", {"sign": "ب", "mark": ["passed"]}, 400),
    ("POST", "pupils/cat/mark", {"sign": "ب"}, 400),
    ("POST", "pupils/lion/mark", {"sign": "ب", "mark": None}, 404),
    ("DELETE", "pupils/lion", None, 404),
    ("GET", "pupils.csv?pupil=lion", None, 404),
    ("POST", "backup?progress=both", None, 400),
]


def test_bad_requests_and_those_of_a_pupil_change_nothing(rig):
    teacher, store = rig.teacher(), rig.kiosk.store
    teacher.post(f"{API}/pupils", json={"count": 1})
    before = store.setup, store.records
    for method, path, body, status in BAD_REQUESTS:
        assert teacher.open(f"{API}/{path}", method=method, json=body).status_code == status, (path, body)
        assert rig.visitor().open(f"{API}/{path}", method=method, json=body).status_code == 401
    assert (store.setup, store.records) == before


def test_a_sitting_ends_when_a_backups_pupils_take_the_place_of_the_class(rig):
    teacher = rig.teacher()
    teacher.post(f"{API}/pupils", json={"count": 1})
    backup = teacher.get(f"{API}/backup").data
    begin(rig, "cat")
    teacher.post(f"{API}/backup?progress=keep", data=backup)
    assert rig.state["screen"] == "sitting"
    teacher.post(f"{API}/backup?progress=replace", data=backup)
    rig.show("ا")
    assert (rig.state["screen"], rig.kiosk.store.records.pupils) == ("start", {"cat": Pupil()})
