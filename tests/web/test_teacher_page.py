"""The teacher's page in headless Chromium, at a phone's size."""

import json
import re
from dataclasses import replace

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from harf.classroom.results import Miss
from harf.classroom.setup import WordList
from harf.core.wording import locale
from harf.storage.backups import to_backup
from tests.classroom.lists import saved, workbook
from tests.kiosk.rig import PASSWORD
from tests.kiosk.signs import EIGHT
from tests.support import until
from tests.web.accessibility import serious_faults
from tests.web.bundles import bundle_name, renamed_bundle

MARKUP = "<img src=x onerror=alert(1)>"
ARABIC = locale("ar")["teacher"]
REGISTER = [
    ["كلمات الأسبوع الأول"],
    ["اسم الطالب", "الكلمة", "المعنى"],
    ["شهاب", "قط", "هر"],
    ["وجدان", "فرس النهر", "حيوان"],
    ["غيث", "أسد", "ليث"],
]


@pytest.fixture
def teacher(page, served):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{served.url}/teacher#words")
    sign_in(page)
    return page


def sign_in(page):
    page.fill("[name=password]", PASSWORD)
    page.click("[name=sign_in]")
    expect(page.locator("#tabs")).to_be_visible()


def open_tab(page, name):
    page.click(f"[href='#{name}']")
    expect(page.locator(f"[href='#{name}']")).to_have_attribute("aria-current", "page")


def upload(page, picker, name, content):
    page.set_input_files(f"input[name={picker}]", {"name": name, "mimeType": "text/plain", "buffer": content})


def save_review(page):
    page.click("[name=save]")
    expect(page.locator("[name=check_words]")).to_be_visible()


def test_lists_are_reviewed_before_they_are_saved_and_their_text_stays_text(teacher, served):
    teacher.click("[name=new_list]")
    expect(teacher.locator("[name=words]")).to_be_focused()
    expect(teacher.locator("[name=words]")).to_be_in_viewport()
    teacher.fill("[name=name]", MARKUP)
    teacher.fill("[name=words]", "باب، ماء، <b>، محمد")
    teacher.click("[name=check_words]")
    expect(teacher.locator(".refused")).to_contain_text("<b>")
    expect(teacher.locator(".folded")).to_contain_text("ماء")
    teacher.locator("#doubtful").get_by_label("محمد").check()
    save_review(teacher)
    expect(teacher.locator(".item bdi").last).to_have_text(MARKUP)
    expect(teacher.locator("main img")).to_have_count(0)
    before = served.kiosk.store.setup
    assert before.list_in_use.words == ("باب", "ماء", "محمد")

    upload(teacher, "upload_list", "old.xls", b"\xd0\xcf\x11\xe0")
    expect(teacher.locator("#message")).to_have_text(locale("ar")["refusals"]["old_office_file"])
    upload(teacher, "upload_list", "درس.xlsx", saved(workbook(list=REGISTER)))
    understood = teacher.locator("#understood .chip")
    expect(understood).to_have_text(["قط", "فرس النهر", "أسد"])
    expect(teacher.locator("[name=column]").first).to_be_disabled()
    understood.first.click()
    teacher.locator("[name=column]").last.click()
    expect(understood).to_have_count(6)
    teacher.click("[name=phrases]")
    expect(understood).to_have_count(7)
    assert served.kiosk.store.setup is before
    teacher.context.clear_cookies()
    teacher.click("[name=save]")
    sign_in(teacher)
    save_review(teacher)
    assert served.kiosk.store.setup.list_in_use == WordList(
        "درس", ("هر", "فرس", "النهر", "حيوان", "أسد", "ليث")
    )


def test_an_edit_changes_only_its_list_and_no_other_is_replaced_unasked(teacher, served):
    first, second, *rest = served.kiosk.store.setup.lists
    teacher.locator("[name=edit]").nth(1).click()
    expect(teacher.locator("[name=words]")).to_be_focused()
    teacher.keyboard.insert_text("ززز")
    teacher.click("[name=check_words]")
    expect(teacher.locator("#understood")).to_be_visible()
    served.kiosk.change(lambda setup: replace(setup, lists=(*setup.lists, WordList("جديد", ("قمر",)))))
    teacher.fill("[name=name]", "جديد")
    teacher.dblclick("[name=save]")
    expect(teacher.locator("dialog h2")).to_contain_text("جديد")
    teacher.click("[name=agree]")
    expect(teacher.locator("[name=check_words]")).to_be_visible()
    setup = served.kiosk.store.setup
    assert setup.lists == (first, WordList("جديد", (*second.words, "ززز")), *rest)
    assert setup.list_in_use == first


def test_on_the_kiosks_own_screen_a_list_is_typed_by_touch(teacher, served):
    teacher.goto(f"{served.url}/teacher?kiosk#words")
    for field, keys in (("name", "درس"), ("words", "يد␣قطط")):
        teacher.tap(f"[name={field}]")
        for key in keys:
            teacher.get_by_role("button", name=key, exact=True).tap()
    teacher.tap("[name=check_words]")
    save_review(teacher)
    assert served.kiosk.store.setup.list_in_use == WordList("درس", ("يد", "قطط"))


def test_a_recording_shows_its_own_result_wherever_the_teacher_goes_meanwhile(teacher, served):
    teacher.set_viewport_size({"width": 800, "height": 480})
    open_tab(teacher, "signs")
    teacher.fill("[name=label]", "x")
    teacher.click("[name=record]")
    expect(teacher.locator("dialog h2")).to_have_text(ARABIC["ready"].format(countdown=3))
    teacher.click("dialog h2")  # which waits until nothing covers it
    teacher.click("dialog [name=cancel]")
    expect(teacher.locator("#teaching")).to_have_text(ARABIC["cancelled"])
    assert served.state["screen"] == "start"

    teacher.fill("[name=label]", "پ")
    teacher.click("[name=record]")
    expect(teacher.locator("dialog progress")).to_be_visible()
    teacher.reload()
    expect(teacher.locator("dialog progress")).to_be_visible()
    teacher.evaluate("location.hash = 'words'")
    served.show(EIGHT, 10)
    expect(teacher.locator("dialog")).to_have_count(0)
    served.kiosk.change(lambda setup: setup.with_list(WordList("جبن", ("پنير",))))
    open_tab(teacher, "signs")
    expect(teacher.locator("#teaching .done")).to_contain_text("پ")
    expect(teacher.locator("#teaching .done")).to_be_in_viewport(ratio=1)
    expect(teacher.locator("[data-sign='پ'] img")).to_be_visible()
    teacher.click("[name=undo]")
    expect(teacher.locator("dialog")).to_contain_text("پنير")
    teacher.click("[name=agree]")
    expect(teacher.locator("[data-sign='پ']")).to_have_count(0)
    open_tab(teacher, "words")
    expect(teacher.locator(".lacking")).to_contain_text("پنير")


def test_a_double_tap_or_a_held_key_acts_once(teacher, served):
    client, store = served.teacher(), served.kiosk.store
    for name in ("first", "second"):
        client.post("/api/teacher/bundle", data=renamed_bundle(served.folder, name))
    before = store.setup.lists
    teacher.locator("[name=delete]").first.focus()
    for _ in range(3):
        teacher.keyboard.down("Enter")
    teacher.keyboard.up("Enter")
    teacher.dblclick("[name=agree]")
    expect(teacher.locator("[name=delete]")).to_have_count(len(before) - 1)
    open_tab(teacher, "settings")
    teacher.dblclick("[name=speak]")
    until(lambda: teacher.title() and store.setup.settings.speak)
    open_tab(teacher, "device")
    teacher.dblclick("[name=go_back]")
    with teacher.expect_response("**/bundle?*"):
        teacher.dblclick("[name=agree]")
    expect(teacher.locator("dialog")).to_have_count(0)
    assert (bundle_name(client), store.setup.lists, store.setup.settings.speak) == ("first", before[1:], True)


def test_a_choice_that_was_not_saved_is_taken_back(teacher):
    def while_cut_off(act):
        teacher.route("**/api/**", lambda route: route.abort())
        with teacher.expect_event("requestfailed", lambda request: request.url.endswith("/session")):
            act()
        expect(teacher.locator("#message")).to_have_text(ARABIC["no_answer"])
        teacher.unroute("**/api/**")

    while_cut_off(teacher.locator("[name=in-use]").nth(1).click)
    expect(teacher.locator("[name=in-use]").first).to_be_checked()
    open_tab(teacher, "settings")
    for name in ("hand_only", "network"):
        while_cut_off(teacher.locator(f"[name={name}]").click)
        expect(teacher.locator(f"[name={name}]")).not_to_be_checked()
    while_cut_off(lambda: teacher.select_option("[name=hand]", "left"))
    expect(teacher.locator("[name=hand]")).to_have_value("right")


def test_a_download_after_the_sign_in_has_ended_says_so_and_works_after_the_next(teacher):
    teacher.clock.install()
    teacher.clock.pause_at(teacher.evaluate("Date.now() / 1000 + 3600"))  # or a poll may notice first
    for tab, name, file in (
        ("results", "export", "harf-results.csv"),
        ("device", "save_backup", "harf-backup.json"),
    ):
        open_tab(teacher, tab)
        teacher.context.clear_cookies()
        teacher.click(f"[name={name}]")
        expect(teacher.locator("#message")).to_have_text(ARABIC["sign_in_again"])
        sign_in(teacher)
        with teacher.expect_download() as saving:
            teacher.click(f"[name={name}]")
        assert saving.value.suggested_filename == file


def test_faults_are_told_in_arabic_alone(teacher, served):
    served.kiosk.models.fault = served.kiosk.controls.fault = "It is broken."
    served.kiosk.runtime.notice = "Running on the CPU: it is broken."
    served.camera.unplug()
    open_tab(teacher, "device")
    expect(teacher.locator("#health")).to_contain_text(ARABIC["camera_missing"])
    assert set(re.findall("[A-Za-z-]{2,}", teacher.inner_text("main"))) <= {"harf", "espeak-ng"}
    with (served.folder / "huge.harf").open("wb") as huge:
        huge.truncate(65 << 20)
    teacher.set_input_files("input[name=install]", huge.name)
    expect(teacher.locator("#message")).to_have_text(ARABIC["too_large"].format(size="64 ميغابايت"))
    open_tab(teacher, "settings")
    teacher.click("[name=change_password]")
    expect(teacher.locator("#message")).to_contain_text(ARABIC["fill_in"])


def test_the_chart_prints_on_one_page_and_leaves_out_hidden_signs(teacher, served):
    def print_chart():
        with teacher.expect_console_message(lambda message: message.text == "printed"):
            teacher.click("[name=print_chart]")

    teacher.evaluate("() => { window.print = () => console.log('printed'); }")
    signs = served.kiosk.classroom.alphabet.vocabulary.signs
    open_tab(teacher, "signs")
    print_chart()
    expect(teacher.locator("#sheet")).to_be_hidden()
    for paper in ("A4", "Letter"):
        printed = teacher.pdf(format=paper)
        assert len(re.findall(rb"/Type /Page\b", printed)) == 1
        assert printed.count(b"/Subtype /Image") == len(signs)
    teacher.click("[data-sign='ظ']")
    expect(teacher.locator("[data-sign='ظ']")).to_have_attribute("aria-pressed", "true")
    print_chart()
    expect(teacher.locator("#sheet figcaption")).to_have_text([sign for sign in signs if sign != "ظ"])


def test_no_screen_has_a_serious_fault_of_accessibility(page, served):
    served.count("ب", Miss())
    page.goto(f"{served.url}/teacher")
    expect(page.locator("[name=password]")).to_be_visible()
    faults = {"sign-in": serious_faults(page)}
    sign_in(page)
    for tab in ("lessons", "signs", "results", "settings", "device", "words"):
        open_tab(page, tab)
        faults[tab] = serious_faults(page)
    page.click("#language")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    upload(page, "upload_list", "list.xlsx", saved(workbook(list=REGISTER)))
    expect(page.locator("#understood")).to_be_visible()
    faults["review"] = serious_faults(page)
    page.locator("[name=delete]").first.click()
    faults["question"] = serious_faults(page)
    page.click("[name=decline]")
    open_tab(page, "signs")
    page.fill("[name=label]", "x")
    page.click("[name=record]")
    expect(page.locator("dialog progress")).to_be_visible()
    faults["recording"] = serious_faults(page)
    assert {screen: found for screen, found in faults.items() if found} == {}


def test_settings_results_and_device_tabs_work(teacher, served):
    served.count("ب")
    open_tab(teacher, "results")
    served.count("ج", Miss())
    expect(teacher.locator(".bars bdi")).to_have_text(["ج", "ب"])
    teacher.click("[href='#settings']")
    teacher.select_option("[name=language]", "en")
    until(lambda: served.state["language"] == "en")
    teacher.click("[href='#device']")
    expect(teacher.locator("#health .item")).to_have_count(6)
    with teacher.expect_download() as saving:
        teacher.click("[name=save_backup]")
    teacher.click("[name=erase]")
    teacher.click("[name=agree]")
    until(lambda: teacher.title() and served.state["language"] == "ar")
    teacher.set_input_files("input[name=restore]", saving.value.path())
    teacher.click("[name=agree]")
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
    teacher.click("[name=agree]")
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
