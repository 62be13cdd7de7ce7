"""A bad value costs only that value, in a database and in a backup, and everyone is told."""

import json
import shutil
import sqlite3
from contextlib import closing
from functools import reduce
from operator import getitem

import pytest

from harf.classroom.results import Tally
from harf.classroom.setup import Setup
from harf.storage.backups import from_backup, to_backup
from harf.storage.store import DATABASE_NAME, Store
from tests.kiosk.rig import Rig
from tests.support import FIRST_RELEASE

LESSON, SIGN = "الدرس الأول", "ثمانية"
GONE = object()


def backup_with(path=(), value=None):
    backup = json.loads((FIRST_RELEASE / "backup.json").read_bytes())
    if path and value is GONE:
        del reduce(getitem, path[:-1], backup)[path[-1]]
    elif path:
        reduce(getitem, path[:-1], backup)[path[-1]] = value
    return backup


def as_first_release(setup):
    backup = json.loads(to_backup(setup))
    return {part: backup[part] for part in backup_with()} | {"harf_backup": 1}


def database_with(folder, statement, *values):
    folder.mkdir(exist_ok=True)
    shutil.copy(FIRST_RELEASE / DATABASE_NAME, folder)
    with closing(sqlite3.connect(folder / DATABASE_NAME)) as database, database:
        database.execute(statement, values)


def with_part(folder, part, text):
    database_with(folder, "UPDATE setup SET json = ? WHERE part = ?", text, part)


def kept_originals(folder):
    with closing(sqlite3.connect(folder / DATABASE_NAME)) as database:
        return {part: text.decode() for part, text in database.execute("SELECT * FROM original")}


# Where the bad value is, the value, where the set-up then differs and how, and the notice.
CASES = [
    (("settings", "theme"), "dark", (), None, ("unknown_setting", "theme")),
    (("settings", "hand"), "both", ("settings", "hand"), "right", ("setting", "hand")),
    (("settings", "pins", 1), 5, ("settings", "pins"), [17, 27, 22, 23], ("setting", "pins")),
    (("lists", -2, "words", 1), 7, ("lists", -2, "words", 1), GONE, ("part_of_list", LESSON)),
    (("lists", -2, "words", 1), "\ud800", ("lists", -2, "words", 1), GONE, ("part_of_list", LESSON)),
    (("lists", -2, "colour"), "red", (), None, ("part_of_list", LESSON)),
    (("lists", 0, "name"), None, ("lists", 0, "name"), "#1", ("part_of_list", "#1")),
    (("lists", -2, "words"), "شمس", ("lists", -2), GONE, ("list", LESSON)),
    (("lists", 0), 3, ("lists", 0), GONE, ("list", "#1")),
    (("active_list",), "\0", ("active_list",), "", ("active_list", "")),
    (
        ("taught", 0, "samples", 3, 8, 0),
        float("nan"),
        ("taught", 0, "samples", 3),
        GONE,
        ("part_of_sign", SIGN),
    ),
    (
        ("taught", 0, "samples", 3),
        [[0, 0, 0]] * 21,
        ("taught", 0, "samples", 3),
        GONE,
        ("part_of_sign", SIGN),
    ),
    (("taught", 0, "drawn"), "yes", ("taught", 0, "drawn"), False, ("part_of_sign", SIGN)),
    (("taught", 0, "samples"), [], ("taught", 0), GONE, ("sign", SIGN)),
    (("hidden",), ["ي", None], (), None, ("hidden", "")),
]


@pytest.mark.parametrize(
    ("path", "value", "changed", "to", "notice"), CASES, ids=lambda case: repr(case)[:30]
)
def test_a_bad_value_costs_only_itself(tmp_path, path, value, changed, to, notice):
    bad, expected, part = backup_with(path, value), backup_with(changed, to), path[0]
    restored, _, notices = from_backup(json.dumps(bad).encode())
    assert (as_first_release(restored), notices) == (expected, [notice])

    with_part(tmp_path, part, json.dumps(bad[part]))
    for _ in range(2):
        store = Store(tmp_path, Setup())
        assert (as_first_release(store.setup), store.notices) == (expected, (notice,))
    assert kept_originals(tmp_path)[part] == json.dumps(bad[part])
    assert store.records.tallies == {"ا": Tally(1, 1), "ب": Tally(1, 0)}


@pytest.mark.parametrize("text", ["[{", "null", b"\xff"])
def test_a_part_that_is_no_json_list_costs_only_that_part(tmp_path, text):
    with_part(tmp_path, "taught", text)
    store = Store(tmp_path, Setup())
    assert (as_first_release(store.setup), store.notices) == (
        backup_with(("taught",), []),
        (("taught", ""),),
    )


def test_a_bad_count_costs_only_that_signs_results(tmp_path):
    database_with(tmp_path, "UPDATE tally SET tries = 'many' WHERE sign = 'ا'")
    store = Store(tmp_path, Setup())
    assert (store.records.tallies, store.notices) == ({"ب": Tally(1, 0)}, (("tally", "ا"),))
    assert as_first_release(store.setup) == backup_with()


def test_everyone_is_told_across_restarts_until_the_teacher_has_read_it(tmp_path):
    with_part(tmp_path / "data", "settings", '{"theme": "dark"}')
    Store(tmp_path / "data", Setup())
    with Rig(tmp_path) as rig:
        teacher, health = rig.teacher(), rig.visitor().get("/healthz")
        assert (health.status_code, rig.state["warnings"]) == (200, ["storage"])
        assert "no setting named theme" in health.json["storage"]
        (told,) = teacher.get("/api/teacher/overview").json["notices"]
        assert "theme" in told["ar"] and told["en"] == health.json["storage"]
        teacher.delete("/api/teacher/notices")
        assert teacher.get("/healthz").json["storage"] == "ok"
    store = Store(tmp_path / "data", Setup())
    assert (store.notices, list(kept_originals(tmp_path / "data"))) == ((), ["settings"])
    store.erase()
    assert kept_originals(tmp_path / "data") == {}


def test_restoring_a_backup_tells_what_was_left_out(rig):
    teacher = rig.teacher()
    answer = teacher.post("/api/teacher/backup", json=backup_with(("settings", "hand"), "both")).json
    assert "“Drawn hand” had a wrong value" in answer["notices"][0]["en"]
    assert teacher.get("/healthz").json["storage"] == answer["notices"][0]["en"]
    assert teacher.get("/api/teacher/overview").json["list_in_use"] == LESSON
