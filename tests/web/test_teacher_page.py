"""The teacher's page in headless Chromium, at a phone's size."""

import json

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from harf.classroom.setup import WordList
from harf.storage.backups import to_backup
from tests.kiosk.rig import PASSWORD
from tests.kiosk.signs import EIGHT
from tests.support import until

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def teacher(page, served):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{served.url}/teacher")
    page.fill("[name=password]", PASSWORD)
    page.click("[name=sign_in]")
    expect(page.locator("#tabs")).to_be_visible()
    return page


def test_lists_are_pasted_and_uploaded_and_their_text_stays_text(teacher, served):
    teacher.fill("[name=name]", MARKUP)
    teacher.fill("[name=words]", "باب، ماء، <b>")
    teacher.click("[name=save]")
    expect(teacher.locator(".item bdi").last).to_have_text(MARKUP)
    expect(teacher.locator("#report .refused")).to_contain_text("<b>")
    expect(teacher.locator("#report .folded")).to_contain_text("ماء")
    expect(teacher.locator("main img")).to_have_count(0)
    for encoding, message in (("cp1256", "CSV UTF-8"), ("utf-8-sig", "2")):
        file = {"name": "درس.csv", "mimeType": "text/csv", "buffer": "قمر;شمس\r\n".encode(encoding)}
        teacher.set_input_files("input[name=upload_list]", file)
        expect(teacher.locator("#message")).to_contain_text(message)
    assert served.kiosk.store.setup.list_in_use.name == "درس"


def test_no_list_is_replaced_unasked_by_an_upload_or_from_a_stale_page(teacher, served):
    asked = []
    teacher.on("dialog", lambda dialog: asked.append(dialog.message))
    teacher.locator("[name=edit]").first.click()
    expect(teacher.locator("[name=cancel]")).to_be_visible()
    file = {"name": "fruit.txt", "mimeType": "text/plain", "buffer": "موز عنب".encode()}
    teacher.set_input_files("input[name=upload_list]", file)
    expect(teacher.locator("#report .done")).to_contain_text("موز، عنب")
    served.kiosk.change(lambda setup: setup.with_list(WordList("جديد", ("قمر",))))
    teacher.fill("[name=name]", "جديد")
    teacher.fill("[name=words]", "شمس")
    teacher.click("[name=save]")
    expect(teacher.locator("#report .done")).to_contain_text("شمس")
    assert [name in question for name, question in zip(("كلمات أولى", "جديد"), asked, strict=True)] == [
        True
    ] * 2


def test_editing_adds_a_word_and_renames_the_list(teacher, served):
    before = served.kiosk.store.setup.lists
    teacher.locator("[name=edit]").first.click()
    expect(teacher.locator("[name=words]")).to_be_focused()
    teacher.keyboard.insert_text("نمر")
    teacher.fill("[name=name]", "جديد")
    teacher.dblclick("[name=save]")
    expect(teacher.locator("#report .done")).to_be_visible()
    assert served.kiosk.store.setup.lists == (*before[1:], WordList("جديد", (*before[0].words, "نمر")))


def test_on_the_kiosks_own_screen_a_list_is_typed_by_touch(teacher, served):
    teacher.goto(f"{served.url}/teacher?kiosk")
    for field, keys in (("name", "درس"), ("words", "يد␣قط")):
        teacher.tap(f"[name={field}]")
        for key in keys:
            teacher.get_by_role("button", name=key, exact=True).tap()
    teacher.tap("[name=save]")
    expect(teacher.locator("#report .done")).to_be_visible()
    assert served.kiosk.store.setup.list_in_use == WordList("درس", ("يد", "قط"))


def test_a_sign_is_taught_and_undone(teacher, served):
    teacher.set_viewport_size({"width": 800, "height": 480})
    teacher.click("[href='#signs']")
    teacher.fill("[name=label]", "ثمانية")
    teacher.click("[name=record]")
    expect(teacher.locator("#teaching progress")).to_be_visible()
    served.show(EIGHT, 10)
    expect(teacher.locator("#teaching .done")).to_contain_text("ثمانية")
    expect(teacher.locator("#teaching .done")).to_be_in_viewport(ratio=1)
    expect(teacher.locator("[data-sign='ثمانية'] img")).to_be_visible()
    teacher.click("[name=undo]")
    expect(teacher.locator("[data-sign='ثمانية']")).to_have_count(0)


def test_settings_results_and_device_tabs_work(teacher, served):
    served.kiosk.store.count("ب", missed=False)
    served.kiosk.store.count("ج", missed=True)
    teacher.click("[href='#results']")
    expect(teacher.locator(".bars bdi")).to_have_text(["ج", "ب"])
    teacher.click("[href='#settings']")
    teacher.select_option("[name=language]", "en")
    until(lambda: served.state["language"] == "en")
    teacher.click("[href='#device']")
    expect(teacher.locator("#health .item")).to_have_count(7)
    with teacher.expect_download() as saving:
        teacher.click("[href$=backup]")
    teacher.click("[name=erase]")
    until(lambda: teacher.title() and served.state["language"] == "ar")
    teacher.set_input_files("input[name=restore]", saving.value.path())
    until(lambda: teacher.title() and served.state["language"] == "en")
    teacher.click("#leave")
    expect(teacher.locator("body")).to_have_attribute("data-screen", "start")
    assert teacher.request.get(f"{served.url}/api/teacher/overview").status == 401


def test_a_backup_with_a_bad_value_says_what_was_left_out_until_that_is_dismissed(teacher, served):
    backup = json.loads(to_backup(served.kiosk.store.setup))
    backup["lists"].append({"name": "<b>جديدة</b>", "words": ["باب", 7]})
    (served.folder / "backup.json").write_text(json.dumps(backup))
    teacher.click("[href='#device']")
    teacher.set_input_files("input[name=restore]", served.folder / "backup.json")
    expect(teacher.locator("#notices")).to_contain_text("<b>جديدة</b>")
    expect(teacher.locator("#notices")).to_be_in_viewport()
    teacher.click("[href='#words']")
    teacher.click("[name=understood]")
    expect(teacher.locator("#notices")).to_have_count(0)
    assert served.kiosk.store.setup.lists[-1].words == ("باب",)


def test_on_the_kiosks_own_screen_it_stays_connected_takes_touch_keys_and_gives_the_screen_back(page, served):
    page.clock.install()
    with page.expect_response("**/api/events"):
        page.goto(f"{served.url}/teacher?kiosk")
    for key in ("a", "b", "←", "ABC", "C"):
        page.get_by_role("button", name=key, exact=True).tap()
    expect(page.locator("[name=password]")).to_have_value("aC")
    page.clock.fast_forward(46_000)
    expect(page.locator("body")).to_have_attribute("data-screen", "start")


def test_the_start_screen_shows_the_code_for_a_phone_once_access_is_on(page, served, monkeypatch):
    monkeypatch.setattr("harf.kiosk.loop.network_address", lambda: "192.0.2.5")
    page.goto(served.url)
    expect(page.locator("#teacher .icon")).to_be_visible()
    served.kiosk.access.set(network=True)
    expect(page.locator("#teacher img")).to_have_js_property("complete", True)
    shot = cv2.imdecode(np.frombuffer(page.locator("#teacher").screenshot(), np.uint8), cv2.IMREAD_COLOR)
    address, *_ = cv2.QRCodeDetector().detectAndDecode(cv2.resize(shot, None, fx=4, fy=4))
    assert address == f"http://192.0.2.5:{served.port}/teacher"
