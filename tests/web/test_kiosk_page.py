"""Each mode in headless Chromium, driven by video of the drawn hand through the real pipeline."""

import base64

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from harf.classroom.setup import WordList
from harf.core.wording import locale
from tests.kiosk.rig import SIZE, bundle, harf_run, picture
from tests.support import until
from tests.web.touch import tap

FRAMED = """nodes => nodes
    .filter((node) => getComputedStyle(node).outlineStyle !== "none").map((node) => node.textContent)"""


def open_mode(page, rig, mode):
    page.goto(rig.url)
    tap(page, f'[data-action="{mode}"]')
    expect(page.locator("body")).to_have_attribute("data-screen", mode)


def use_words(rig, *words):
    rig.kiosk.change(lambda setup: setup.with_list(WordList("test", words)))


def test_the_demos_word_appears_on_the_page(page, tmp_path):
    with harf_run(tmp_path, "--source", "demo") as process:
        page.goto(f"http://127.0.0.1:{process.port}/")
        expect(page.locator("#text")).to_contain_text(bundle().vocabulary.demo_word, timeout=60_000)
        expect(page.locator("#demo")).to_be_visible()
        expect(page.locator("#notice")).to_be_hidden(timeout=100)
        expect(page.locator("html")).to_have_attribute("dir", "rtl")
        assert page.evaluate("document.getElementById('preview').width") == 640
        tap(page, '[data-action="learn"]')
        expect(page.locator("#feedback")).to_have_text(locale("ar")["kiosk"]["watch_demo"])
        assert page.evaluate("[...document.fonts].some((font) => font.status === 'loaded')")
    expect(page.locator("body")).to_have_attribute("data-screen", "offline")


def test_free_spelling_is_edited_by_touch_and_by_keyboard(page, served):
    open_mode(page, served, "spell")
    text = page.locator("#text")
    served.play(*"شمس", lower=False)
    expect(text).to_have_text("شمس")
    tap(page, '[data-action="undo"]')
    expect(text).to_have_text("شم")
    page.keyboard.press("Space")
    until(lambda: not served.state["view"]["in_word"])
    served.play(*"لب", lower=False)
    expect(text).to_have_text("شم لب")
    page.keyboard.press("Backspace")
    expect(text).to_have_text("شم ل")
    tap(page, '[data-action="space"]')
    expect(text).not_to_have_class("in-word")
    page.keyboard.press("Delete")
    expect(text).to_have_text("")
    page.keyboard.press("l")
    expect(page.locator("html")).to_have_attribute("dir", "ltr")
    expect(page.locator('[data-action="clear"]')).to_have_text("Clear")


def test_learning_marks_the_finger_that_differs_and_then_gives_a_star(page, served):
    open_mode(page, served, "chart")
    expect(page.locator("#chart button")).to_have_count(len(bundle().poses))
    tap(page, 'role=button[name="ب" s]')
    tap(page, '#card img[alt="ب"]:not(.other-side)', position={"x": 100, "y": 200})
    expect(page.locator("#strip .asked")).to_have_text("ب")
    served.rest(1)
    served.play("ت", lower=False)
    expect(page.locator("#feedback")).to_contain_text("الوسطى")
    expect(page.locator('#card img[src*="finger=middle"]')).to_have_count(2)  # from both sides
    served.show("ب")
    expect(page.locator("#feedback")).to_have_attribute("data-kind", "right")
    expect(page.locator(".stars .won")).to_have_count(1)
    served.rest()
    expect(page.locator("#strip .asked")).to_have_text("ت")


def test_a_word_is_spelled_letter_by_letter_with_skip_and_undo(page, served):
    use_words(served, "سماء")
    open_mode(page, served, "word")
    expect(page.locator(".word-picture")).to_have_count(0)
    expect(page.locator(".tile")).to_have_text(list("سماء"))
    expect(page.locator(".tile:has(.ask)")).to_have_text("ء")
    served.play("س")
    expect(page.locator(".tile.now")).to_have_text("م")
    tap(page, '[data-action="skip"]')
    expect(page.locator(".tile.skipped")).to_have_text("م")
    tap(page, '[data-action="undo"]')
    expect(page.locator(".tile.now")).to_have_text("م")
    served.play("م", "ا", lower=False)
    expect(page.locator(".tile.right")).to_have_count(3)
    expect(page.locator("#feedback")).to_have_attribute("data-kind", "right")


def test_a_word_is_read_and_picked_with_nothing_but_the_camera(page, served):
    page.set_viewport_size({"width": 480, "height": 800})
    use_words(served, "يد", "دب", "قط")
    page.goto(served.url)
    served.rest(0.3)
    served.show("ب", 2.5, x=0.9, y=0.2, height=0.3)  # the mirrored picture's top left
    expect(page.locator("body")).to_have_attribute("data-screen", "read")
    expect(page.locator("#card img")).to_be_visible()
    expect(page.locator("#card .pause")).to_be_visible()
    expect(page.locator("#card img")).to_be_visible()  # again, with no button pressed
    expect(page.locator(".pick")).to_have_count(3)
    spelled = "".join(served.state["view"]["signs"])
    row = page.locator(".pick").all_text_contents().index(spelled)
    served.rest(0.6)
    served.show("ب", 2.5, x=0.9, y=(0.2, 0.43, 0.7)[row], height=0.3)
    expect(page.locator(".pick.right")).to_have_text(spelled)
    assert page.evaluate("y => document.elementFromPoint(20, y).matches('.right')", (row + 0.5) * 800 / 3)
    expect(page.locator("#card .tile")).to_have_text(list(spelled))
    assert served.state["text"] == ""


def test_the_newest_frame_is_on_the_page_without_waiting_for_another(page, served, monkeypatch):
    monkeypatch.setattr("harf.web.streams._REPEAT_SECONDS", 600)
    page.goto(served.url)
    expect(page.locator("#preview")).to_have_js_property("width", 64)
    served.rest(0.1)
    expect(page.locator("#preview")).to_have_js_property("width", SIZE[0], timeout=5000)


@pytest.mark.parametrize("script", ["", "delete window.ImageDecoder"], ids=["display", "phone"])
def test_the_mirror_shows_the_kiosks_picture_in_its_colours_as_a_hand_moves(page, served, script):
    def is_up_to_date():
        address = page.evaluate("document.getElementById('preview').toDataURL()")
        shown = cv2.imdecode(
            np.frombuffer(base64.b64decode(address.partition(",")[2]), np.uint8), cv2.IMREAD_COLOR
        )
        wanted = served.kiosk.screen.previews.newest.picture()
        return shown.shape == wanted.shape and cv2.blur(cv2.absdiff(shown, wanted), (32, 32)).max() < 15

    page.add_init_script(script)
    page.goto(served.url)
    for x in (0.4, 0.5, 0.6):
        served.show("ب", 0.1, x=x, height=0.4)
        until(is_up_to_date)


def test_the_mirror_comes_back_after_a_screen_without_it_and_after_a_refusal(page, served):
    open_mode(page, served, "chart")
    expect(page.locator("#preview")).not_to_have_class("live")
    page.route("**/api/patches", lambda route: route.fulfill(status=503), times=1)
    tap(page, '[data-action="start"]')
    expect(page.locator("#preview")).to_be_visible()


def test_arrow_keys_and_enter_reach_every_mode_as_the_three_buttons_do(page, served):
    page.goto(served.url)
    expect(page.locator("#targets .target")).to_have_count(6)
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("body")).to_have_attribute("data-screen", "learn")
    page.keyboard.press("Enter")  # as the second half of a double press
    expect(page.locator(".focused")).to_have_attribute("data-action", "start")


def test_the_alphabet_has_one_frame_which_enter_takes_and_a_hand_large_enough_to_copy(page, served):
    def frames():
        return page.eval_on_selector_all("body *", FRAMED)

    open_mode(page, served, "chart")
    for key, framed in (("ArrowLeft", "تدرّب"), ("ArrowDown", "يسار"), ("Tab", "ا"), ("ArrowLeft", "تدرّب")):
        page.keyboard.press(key)
        until(lambda framed=framed: frames() == [framed])
    assert page.locator('#card img[alt="ت"]').first.bounding_box()["width"] > 240
    page.keyboard.press("Enter")
    expect(page.locator("#strip .asked")).to_have_text("ت")


def test_a_double_tap_or_a_held_key_acts_once(page, served, monkeypatch):
    actions, act = [], served.kiosk.act
    monkeypatch.setattr(served.kiosk, "act", lambda action, sign: actions.append(action) or act(action, sign))
    page.add_init_script("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 0 })")
    page.goto(served.url)
    page.tap('[data-action="spell"]')
    page.tap('[data-action="clear"]')  # where "spell" was
    page.dblclick('[data-action="undo"]')
    for _ in range(3):
        page.keyboard.down("Backspace")
    for key in "55":
        page.keyboard.press(key)
    page.tap('[data-action="language"]')
    expect(page.locator("html")).to_have_attribute("dir", "ltr")
    assert actions == ["spell", "undo", "undo", "space", "language"]


def test_every_window_stays_live_however_many_are_open_and_whichever_closes(page, served):
    windows = [page, *(page.context.new_page() for _ in range(6))]
    for window in windows:
        window.goto(served.url)
    tap(page, '[data-action="spell"]')
    for sign, closing in (("ل", windows[-1]), ("س", windows[1])):
        served.show(sign)
        for window in windows:
            expect(window.locator("#text")).to_contain_text(sign)
            expect(window.locator("#preview.live")).to_have_js_property("width", SIZE[0])
        windows.remove(closing)
        closing.close()


def test_escape_leads_back_from_the_teachers_link(page, served):
    page.goto(served.url)
    page.press("#teacher a", "Enter")
    expect(page.locator("[name=password]")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("body")).to_have_attribute("data-screen", "start")


def test_a_dark_room_is_shown_as_a_picture_and_in_arabic(page, served):
    page.goto(served.url)
    served.feed([picture(None) // 8] * 25)
    expect(page.locator("#notice")).to_contain_text("ضوء")
    expect(page.locator("#notice .icon").first).to_be_visible()


def test_with_no_camera_no_screen_asks_for_a_sign_or_shows_the_installers_english(page, served):
    words = locale("ar")["kiosk"]
    page.goto(served.url)
    served.camera.unplug()
    for screen, place in (("start", "#prompt"), ("learn", "#feedback"), ("word", "#feedback")):
        served.kiosk.act(screen)
        expect(page.locator(f"[data-screen={screen}] {place}")).to_have_text(words["unseen"])
        expect(page.locator("#notice:has(.icon)")).to_have_text(words["missing"])


def test_the_tests_own_taps_are_never_taken_for_a_double_one(page, served):
    page.goto(served.url)
    page.evaluate("() => { window.times = []; addEventListener('click', (event) => times.push(event)); }")
    for action in ("spell", "clear"):  # in one place
        tap(page, f'[data-action="{action}"]')
    assert page.evaluate("times[1].timeStamp - times[0].timeStamp") >= 1000
