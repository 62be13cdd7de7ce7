"""The teacher's HTTP interface."""

import csv
import io
import json
import shlex
from dataclasses import replace

import pytest

from harf.classroom.wordlists import MAX_LIST_BYTES
from harf.commands.cli import main
from harf.models.bundle import write_bundle
from harf.web.teacher import MAX_BACKUP_BYTES
from tests.kiosk.rig import Rig, bundle, password_hash
from tests.kiosk.signs import EIGHT
from tests.support import until

API = "/api/teacher"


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


def renamed_bundle(folder, name):
    good = bundle()
    manifest = replace(good.manifest, vocabulary=replace(good.vocabulary, name=name))
    networks = {file: good.read(file) for file in good.checksums if file.endswith(".tflite")}
    write_bundle(folder / "new.harf", manifest, networks, good.poses)
    return (folder / "new.harf").read_bytes()


def bundle_name(teacher):
    return teacher.get(f"{API}/device").json["bundle"]["name"]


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
    assert overview["lists"][-1] == {"name": "درس", "words": ["باب", "أسد", "ماء"]}
    assert overview["list_in_use"] == "درس"


def test_a_list_with_no_usable_word_does_not_replace_the_saved_one(rig):
    teacher = rig.teacher()
    teacher.post(f"{API}/lists?name=x", data="باب")
    assert teacher.post(f"{API}/lists?name=x", data="door").json["saved"] == 0
    assert rig.kiosk.store.setup.list_in_use.words == ("باب",)


@pytest.mark.parametrize(
    ("path", "limit"), [("lists?name=x", MAX_LIST_BYTES), ("backup", MAX_BACKUP_BYTES), ("bundle", 64 << 20)]
)
def test_an_upload_past_its_limit_is_refused_unread(rig, path, limit):
    response = rig.teacher().post(f"{API}/{path}", environ_overrides={"CONTENT_LENGTH": str(limit + 1)})
    assert response.status_code == 413
    assert "larger than the limit" in response.json["error"]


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
    assert rows[-1][0] == "'=ثمانية"
    teacher.delete(f"{API}/taught/{result['id']}")
    assert read(rig, EIGHT) != "=ثمانية"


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
    assert set(json.loads(backup)) == {"harf_backup", "settings", "lists", "active_list", "taught", "hidden"}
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
    rig.kiosk.store.count("ب", missed=True)
    rig.kiosk.store.count("ب", missed=False)
    content = rig.teacher().get(f"{API}/results.csv?language=en").data
    assert content.startswith(b"\xef\xbb\xbf")
    assert '"ب","ba",2,1,50\r\n' in content.decode()


def test_a_bundle_is_installed_outlasts_a_restart_and_has_a_way_back(tmp_path):
    with Rig(tmp_path) as rig:
        teacher = rig.teacher()
        for name in ("first", "second"):
            assert teacher.post(f"{API}/bundle", data=renamed_bundle(tmp_path, name)).status_code == 200
        refused = teacher.post(f"{API}/bundle", data=renamed_bundle(tmp_path, "cut")[:-999])
        assert refused.json["error"].startswith("This file is damaged")
    with Rig(tmp_path) as rig:
        teacher = rig.teacher()
        assert (bundle_name(teacher), read(rig, "ب")) == ("second", "ب")
        for name in ("first", "arabic"):
            teacher.delete(f"{API}/bundle")
            assert bundle_name(teacher) == name
    assert list((tmp_path / "data" / "models").iterdir()) == []


def test_an_installed_bundle_that_has_rotted_gives_way_to_the_shipped_one(tmp_path):
    (tmp_path / "data" / "models").mkdir(parents=True)
    (tmp_path / "data" / "models" / "installed.harf").write_bytes(b"rot")
    with Rig(tmp_path) as rig:
        assert "damaged" in rig.teacher().get(f"{API}/device").json["bundle"]["fault"]
        assert read(rig, "ب") == "ب"


def test_erasing_leaves_no_trace_in_the_database_and_keeps_the_password(rig):
    teacher = rig.teacher()
    teacher.post(f"{API}/lists?name=SecretName", data="باب")
    rig.kiosk.store.count("ب", missed=True)
    assert teacher.post(f"{API}/erase").status_code == 200
    assert b"SecretName" not in (rig.folder / "data" / "harf.sqlite3").read_bytes()
    assert rig.kiosk.store.tallies == {}
    assert rig.teacher().get(f"{API}/overview").json["list_in_use"] == "كلمات أولى"


def test_shutdown_only_leaves_a_request_for_systemd(rig):
    assert not (rig.folder / "shutdown-request").exists()
    assert rig.teacher().post(f"{API}/shutdown").status_code == 200
    assert (rig.folder / "shutdown-request").exists()
