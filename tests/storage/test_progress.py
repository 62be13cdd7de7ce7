"""Pupils' progress in the database and in backups."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from benchmarks.term.simulation import practised
from harf.classroom.lessons.course import Course
from harf.classroom.lessons.pupil import Pupil
from harf.classroom.lessons.register import Records
from harf.classroom.results import Miss, Tally
from harf.classroom.setup import Plan, Setup
from harf.core.refusal import Refusal
from harf.storage import store as store_module
from harf.storage.backups import from_backup, to_backup
from harf.storage.store import DATABASE_NAME, Store
from tests.kiosk.rig import bundle
from tests.support import FIRST_RELEASE, unpack_first_release

RECORDS = practised(Course(bundle(), Setup()), pupils=3, days=45).with_changed(
    "cat",
    lambda pupil: (
        pupil.at("letters-1").past_sign("ا").answered("ب", Miss(), was_shown=True).marked("ج", "exempt")
    ),
)
SETUP = Setup(plan=Plan(signs=("ش", "س"), word_list="mine", exempt=("ح",), new_pupils=False))


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path, Setup())
    store.change(lambda _: SETUP, records=lambda _: RECORDS)
    return store


def execute(folder, statement, *values):
    with closing(sqlite3.connect(folder / DATABASE_NAME)) as database, database:
        return database.execute(statement, values).fetchall()


def test_neither_a_restart_nor_a_backup_loses_anything(store, tmp_path):
    again = Store(tmp_path, Setup())
    restored = from_backup(to_backup(again.setup, again.records))
    assert (restored.records, restored.setup.plan, restored.notices) == (RECORDS, SETUP.plan, [])
    store.change(records=lambda records: records.without("lion"))
    assert Store(tmp_path, Setup()).records == RECORDS.without("lion")


def test_the_first_releases_counts_go_on_as_the_classs(tmp_path):
    shutil.copy(FIRST_RELEASE / DATABASE_NAME, tmp_path)
    Store(tmp_path, Setup()).change(records=lambda records: records.counted("ا", Miss()))
    assert Store(tmp_path, Setup()).records == Records(tallies={"ا": Tally(2, 2, 1), "ب": Tally(1, 0)})


def test_the_first_release_can_use_the_database_and_leaves_the_pupils_in_it(store, tmp_path):
    (old := tmp_path / "old").mkdir()
    unpack_first_release(old)
    script = """import pathlib, sys
from edge.classroom.setup import Setup
from edge.classroom.store import Store
store = Store(pathlib.Path(sys.argv[1]), Setup())
assert store.tallies["ب"].tries and not store.fault
store.erase(only_tallies=True)
store.count("ح", missed=False)"""
    subprocess.run([sys.executable, "-c", script, tmp_path], cwd=old, check=True)
    again = Store(tmp_path, Setup())
    assert (again.records, again.notices) == (Records(tallies={"ح": Tally(1)}, pupils=RECORDS.pupils), ())


@pytest.mark.parametrize(
    ("stored", "kept"),
    [
        ('{"sittings": 4, "history": [[1, -1, 0]]}', Pupil(sittings=4)),
        ('{"sittings": 4, "stars": {"a": 9, "b": 2}}', Pupil(sittings=4, stars={"b": 2})),
        ('{"cards": {"ب": {"box": 99, "mark": "passed"}, "": {}}}', Pupil().marked("ب", "passed")),
        ('{"cards": {"ب": {"tally": [1, 5, 0, []], "mark": "passed"}}}', Pupil().marked("ب", "passed")),
        ("[{", Pupil()),
    ],
)
def test_a_bad_value_costs_only_itself(store, tmp_path, stored, kept):
    execute(tmp_path, "UPDATE pupil SET json = ? WHERE picture = 'lion'", stored)
    for _ in range(2):
        again = Store(tmp_path, Setup())
        assert again.records == RECORDS.with_changed("lion", lambda _: kept)
        assert ["أسد" in notice.wording["ar"] for notice in again.notices] == [True]
    assert execute(tmp_path, "SELECT * FROM original") == [("pupil lion", stored.encode())]


def test_a_backup_that_has_lost_its_progress_is_refused():
    backup = json.loads(to_backup(SETUP, RECORDS))
    del backup["progress"]["pupils"]
    with pytest.raises(Refusal, match="damaged"):
        from_backup(json.dumps(backup).encode())


def test_an_answer_that_comes_while_the_teachers_change_is_written_is_kept(store, monkeypatch):
    def write_slowly(*arguments, **options):
        store.register.change(lambda records: records.with_changed("lion", Pupil.past_word))
        write(*arguments, **options)

    write = store_module.write_records
    monkeypatch.setattr(store_module, "write_records", write_slowly)
    store.change(records=lambda records: records.without("cat"))
    assert store.records == RECORDS.without("cat").with_changed("lion", Pupil.past_word)


def test_a_change_that_the_disk_refuses_is_not_made(store, tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE_NAME)) as other, pytest.raises(Refusal):
        other.execute("BEGIN EXCLUSIVE")
        store.change(records=lambda records: records.without("cat"))
    assert store.records == RECORDS
