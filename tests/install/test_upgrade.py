"""A board that release 0.1.0's own code flashed and a teacher has used, and its way to this code and back."""

import json
import os
import shlex
from contextlib import contextmanager
from unittest import mock

import pytest

from harf.models.bundle import open_bundle
from tests.install.board import CACHE, NEEDS, WORDS, running_board, until
from tests.install.laptops import RUINS_THE_DATA, RUN, Checkout

release = pytest.importorskip("harf_deploy.release", reason="needs the deploy extra")
pytestmark = NEEDS

TAUGHT = "ء"
TEACHERS_HAND = "/var/cache/harf/hand.mp4"
PUPILS_HAND = "/var/cache/harf/pupil.mp4"
LAST_MIGRATION = """import sqlite3
database = sqlite3.connect("file:/var/lib/harf/harf.sqlite3?mode=ro", uri=True)
print(*database.execute("SELECT max(number) FROM migration").fetchone())
"""
RAW = ("--header", "Content-Type:application/octet-stream")


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    return Checkout.of_the_first_release(tmp_path_factory.mktemp("first-release"))


@pytest.fixture(scope="module")
def board(first_release, tmp_path_factory):
    with running_board(tmp_path_factory.mktemp("upgraded"), flashed_by=first_release) as running:
        fetch_libraries(running)
        running.save_list("animals")
        running.teacher("settings", "--json", json.dumps({"language": "en", "idle_seconds": 600}))
        running.teacher("hidden", "--json", json.dumps({"sign": "ظ", "hidden": True}))
        running.teacher("bundle", "--data-binary", "@/opt/harf/current/lib/edge/models/default.harf", *RAW)
        running.shell(f"harf spell ك --letters-per-second 0.2 --fps 15 --out {TEACHERS_HAND}")
        # A hand that is up and still as the kiosk starts is a picture, so this sign comes second.
        running.shell(f"harf spell 'لب ك' --letters-per-second 0.5 --fps 15 --out {PUPILS_HAND}")
        with filming(running, TEACHERS_HAND):
            running.teacher("teaching", "--json", json.dumps({"label": TAUGHT, "drawn": False}))
            until(lambda: running.teacher("overview")["taught"])
        yield running


def fetch_libraries(board):
    """As FETCH=yes does for real boards, since the laptop will have no internet."""
    versions = board.shell(
        """python3 -c 'import sys, numpy; print("%d.%d" % sys.version_info[:2], numpy.__version__)'"""
    )
    with mock.patch.dict(os.environ, HARF_FLASH_CACHE=CACHE):
        release.libraries_archive(release.Platform("amd64", *versions.split()))


@contextmanager
def filming(board, video):
    folder = "/run/systemd/system/harf.service.d"
    restart = "systemctl daemon-reload; systemctl restart harf"
    board.shell(
        f"mkdir {folder}; echo HARF_SOURCE={video} > {folder}/camera.env; "
        f"printf '[Service]\\nEnvironmentFile={folder}/camera.env\\n' > {folder}/camera.conf; {restart}"
    )
    board.wait_until_healthy()
    yield
    board.shell(f"rm -r {folder}; {restart}")
    board.wait_until_healthy()


def is_migrated(board):
    return int(board.shell(f"python3 -c {shlex.quote(LAST_MIGRATION)}")) > 1


def assert_runs(board, version, lists):
    """Each request to the teacher's routes also proves that the password still opens them."""
    overview, device = board.teacher("overview"), board.teacher("device")
    assert device["version"] == board.shell("harf --version") == version
    assert device["storage"] == "ok" and device["bundle"]["installed"] and overview["network"]
    words = {entry["name"]: entry["words"] for entry in overview["lists"]}
    assert {name: words[name] for name in {"animals", "later"} & set(words)} == dict.fromkeys(lists, WORDS)
    assert (overview["settings"]["language"], overview["settings"]["idle_seconds"]) == ("en", 600)
    assert [entry["sign"] for entry in overview["signs"] if entry["hidden"]] == ["ظ"]
    assert [entry["label"] for entry in overview["taught"]] == [TAUGHT]
    assert board.shell("systemctl list-units --failed --plain --no-legend 'harf*'") == ""


def test_an_update_that_fails_goes_back_to_the_first_release(board, tmp_path):
    result = board.flash(laptop=board.laptop.changed(tmp_path, RUN, RUINS_THE_DATA.format(seconds=0)))
    assert result.returncode != 0 and "the old one is running again" in result.stderr
    assert_runs(board, "0.1.0", ["animals"])


def test_a_power_cut_after_the_migration_goes_back_to_the_first_release(board, tmp_path):
    old, unhurried = board.release(), Checkout.of_this_code(tmp_path)
    switch = tmp_path / "deploy/harf_deploy/on_device/switch.py"
    switch.write_text(switch.read_text().replace("STEADY_SECONDS = 3", "STEADY_SECONDS = 600"))

    def new_release_has_saved():
        if board.release() != old and board.get("/healthz").get("ok"):
            board.save_list("later")
            return is_migrated(board)
        return False

    board.cut_power_during_flash(new_release_has_saved, laptop=unhurried)
    assert_runs(board, "0.1.0", ["animals"])


def test_an_update_and_its_rollback_keep_all_that_was_stored(board, first_release):
    """Last, because it leaves the board with other data."""
    word, version = open_bundle().vocabulary.demo_word, release.version()
    result = board.flash()
    assert result.returncode == 0, result.stderr
    assert_runs(board, version, ["animals"])
    board.wait_until_it_reads(word)
    with filming(board, PUPILS_HAND):
        board.wait_until_it_reads(TAUGHT)
    board.save_list("later")
    assert is_migrated(board)

    result = board.flash("ROLLBACK=yes")
    assert result.stdout.startswith("127.0.0.1: rolled back to release 0.1.0-"), result.stderr
    assert_runs(board, "0.1.0", ["animals"])
    board.wait_until_it_reads(word)

    assert board.flash("ROLLBACK=yes").returncode == 0
    assert_runs(board, version, ["animals", "later"])

    # The other way back keeps the present data, for as long as no migration shuts the first release out.
    assert board.flash(laptop=first_release).returncode == 0
    assert_runs(board, "0.1.0", ["animals", "later"])
