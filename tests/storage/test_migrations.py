"""What each release stored opens whole. `overview.json` is what that release itself showed of it."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from harf.classroom.setup import Setup, WordList
from harf.core.refusal import Refusal
from harf.storage.backups import from_backup, to_backup
from harf.storage.migrations import BACKUP_MIGRATIONS, DATABASE_MIGRATIONS, Migration, last_migration
from harf.storage.store import DATABASE_NAME, Store
from tests.kiosk.rig import Rig
from tests.kiosk.signs import EIGHT
from tests.support import RELEASED

NEXT = max(DATABASE_MIGRATIONS) + 1


@pytest.fixture(params=[path.parent for path in sorted(RELEASED.glob("*/backup.json"))], ids=lambda p: p.name)
def release(request):
    return request.param


@pytest.fixture
def folder(release, tmp_path):
    (tmp_path / "data").mkdir()
    for name in (DATABASE_NAME, "access.json"):
        shutil.copy(release / name, tmp_path / "data")
    return tmp_path / "data"


def stored(release, name):
    return json.loads((release / name).read_bytes())


def with_only_fields_of(then, now):
    """A later release may add fields, at any depth."""
    if isinstance(then, dict):
        return {name: with_only_fields_of(then[name], now[name]) for name in then}
    if isinstance(then, list):
        return [with_only_fields_of(*pair) for pair in zip(then, now, strict=True)]
    return now


def versions(folder):
    with closing(sqlite3.connect(folder / DATABASE_NAME)) as database:
        return last_migration(database), database.execute("PRAGMA user_version").fetchone()[0]


def test_the_teacher_signs_in_and_finds_everything_before_and_after_a_migration(release, folder):
    then = stored(release, "overview.json")
    del then["drawings"]  # a cache key
    for _ in range(2):
        with Rig(folder.parent, password=False) as rig:
            teacher = rig.teacher("192.0.2.7")
            now = teacher.get("/api/teacher/overview").json
            del now["lists"][len(then["lists"]) :]  # new starter lists follow hers
            assert with_only_fields_of(then, now) == then
            assert (now["notices"], teacher.get("/healthz").json["storage"]) == ([], "ok")
            rig.kiosk.store.save()
        assert versions(folder)[0] == NEXT - 1


def test_the_database_and_the_backup_hold_the_same_set_up(release, folder):
    restored, _, notices = from_backup((release / "backup.json").read_bytes())
    assert notices == []
    assert to_backup(restored) == to_backup(Store(folder, Setup()).setup)
    assert json.loads(to_backup(restored))["taught"] == stored(release, "backup.json")["taught"]


def test_a_sign_that_was_taught_then_is_read_now(release, rig):
    rig.teacher().post("/api/teacher/backup", data=(release / "backup.json").read_bytes())
    rig.show(EIGHT, 2)
    assert rig.state["text"] == "ثمانية"


def test_a_step_that_only_adds_leaves_the_file_open_to_the_release_before(folder, monkeypatch):
    with monkeypatch.context() as later:
        adding = Migration(
            lambda database: database.execute("CREATE TABLE later (icon)"), shuts_out_older=False
        )
        later.setitem(DATABASE_MIGRATIONS, NEXT, adding)
        Store(folder, Setup()).change(lambda setup: setup.with_list(WordList("later", ("يد",))))
    rolled_back = Store(folder, Setup())
    rolled_back.save()
    assert (rolled_back.setup.list_in_use.name, rolled_back.fault, versions(folder)) == (
        "later",
        None,
        (NEXT, 1),
    )


def test_a_step_that_changes_a_form_runs_once_and_shuts_older_releases_out(folder, monkeypatch):
    tries = Store(folder, Setup()).records.tallies["ب"].tries
    with monkeypatch.context() as later:
        doubling = Migration(lambda database: database.execute("UPDATE tally SET tries = 2 * tries"), True)
        later.setitem(DATABASE_MIGRATIONS, NEXT, doubling)
        for _ in range(2):
            Store(folder, Setup()).save()
            assert Store(folder, Setup()).records.tallies["ب"].tries == 2 * tries > 0
    assert "newer Harf" in str(Store(folder, Setup()).fault)


def test_a_migration_that_the_disk_cuts_off_changes_nothing_and_the_data_is_still_shown(folder, monkeypatch):
    def fail_on_the_disk(database):
        database.execute("CREATE TABLE later (icon)")
        if database.execute("PRAGMA database_list").fetchone()[2]:
            raise sqlite3.OperationalError("database or disk is full")

    before = (folder / DATABASE_NAME).read_bytes()
    monkeypatch.setitem(DATABASE_MIGRATIONS, NEXT, Migration(fail_on_the_disk, shuts_out_older=True))
    store = Store(folder, Setup())
    with pytest.raises(Refusal, match="disk is full"):
        store.change(lambda setup: setup)
    assert (store.setup.active_list, (folder / DATABASE_NAME).read_bytes()) == ("الدرس الأول", before)


def test_a_backup_goes_through_each_later_step_once(release, monkeypatch):
    def hide_one_more(backup):
        return backup | {"hidden": [*backup["hidden"], "ب"]}

    monkeypatch.setitem(BACKUP_MIGRATIONS, max(BACKUP_MIGRATIONS) + 1, hide_one_more)
    migrated, *_ = from_backup((release / "backup.json").read_bytes())
    assert migrated.hidden == from_backup(to_backup(migrated))[0].hidden == ("ي", "ب")
