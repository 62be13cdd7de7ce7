"""The loop, with the real recogniser, under what a school day does to it."""

import threading
from dataclasses import replace

import cv2
import numpy as np
import pytest

from harf.core.errors import BundleError
from harf.kiosk import health
from harf.kiosk.self_test import self_test
from harf.models.bundle import open_bundle, write_bundle
from harf.models.runtime import open_runtime
from harf.recognition.model import load_model
from tests.kiosk.rig import LIT_WALL, bundle, picture
from tests.support import until


def set_to(rig, **changes):
    rig.kiosk.change(lambda setup: replace(setup, settings=setup.settings.changed(changes)))


def preview(rig):
    return cv2.imdecode(np.frombuffer(rig.kiosk.screen.previews.newest.jpeg(), np.uint8), cv2.IMREAD_COLOR)


def test_the_camera_vanishes_and_returns_at_another_size(rig):
    rig.show("ب")
    rig.camera.unplug()
    until(lambda: rig.state["fault"])
    assert rig.visitor().get("/healthz").status_code == 200
    assert preview(rig).std(axis=(0, 1)).max() < 2  # the last pupil's picture does not linger
    rig.camera.unplugged = False
    rig.feed([picture("ل", (320, 240))] * 10)
    assert (rig.state["text"], rig.state["fault"]) == ("ب ل", None)


def test_black_frames_ask_for_light_and_reading_resumes(rig):
    rig.feed([np.zeros((360, 480, 3), np.uint8)] * 25)
    assert rig.state["advice"] == "light"
    rig.rest(0.5)
    rig.show("ب", 2.5)  # lit, though its wall is dark
    assert (rig.state["text"], rig.state["advice"]) == ("ب", None)


def test_a_picture_frozen_on_a_sign_writes_it_once(rig):
    rig.show("ل", 8)
    assert rig.state["text"] == "ل"


@pytest.mark.parametrize("jump", [-3600, 86400])
def test_a_jump_of_the_clock_neither_clears_nor_stops_the_text(rig, jump):
    rig.show("ب")
    rig.rest(0.3)
    rig.time += jump
    rig.rest(0.3)
    rig.show("ل")
    assert rig.state["text"] == "ب ل"


def test_with_nobody_there_the_text_clears_and_the_start_screen_returns(rig):
    set_to(rig, idle_seconds=10)
    rig.show("ب")
    rig.kiosk.act("spell")
    rig.kiosk.act("language")
    rig.rest(8)
    assert (rig.state["text"], rig.state["screen"]) == ("ب", "spell")
    rig.rest(4)
    assert (rig.state["text"], rig.state["screen"], rig.state["language"]) == ("", "start", "ar")


def test_a_glimpse_of_a_hand_does_not_put_the_reset_off(rig):
    set_to(rig, idle_seconds=10)
    rig.kiosk.act("spell")
    rig.rest(6)
    rig.show("ل", 0.2)
    rig.rest(5)
    assert rig.state["screen"] == "start"


def test_a_pointing_hand_at_the_edge_chooses_and_writes_nothing(rig):
    rig.rest(0.3)
    rig.show("ب", 5, x=0.1, y=0.43, height=0.3)
    # It stays where the next screen puts "hand", and must not choose that too.
    assert (rig.state["screen"], rig.state["hand"], rig.state["text"]) == ("learn", "right", "")


def test_with_dwelling_off_the_edge_is_for_signing(rig):
    set_to(rig, dwell=False)
    rig.rest(0.3)
    rig.show("ب", 2, x=0.1, y=0.43, height=0.3)
    assert (rig.state["screen"], rig.state["text"]) == ("start", "ب")


def test_a_camera_mounted_on_its_side_is_turned_upright(rig):
    set_to(rig, rotation=90)
    rig.feed([cv2.rotate(picture("ب"), cv2.ROTATE_90_COUNTERCLOCKWISE)] * 10)
    assert rig.state["text"] == "ب"
    assert preview(rig).shape == (360, 480, 3)


def test_the_preview_is_mirrored_and_the_hand_only_view_holds_none_of_the_picture(rig):
    room = picture("ب")
    room[:, :40] = (0, 0, 255)
    rig.feed([room] * 5)
    assert preview(rig)[:, -30:, 2].min() > 200
    set_to(rig, hand_only=True)
    rig.feed([room] * 2)
    assert preview(rig)[:, -30:, 2].max() < 60
    assert preview(rig).max() > 200  # the outline


def test_a_preview_is_encoded_once_and_only_when_watched(rig, monkeypatch):
    encoded, encode = [], cv2.imencode
    monkeypatch.setattr(cv2, "imencode", lambda *arguments: encoded.append(1) or encode(*arguments))
    rig.show("ب")
    assert not encoded
    for _ in range(3):
        with rig.visitor().get("/api/preview") as response:
            chunks = iter(response.response)
            assert b"\xff\xd8" in next(chunks) + next(chunks)
    assert len(encoded) == 1


def test_a_still_room_is_previewed_seldom_and_a_hand_at_once(rig):
    shown = set()
    for _ in range(20):
        rig.rest(0.1)
        shown.add(rig.kiosk.screen.previews.newest)
    assert len(shown) <= 5
    rig.show("ب", 0.1)
    assert rig.kiosk.screen.previews.newest not in shown


def test_a_small_hand_is_asked_to_come_closer(rig):
    rig.feed([picture(None, (1280, 720), LIT_WALL)] * 3)
    rig.feed([picture("ش", (1280, 720), LIT_WALL, height=0.09)] * 40)
    assert rig.state["advice"] == "closer"
    rig.feed([picture("ش", (1280, 720), LIT_WALL)] * 25)
    assert rig.state["advice"] is None


def test_a_stuck_loop_is_unhealthy(rig, monkeypatch):
    monkeypatch.setattr(health, "STUCK_SECONDS", 0.2)
    visitor, take, released = rig.visitor(), rig.capture.take, threading.Event()
    monkeypatch.setattr(rig.capture, "take", lambda timeout: released.wait(60) and take(timeout))
    until(lambda: visitor.get("/healthz").status_code == 503)
    released.set()
    until(lambda: visitor.get("/healthz").status_code == 200)


def test_a_model_that_reads_the_wrong_letters_fails_its_self_test(tmp_path):
    good = bundle()
    signs = good.vocabulary.signs
    shifted = replace(good.manifest, vocabulary=replace(good.vocabulary, signs=signs[15:] + signs[:15]))
    networks = {name: good.read(name) for name in good.checksums if name.endswith(".tflite")}
    write_bundle(tmp_path / "shifted.harf", shifted, networks, good.poses)
    bad = open_bundle(tmp_path / "shifted.harf")
    with pytest.raises(BundleError, match="self-test"):
        self_test(load_model(bad, open_runtime("tflite")))
