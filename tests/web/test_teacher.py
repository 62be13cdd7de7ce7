"""The teacher's HTTP interface."""

import csv
import io
import json
import re
import shlex

import pytest

from harf.classroom.list_reading.files import MAX_FILE_BYTES
from harf.classroom.results import Miss
from harf.commands.cli import main
from harf.storage.database import cannot_save
from harf.web.teacher import MAX_BACKUP_BYTES
from tests.classroom.lists import saved, workbook
from tests.kiosk.rig import Rig, password_hash
from tests.kiosk.signs import EIGHT
from tests.support import until
from tests.web.bundles import bundle_name, renamed_bundle

API = "/api/teacher"
LATIN = re.compile("[A-Za-z]")


def teach(rig, teacher, label, pose, *, drawn=False):
    assert teacher.post(f"{API}/teaching", json={"label": label, "drawn": drawn}).status_code == 200
    rig.show(pose, 10)
    until(lambda: rig.kiosk.classroom.teaching()["phase"] != "recording")
    return teacher.get(f"{API}/teaching").json


def read(rig, pose):
    rig.rest(1)
    rig.kiosk.classroom.reset()
    rig.show(pose)
    return rig.state["text"]


def test_a_kiosk_with_no_password_gives_the_command_that_sets_its_own(tmp_path):
    with Rig(tmp_path / "my class", password=False) as rig:
        words = shlex.split(rig.visitor().get(f"{API}/session").json["password_command"])
        assert main([*words[words.index("password") :], "--hash", password_hash()]) == 0
        assert rig.teacher().get(f"{API}/overview").status_code == 200


def test_a_list_is_saved_with_each_refusal_and_fold_explained(rig):
    teacher = rig.teacher()
    report = teacher.post(f"{API}/lists?name=درس", data="بَاب، أسد;ماء\ncat 3".encode("utf-8-sig")).json
    assert [(entry["word"], entry["reason"]) for entry in report["refused"]] == [
        ("cat", "latin"),
        ("3", "digit"),
    ]
    assert report["folded"] == [{"word": "أسد", "letters": {"أ": "ا"}}, {"word": "ماء", "letters": {"ء": ""}}]
    overview = teacher.get(f"{API}/overview").json
    assert overview["lists"][-1] == {"name": "درس", "words": ["باب", "أسد", "ماء"], "unspellable": []}
    assert overview["list_in_use"] == "درس"


def test_a_preview_saves_nothing_and_a_column_of_names_is_neither_shown_nor_saved(rig):
    teacher, before = rig.teacher(), rig.kiosk.store.setup
    book = saved(workbook(list=[["اسم الطالب", "الكلمة", "المعنى"], ["شهاب", "قط", "هر"]]))
    preview = teacher.post(f"{API}/list-preview", data=book)
    assert [(each["kind"], each["chosen"]) for each in preview.json["columns"]] == [
        ("names", False),
        ("words", True),
        ("notes", False),
    ]
    assert (preview.json["words"], "شهاب" in preview.text, rig.kiosk.store.setup) == (["قط"], False, before)
    for query in ("columns=0", "columns=9", "columns=x", "phrases=x"):
        assert teacher.post(f"{API}/lists?name=x&{query}", data=book).status_code == 400
    assert teacher.post(f"{API}/lists?name=x&columns=2", data=book).json["words"] == ["هر"]


def test_a_file_of_too_many_words_still_offers_its_columns(rig):
    letters = "بتثجحخسشصضط"
    rows = "\n".join(f"{a}{b}{c},{c}{b}{a}ة" for a in letters for b in letters for c in letters[:5])
    whole, half = (
        rig.teacher().post(f"{API}/list-preview{query}", data=rows).json for query in ("", "?columns=1")
    )
    assert "at most 1000" in whole["problem"]["en"] and len(whole["columns"]) == 2
    assert (half["problem"], len(half["words"])) == (None, 605)


def test_reviewed_words_are_saved_as_they_are_and_an_edit_leaves_the_pupils_list_alone(rig):
    teacher, words = rig.teacher(), ("الكلمة", "الدرس الأول", "محمد")
    for name in ("edited", "practised"):
        teacher.put(f"{API}/lists?name={name}", data="باب")
    assert teacher.put(f"{API}/lists?name=renamed&edits=edited", data="\n".join(words)).json["saved"] == 3
    setup = rig.kiosk.store.setup
    assert (setup.lists[-2].name, setup.lists[-2].words) == ("renamed", words)
    assert setup.list_in_use.name == "practised"


def test_a_list_with_no_usable_word_does_not_replace_the_saved_one(rig):
    teacher = rig.teacher()
    teacher.post(f"{API}/lists?name=x", data="باب")
    assert teacher.post(f"{API}/lists?name=x", data="door").json["saved"] == 0
    assert rig.kiosk.store.setup.list_in_use.words == ("باب",)


@pytest.mark.parametrize(
    ("path", "limit"), [("lists?name=x", MAX_FILE_BYTES), ("backup", MAX_BACKUP_BYTES), ("bundle", 64 << 20)]
)
def test_an_upload_past_its_limit_is_refused_unread(rig, path, limit):
    response = rig.teacher().post(f"{API}/{path}", environ_overrides={"CONTENT_LENGTH": str(limit + 1)})
    assert response.status_code == 413
    assert "larger than the limit" in response.json["error"]
    assert not LATIN.search(response.json["wording"]["ar"])


def test_malformed_bodies_are_refused_without_a_fault(rig):
    teacher = rig.teacher()
    paths = [
        f"{API}/{name}" for name in ("settings", "teaching", "hidden", "network", "list-in-use", "password")
    ]
    bodies = [
        b"",
        b"[]",
        b"\xff",
        b"[" * 5000,
        b'{"label": "\\ud800", "drawn": true, "\\ud800": 1, "action": 7}',
    ]
    assert {
        teacher.post(path, data=body).status_code for path in [*paths, "/api/action"] for body in bodies
    } == {400}


def test_a_new_sign_is_taught_read_drawn_and_undone(rig):
    teacher = rig.teacher()
    result = teach(rig, teacher, "=ثمانية", EIGHT)
    assert (result["phase"], result["near"]) == ("saved", None)
    assert read(rig, EIGHT) == "=ثمانية"
    assert read(rig, "ب") == "ب"
    assert teacher.get("/api/drawing", query_string={"sign": "=ثمانية"}).content_type == "image/jpeg"
    rows = list(csv.reader(io.StringIO(teacher.get(f"{API}/results.csv").data.decode("utf-8-sig"))))
    assert "'=ثمانية" in [row[0] for row in rows]
    teacher.delete(f"{API}/taught/{result['id']}")
    assert read(rig, EIGHT) != "=ثمانية"


def test_a_deleted_signs_words_are_named_and_its_results_stay_in_both_page_and_file(rig):
    teacher = rig.teacher()
    first, second = (teach(rig, teacher, "پ", pose)["id"] for pose in (EIGHT, "ل"))
    teacher.post(f"{API}/lists?name=x", data="پنير باب")
    rig.count("پ", Miss())
    recordings = teacher.get(f"{API}/overview").json["taught"]
    assert [(each["number"], each["shown"]) for each in recordings] == [(1, True), (2, False)]
    assert len({teacher.get(f"{API}/taught/{identity}/drawing").data for identity in (first, second)}) == 2
    for identity, needed_by in ((first, []), (second, ["پنير"])):
        assert teacher.get(f"{API}/taught/{identity}").json == {"needed_by": needed_by}
        teacher.delete(f"{API}/taught/{identity}")
    assert teacher.get(f"{API}/overview").json["lists"][-1] == {
        "name": "x",
        "words": ["پنير", "باب"],
        "unspellable": ["پنير"],
    }
    shown = teacher.get(f"{API}/results").json["signs"]
    _, *rows = csv.reader(io.StringIO(teacher.get(f"{API}/results.csv").data.decode("utf-8-sig")))
    assert [(row[0], int(row[2])) for row in rows] == [(each["sign"], each["tries"]) for each in shown]
    assert shown[-1].items() >= {"sign": "پ", "tries": 1, "misses": 1, "retired": True}.items()


def test_nothing_is_taught_from_the_demo_or_with_no_camera(rig):
    def refusal():
        return rig.teacher().post(f"{API}/teaching", json={"label": "x", "drawn": False}).json["error"]

    rig.capture.is_demo = True
    assert "No camera" in refusal()
    rig.capture.is_demo = False
    rig.camera.unplug()
    until(lambda: rig.capture.fault)
    assert "No camera" in refusal()


def test_a_disks_own_complaint_is_only_in_the_english_sentence():
    for cause in (OSError("No space left"), PermissionError("Permission denied")):
        wording = cannot_save(cause).wording
        assert f"({cause})" in wording["en"] and not LATIN.search(wording["ar"])


def test_a_sign_that_is_already_a_letter_gets_a_warning(rig):
    assert teach(rig, rig.teacher(), "واحد", "ب")["near"] == "ب"


def test_the_schools_form_of_a_letter_is_read_beside_the_usual_one_and_may_be_drawn(rig):
    teacher = rig.teacher()
    before = teacher.get("/api/drawing?sign=ل").data
    assert teach(rig, teacher, "لُ", EIGHT, drawn=True)["label"] == "ل"
    assert (read(rig, EIGHT), read(rig, "ل")) == ("ل", "ل")
    assert teacher.get("/api/drawing?sign=ل").data != before


def test_teaching_with_no_hand_saves_nothing(rig):
    teacher = rig.teacher()
    teacher.post(f"{API}/teaching", json={"label": "x", "drawn": False})
    rig.rest(26)
    assert "No hand" in teacher.get(f"{API}/teaching").json["error"]["en"]
    assert rig.kiosk.store.setup.taught == ()


def test_a_hidden_sign_is_still_read_but_never_drawn(rig):
    teacher = rig.teacher()
    teacher.post(f"{API}/hidden", json={"sign": "ب", "hidden": True})
    assert teacher.get("/api/drawing?sign=ب").status_code == 404
    assert read(rig, "ب") == "ب"
    assert "ب" not in teacher.post("/api/action", json={"action": "chart"}).json["view"]["signs"]


def test_a_backup_carries_the_setup_to_another_kiosk_but_no_secret_or_wiring(rig, tmp_path):
    teacher = rig.teacher()
    teach(rig, teacher, "ثمانية", EIGHT)
    teacher.post(f"{API}/lists?name=x", data="باب")
    teacher.post(f"{API}/settings", json={"hand": "left", "rotation": 180})
    backup = teacher.get(f"{API}/backup").data
    assert password_hash().encode() not in backup
    assert set(json.loads(backup)) == {
        "harf_backup",
        "settings",
        "lists",
        "active_list",
        "taught",
        "hidden",
        "plan",
        "starters",
        "progress",
    }
    with Rig(tmp_path / "second") as second:
        assert second.teacher().post(f"{API}/backup", data=backup).status_code == 200
        setup = second.kiosk.store.setup
        assert (setup.list_in_use.words, setup.settings.hand, setup.settings.rotation) == (
            ("باب",),
            "left",
            0,
        )
        assert read(second, EIGHT) == "ثمانية"


def test_results_open_in_a_spreadsheet(rig):
    rig.count("ب", Miss())
    rig.count("ب")
    content = rig.teacher().get(f"{API}/results.csv?language=en").data
    assert content.startswith(b"\xef\xbb\xbf")
    assert '"ب","ba",2,1,50,1,0,""\r\n' in content.decode()


def test_a_bundle_is_installed_outlasts_a_restart_and_has_a_way_back(tmp_path):
    with Rig(tmp_path) as rig:
        teacher = rig.teacher()
        for name in ("first", "second"):
            assert teacher.post(f"{API}/bundle", data=renamed_bundle(tmp_path, name)).status_code == 200
        refused = teacher.post(f"{API}/bundle", data=renamed_bundle(tmp_path, "cut")[:-999])
        assert refused.json["error"].startswith("This file is damaged")
        assert not LATIN.search(refused.json["wording"]["ar"])
        assert teacher.post(f"{API}/bundle", data=renamed_bundle(tmp_path, "second")).status_code == 200
    with Rig(tmp_path) as rig:
        teacher = rig.teacher()
        assert (bundle_name(teacher), read(rig, "ب")) == ("second", "ب")
        for name in ("first", "arabic"):
            going_back = f"{API}/bundle?revision={teacher.get(f'{API}/device').json['bundle']['revision']}"
            assert [teacher.delete(going_back).status_code for _ in range(2)] == [200, 409]
            assert bundle_name(teacher) == name
    assert list((tmp_path / "data" / "models").iterdir()) == []


def test_an_installed_bundle_that_has_rotted_gives_way_to_the_shipped_one(tmp_path):
    (tmp_path / "data" / "models").mkdir(parents=True)
    (tmp_path / "data" / "models" / "installed.harf").write_bytes(b"rot")
    with Rig(tmp_path) as rig:
        assert "damaged" in rig.teacher().get(f"{API}/device").json["bundle"]["fault"]
        assert read(rig, "ب") == "ب"


def test_erasing_leaves_no_trace_in_the_database_and_keeps_the_password(rig):
    teacher, starter = rig.teacher(), rig.kiosk.store.setup.list_in_use
    teacher.post(f"{API}/lists?name=SecretName", data="باب")
    rig.count("ب", Miss())
    assert teacher.post(f"{API}/erase").status_code == 200
    assert b"SecretName" not in (rig.folder / "data" / "harf.sqlite3").read_bytes()
    assert rig.kiosk.store.records.tallies == {}
    assert rig.teacher().get(f"{API}/overview").json["list_in_use"] == starter.name


def test_shutdown_only_leaves_a_request_for_systemd(rig):
    assert not (rig.folder / "shutdown-request").exists()
    assert rig.teacher().post(f"{API}/shutdown").status_code == 200
    assert (rig.folder / "shutdown-request").exists()
