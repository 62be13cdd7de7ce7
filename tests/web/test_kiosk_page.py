"""Each mode in headless Chromium, driven by video of the drawn hand through the real pipeline."""

import base64

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from harf.classroom.setup import WordList
from tests.kiosk.rig import SIZE, bundle, harf_run, picture
from tests.support import until


def open_mode(page, rig, mode):
    page.goto(rig.url)
    page.tap(f'[data-action="{mode}"]')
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
        assert page.evaluate("[...document.fonts].some((font) => font.status === 'loaded')")
    expect(page.locator("body")).to_have_attribute("data-screen", "offline")


def test_free_spelling_is_edited_by_touch_and_by_keyboard(page, served):
    open_mode(page, served, "spell")
    text = page.locator("#text")
    served.play(*"شمس", lower=False)
    expect(text).to_have_text("شمس")
    page.tap('[data-action="undo"]')
    expect(text).to_have_text("شم")
    page.keyboard.press("Space")
    until(lambda: not served.state["view"]["in_word"])
    served.play(*"لب", lower=False)
    expect(text).to_have_text("شم لب")
    page.keyboard.press("Backspace")
    expect(text).to_have_text("شم ل")
    page.tap('[data-action="space"]')
    expect(text).not_to_have_class("in-word")
    page.keyboard.press("Delete")
    expect(text).to_have_text("")
    page.keyboard.press("l")
    expect(page.locator("html")).to_have_attribute("dir", "ltr")
    expect(page.locator('[data-action="clear"]')).to_have_text("Clear")


def test_learning_marks_the_finger_that_differs_and_then_gives_a_star(page, served):
    open_mode(page, served, "chart")
    expect(page.locator("#chart button")).to_have_count(len(bundle().poses))
    page.tap('#chart img[alt="ب"]')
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
    expect(page.locator(".tile")).to_have_text(list("سماء"))
    expect(page.locator(".tile:has(.ask)")).to_have_text("ء")
    served.play("س")
    expect(page.locator(".tile.now")).to_have_text("م")
    page.tap('[data-action="skip"]')
    expect(page.locator(".tile.skipped")).to_have_text("م")
    page.tap('[data-action="undo"]')
    expect(page.locator(".tile.now")).to_have_text("م")
    served.play("م", "ا", lower=False)
    expect(page.locator(".tile.right")).to_have_count(3)
    expect(page.locator("#feedback")).to_have_attribute("data-kind", "right")


def test_a_word_is_read_and_picked_with_nothing_but_the_camera(page, served):
    use_words(served, "يد", "دب", "قط")
    page.goto(served.url)
    served.rest(0.3)
    served.show("ب", 2.5, x=0.9, y=0.2, height=0.3)  # the mirrored picture's top left
    expect(page.locator("body")).to_have_attribute("data-screen", "read")
    expect(page.locator("#card img")).to_be_visible()
    expect(page.locator(".pick")).to_have_count(3)
    spelled = "".join(served.state["view"]["signs"])
    row = page.locator(".pick").all_text_contents().index(spelled)
    served.rest(0.6)
    served.show("ب", 2.5, x=0.9, y=(0.2, 0.43, 0.7)[row], height=0.3)
    expect(page.locator(".pick.right")).to_have_text(spelled)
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
    page.tap('[data-action="start"]')
    expect(page.locator("#preview")).to_be_visible()


def test_arrow_keys_and_enter_reach_every_mode_as_the_three_buttons_do(page, served):
    page.goto(served.url)
    expect(page.locator(".target")).to_have_count(6)
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("body")).to_have_attribute("data-screen", "learn")
    expect(page.locator(".focused")).to_have_attribute("data-action", "start")


def test_arrows_and_enter_pick_a_letter_on_the_chart(page, served):
    open_mode(page, served, "chart")
    for key in ("ArrowDown", "ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#strip .asked")).to_have_text("ت")


def test_a_double_tap_does_not_act_on_the_next_screen(page, served, monkeypatch):
    actions, act = [], served.kiosk.act
    monkeypatch.setattr(served.kiosk, "act", lambda action, sign: actions.append(action) or act(action, sign))
    page.add_init_script("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 0 })")
    open_mode(page, served, "spell")
    page.tap('[data-action="start"]')  # where "spell" was
    page.tap('[data-action="language"]')
    expect(page.locator("html")).to_have_attribute("dir", "ltr")
    assert actions == ["spell", "language"]


@pytest.mark.parametrize(("cause", "sentence"), [("dark", "ضوء"), ("unplugged", "لا توجد كاميرا")])
def test_trouble_is_shown_as_a_picture_and_in_arabic(page, served, cause, sentence):
    page.goto(served.url)
    if cause == "dark":
        served.feed([picture(None) // 8] * 25)
    else:
        served.camera.unplug()
    expect(page.locator("#notice")).to_contain_text(sentence)
    expect(page.locator("#notice .icon").first).to_be_visible()
