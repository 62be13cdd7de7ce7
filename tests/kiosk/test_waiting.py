"""Frames are read while the disk, the speaker or a new model keeps another thread waiting."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from harf.hardware.speech import Speaker
from harf.kiosk import models
from harf.models.bundle import DEFAULT_BUNDLE
from harf.storage.store import Store
from tests.kiosk.signs import EIGHT
from tests.support import until


@pytest.fixture
def stalled(monkeypatch):
    """Inside this, a function hangs. It must have been reached by the end."""

    @contextmanager
    def stall(owner, name):
        work, reached, released = getattr(owner, name), threading.Event(), threading.Event()

        def slow(*arguments, **options):
            reached.set()
            released.wait()
            return work(*arguments, **options)

        monkeypatch.setattr(owner, name, slow)
        try:
            yield reached
            assert reached.wait(30)
        finally:
            released.set()

    return stall


def test_a_drill_goes_on_while_its_results_wait_for_the_disk(rig, stalled):
    rig.kiosk.act("learn")
    with stalled(sqlite3, "connect"):
        for sign in "ابت":
            rig.show(sign, 2)
            rig.rest()
        assert rig.state["view"]["stars"] == 3
    until(lambda: len(Store(rig.kiosk.data_dir, rig.kiosk.store.setup).records.tallies) == 3)


def test_a_new_pupils_lesson_goes_on_while_their_progress_waits_for_the_disk(rig, stalled):
    with stalled(sqlite3, "connect"):
        for action in (("lessons",), ("show", "cat"), ("begin",)):
            rig.kiosk.act(*action)
        for _ in range(2):
            rig.answer()
        assert rig.state["view"]["sign"] == "م"
    until(lambda: Store(rig.kiosk.data_dir, rig.kiosk.store.setup).records == rig.kiosk.store.records)


def test_a_taught_sign_is_called_saved_only_once_it_is_on_the_disk(rig, stalled):
    rig.kiosk.classroom.teach("ثمانية", drawn=False)
    with stalled(sqlite3, "connect"):
        rig.show(EIGHT, 12)
        assert rig.kiosk.classroom.teaching()["phase"] == "recording"
    until(lambda: rig.kiosk.classroom.teaching()["phase"] == "saved")
    assert "ثمانية" in rig.kiosk.classroom.alphabet.vocabulary.signs


def test_spelling_goes_on_while_the_voice_loads(rig, stalled):
    rig.teacher().post("/api/teacher/settings", json={"speak": True})
    with stalled(Speaker, "say"):
        rig.show("ل")
        rig.rest()
        rig.show("ش")
        assert rig.state["text"] == "ل ش"


def test_the_old_model_reads_on_until_the_new_one_is_ready(rig, stalled):
    teacher = rig.teacher()
    with ThreadPoolExecutor() as pool, stalled(models, "load_model") as loading:
        upload = pool.submit(teacher.post, "/api/teacher/bundle", data=DEFAULT_BUNDLE.read_bytes())
        assert loading.wait(30)
        rig.show("ل")
        assert (rig.state["text"], rig.state["fault"], rig.kiosk.models.is_installed) == ("ل", None, False)
    assert (upload.result().status_code, rig.kiosk.models.is_installed) == (200, True)
    rig.show("ش")
    assert rig.state["text"] == "ل ش"


def test_a_change_that_does_not_concern_reading_does_not_write_a_held_sign_again(rig):
    rig.show("ل")
    rig.teacher().post("/api/teacher/settings", json={"hand_only": True})
    rig.show("ل")
    assert rig.state["text"] == "ل"
