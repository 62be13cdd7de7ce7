import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from harf.classroom.results import Miss
from harf.classroom.setup import Setup, WordList
from harf.core.refusal import Refusal
from harf.storage.backups import to_backup
from harf.storage.store import DATABASE_NAME, Store
from harf_deploy.on_device.switch import DATA_BEFORE
from tests.support import FIRST_RELEASE, ROOT

WRITER = """
import itertools, pathlib, sys
from harf.classroom.setup import Setup
from harf.classroom.setup import WordList
from harf.storage.store import Store
store = Store(pathlib.Path(sys.argv[1]), Setup())
for number in itertools.count():
    store.change(lambda setup: setup.with_list(WordList("counted", (str(number),) * 900)))
    print(number, flush=True)
"""


def add(store, name):
    store.change(lambda setup: setup.with_list(WordList(name, ("باب",))))


def names(store):
    return [words.name for words in store.setup.lists]


def test_changes_and_tallies_outlast_a_restart(tmp_path):
    store = Store(tmp_path, Setup())
    add(store, "'); DROP TABLE setup; --")
    store.register.change(lambda records: records.counted("ب", Miss("ت")))
    store.save()
    again = Store(tmp_path, Setup())
    assert (names(again), again.records.tallies) == (
        ["'); DROP TABLE setup; --"],
        {"ب": (1, 1, 0, (("ت", 1),))},
    )


def test_kill_9_during_writes_loses_nothing_that_was_confirmed(tmp_path):
    chance = random.Random(0)
    for _ in range(5):
        command = [sys.executable, "-c", WRITER, tmp_path]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as writer:
            first = writer.stdout.readline()
            time.sleep(chance.uniform(0, 0.05))
            writer.kill()
            confirmed = int((first + writer.stdout.read()).split()[-1])
        store = Store(tmp_path, Setup())
        assert store.notices == ()
        assert set(store.setup.list_in_use.words) in ({str(confirmed)}, {str(confirmed + 1)})


@pytest.mark.parametrize("damage", ["header", "pages", "cut"])
def test_a_damaged_database_is_set_aside_whole_and_the_kiosk_starts(tmp_path, damage):
    add(Store(tmp_path, Setup()), "old")
    path = tmp_path / DATABASE_NAME
    good = path.read_bytes()
    damaged = {
        "header": b"x" * 100 + good[100:],
        "pages": good[:4096] + b"\xff" * (len(good) - 4096),
        "cut": good[:5000],
    }[damage]
    for number in (1, 2):
        path.write_bytes(damaged)
        store = Store(tmp_path, Setup())
        assert store.notices == (("database", f"{DATABASE_NAME}.damaged-{number}"),)
        assert (tmp_path / store.notices[0].name).read_bytes() == damaged
    add(store, "new")
    assert names(Store(tmp_path, Setup())) == ["new"]


def test_what_can_be_read_of_a_damaged_database_is_rescued(tmp_path):
    add(Store(tmp_path, Setup()), "rescued")
    path = tmp_path / DATABASE_NAME
    with closing(sqlite3.connect(path)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'tally'").fetchone()
    good = path.read_bytes()
    path.write_bytes(good[: 4096 * (page - 1)] + b"\xff" * 4096 + good[4096 * page :])
    for _ in range(2):
        store = Store(tmp_path, Setup())
        assert (names(store), [notice.kind for notice in store.notices]) == (["rescued"], ["database"])


def test_any_damage_lets_the_kiosk_start_and_save(tmp_path):
    chance, good = random.Random(0), (FIRST_RELEASE / DATABASE_NAME).read_bytes()
    used = [place for place, byte in enumerate(good) if byte and byte not in b"0123456789., -[]"]
    used = [place for place in used if place >= 100]  # in the header, damage can look like a newer version
    told = 0
    for number in range(150):
        damaged, folder = bytearray(good), tmp_path / str(number)
        for place in chance.sample(used, 3):
            damaged[place] = chance.randrange(256)
        folder.mkdir()
        (folder / DATABASE_NAME).write_bytes(damaged)
        store = Store(folder, Setup())
        add(store, "new")
        again = Store(folder, Setup())
        assert (to_backup(again.setup), again.notices) == (to_backup(store.setup), store.notices)
        told += bool(store.notices)
    assert told > 100


def test_erasing_leaves_no_copy_of_a_list_anywhere(tmp_path):
    add(Store(tmp_path / DATA_BEFORE, Setup()), "secret")
    shutil.copy(tmp_path / DATA_BEFORE / DATABASE_NAME, tmp_path)
    shutil.copy(tmp_path / DATABASE_NAME, tmp_path / f"{DATABASE_NAME}.damaged-1")
    Store(tmp_path, Setup()).erase()
    assert [(path.name, b"secret" in path.read_bytes()) for path in tmp_path.iterdir()] == [
        (DATABASE_NAME, False)
    ]


def test_a_newer_database_is_left_untouched(tmp_path):
    add(Store(tmp_path, Setup()), "future")
    with closing(sqlite3.connect(tmp_path / DATABASE_NAME)) as database:
        database.execute("PRAGMA user_version = 99")
    before = (tmp_path / DATABASE_NAME).read_bytes()
    store = Store(tmp_path, Setup())
    store.register.change(lambda records: records.counted("ب", None))
    store.save()
    with pytest.raises(Refusal, match="newer Harf"):
        add(store, "now")
    assert (tmp_path / DATABASE_NAME).read_bytes() == before


def test_a_database_that_was_busy_at_the_start_is_not_overwritten_by_defaults(tmp_path):
    add(Store(tmp_path, Setup()), "kept")
    with closing(sqlite3.connect(tmp_path / DATABASE_NAME)) as other:
        other.execute("BEGIN EXCLUSIVE")
        store = Store(tmp_path, Setup())
    assert (bool(store.fault), store.notices) == (True, ())
    add(store, "later")
    assert names(store) == ["kept", "later"]


def test_a_full_disk_gives_a_message_and_reading_goes_on(tmp_path):
    isolated = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.call([*isolated, "true"]):
        pytest.skip("a small private disk needs unshare and permission")
    script = 'mount -t tmpfs -o size=256k tmpfs "$0" && exec "$@" "$0"'
    command = [*isolated, "sh", "-c", script, tmp_path, sys.executable, "-m", "tests.kiosk.full_disk"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr
    assert result.stdout == "went on reading\n"
