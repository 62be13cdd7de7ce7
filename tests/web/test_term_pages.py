"""A pupil's lessons and a teacher's week in headless Chromium. Each run is one language, input and size."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from benchmarks.term.simulation import UNREADABLE, practised
from harf.classroom.lessons.pupil import Pupil
from harf.core.wording import locale
from tests.kiosk.rig import PASSWORD, Rig
from tests.support import until
from tests.web.accessibility import serious_faults
from tests.web.test_kiosk_layout import assert_fits
from tests.web.touch import tap

RUNS = pytest.mark.parametrize(
    ("language", "by_touch", "size"),
    [
        ("ar", True, (800, 480)),
        ("en", False, (1920, 1080)),
        ("ar", False, (480, 800)),
        ("en", True, (390, 844)),
    ],
    ids=["ar-touch-800x480", "en-buttons-1920x1080", "ar-buttons-portrait", "en-touch-phone"],
)
MINE = "strawberry"


def prepare(page, rig, language, size):
    rig.kiosk.change(lambda setup: replace(setup, settings=setup.settings.changed({"language": language})))
    page.set_viewport_size({"width": size[0], "height": size[1]})


class Child:
    def __init__(self, page, rig, by_touch):
        self.page, self.rig, self.by_touch = page, rig, by_touch
        page.goto(rig.url)

    def choose(self, action):
        before = self.rig.state
        if self.by_touch:
            tap(self.page, f'[data-action="{action}"]')
            until(lambda: self.page.title() and self.rig.state != before)
            return
        while self.rig.state["focus"] != action:
            self.rig.kiosk.act("next")  # which is all that a button's pin does
        expect(self.page.locator(".focused")).to_have_attribute("data-action", action)
        self.rig.kiosk.act("choose")

    def find_picture(self):
        self.choose("lessons")
        self.sees("lessons")
        if self.by_touch:
            tap(self.page, f'[data-item="{MINE}"]')
        while not self.by_touch and self.rig.state["screen"] == "lessons":
            self.choose(f"row-{[MINE in row for row in self.rig.state['view']['rows']].index(True)}")
        expect(self.page.locator(f'[data-screen="path"] #strip img[src$="{MINE}"]')).to_be_visible()

    def sees(self, screen):
        expect(self.page.locator("body")).to_have_attribute("data-screen", screen)

    def finish_sitting(self):
        """One right answer, with the rest skipped, is the quickest way to a star."""
        self.rig.answer()
        while self.rig.state["screen"] == "sitting":
            self.rig.kiosk.act("skip") if self.rig.state["view"]["sign"] else self.rig.rest(1, fps=1)
        self.sees("reward")


@RUNS
def test_a_pupil_follows_lessons_across_a_restart(page, tmp_path, language, by_touch, size):
    def check(screen):
        child.sees(screen)
        assert_fits(page, rig, [size])
        assert serious_faults(page) == {}, screen

    with Rig(tmp_path, serve=True) as rig:
        prepare(page, rig, language, size)
        rig.teacher().post("/api/teacher/pupils", json={"count": 60})
        child = Child(page, rig, by_touch)
        child.find_picture()
        child.choose("begin")
        expect(page.locator('#card img[alt="ا"]').first).to_be_visible()
        rig.answer()
        expect(page.locator("#strip .asked")).to_have_text("ب")
        child.choose("skip")
        expect(page.locator("#strip .asked")).to_have_text("م")
        check("sitting")
        child.choose("start")
        rig.kiosk.act("lessons")
        check("lessons")

    with Rig(tmp_path, serve=True) as rig:
        child = Child(page, rig, by_touch)
        child.find_picture()
        child.choose("begin")
        for sign in "ملح":
            expect(page.locator("#strip .asked")).to_have_text(sign)
            rig.answer()
        expect(page.locator("#strip .word-picture")).to_be_visible()
        assert {*page.locator("#strip .tile").all_text_contents()} <= {*"ابملح"}
        for stars in (1, 2, 3):
            child.finish_sitting()
            expect(page.locator("#card .won")).to_have_count(stars)
            expect(page.locator("#card .prize")).to_have_count(stars // 3)
            if stars < 3:
                child.choose("onward")
                child.choose("begin")
        expect(page.locator("#feedback")).to_have_text(locale(language)["kiosk"]["lesson_done"])
        check("reward")
        child.choose("onward")
        expect(page.locator(".lesson[aria-current]")).to_contain_text("ر ع ق ة")
        expect(page.locator(".lesson.finished")).to_have_count(1)
        check("path")
    assert [name for name, each in rig.kiosk.store.records.pupils.items() if each != Pupil()] == [MINE]


@RUNS
def test_a_teacher_goes_through_a_week(page, served, language, by_touch, size):
    """Her page has no use for the three buttons, so those runs are by keyboard."""

    def press(selector, key="Enter"):
        if by_touch:
            tap(page, selector)
        else:
            page.press(selector, key)

    def save(selector, key="Enter"):
        """Until the page has been drawn afresh."""
        page.evaluate("document.getElementById('panel').firstChild.id = 'stale'")
        press(selector, key)
        expect(page.locator("#stale")).to_have_count(0)

    def check():
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert serious_faults(page) == {}

    def printed(name):
        with page.expect_console_message(lambda message: message.text == "printed"):
            press(f"[name={name}]")
        return len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))

    kiosk, words = served.kiosk, locale(language)["results"]
    prepare(page, served, language, size)
    page.goto(f"{served.url}/teacher")
    page.evaluate("() => { window.print = () => console.log('printed'); }")
    page.fill("[name=password]", PASSWORD)
    save("[name=sign_in]")

    # She makes the week's lesson, and prints its cards and the class's sheet.
    press("[name=use_lesson]")
    expect(page.locator("#message")).to_have_text(locale(language)["refusals"]["bad_lesson"].format(most=10))
    for sign in "بحل":
        press(f"[name=sign][value={sign}]", "Space")
    save("[name=use_lesson]")
    expect(page.locator("label:has([name=this-week]:checked) bdi")).to_have_text("ب ح ل")
    assert printed("print_cards") == 1
    expect(page.locator("#sheet figcaption")).to_have_text(list("بحل"))
    check()
    save("[href='#results']")
    page.select_option("[name=count]", "6")
    save("[name=add_pupils]")
    assert printed("print_names") == 1
    expect(page.locator("#sheet li")).to_have_count(6)

    # The class practises for four days, and her page follows.
    kiosk.change_records(lambda _: practised(kiosk.classroom.course, pupils=6, days=4))
    expect(page.locator("#suspects")).to_contain_text(UNREADABLE)
    expect(page.locator("#grid .suspect")).to_have_text(UNREADABLE)
    expect(page.locator("#grid .unsure").first).to_have_attribute("aria-label", words["status_unsure"])
    check()
    save("[name=teach_it]")
    expect(page.locator("[name=label]")).to_have_value(UNREADABLE)
    save("[href='#results']")
    save("[name=exempt_it]")
    expect(page.locator("#grid .exempt")).to_have_count(6)

    # She looks at two pupils, and chooses next week's lesson.
    save("[data-pupil=lion] a")
    expect(page.locator(".history span")).to_have_count(4)
    page.select_option("[data-sign='ب'] select", "passed")
    expect(page.locator("[data-sign='ب'] p")).to_contain_text(words["status_passed"])
    check()
    with page.expect_download() as saving:
        press("[name=export]")
    assert words["status_passed"] in saving.value.path().read_text("utf-8")
    press("[name=reset_pupil]")
    save("[name=agree]")
    save("[name=whole_class]")
    save("[data-pupil=cat] a")
    press("[name=remove_pupil]")
    save("[name=agree]")
    expect(page.locator("#grid [data-pupil]")).to_have_count(5)
    save("[href='#lessons']")
    save("[name=this-week][value=numbers]", "Space")
    assert printed("print_cards") == 1
    expect(page.locator("#sheet img")).to_have_count(2 * 9)  # the second side shows a hidden thumb
    kiosk.act("lessons")
    kiosk.act("show", "lion")
    assert (served.state["view"]["lit"], kiosk.store.records.pupils["lion"]) == ("numbers", Pupil())
