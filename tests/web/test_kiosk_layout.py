"""Every screen at every size, in headless Chromium."""

from playwright.sync_api import expect

from harf.classroom.lessons.register import PICTURES
from harf.classroom.setup import TaughtSign
from harf.classroom.targets import ROWS
from tests.kiosk.rig import bundle
from tests.support import until
from tests.web.accessibility import serious_faults
from tests.web.test_kiosk_page import open_mode, use_words
from tests.web.touch import tap

SIZES = ((800, 480), (480, 800), (1920, 1080), (390, 844))
CLIPPED = """() => [...document.querySelectorAll(
    ".target > *, .lesson > *, #strip > *, .tile, #feedback > *, #chart bdi")]
    .filter((node) => {
        const inner = node.getBoundingClientRect();
        const outer = node.parentNode.closest(".target, button, main > *").getBoundingClientRect();
        const outside = [outer.left - inner.left, inner.right - outer.right, inner.right - innerWidth,
            outer.top - inner.top, inner.bottom - outer.bottom, inner.bottom - innerHeight];
        return inner.width > 0 && Math.max(...outside) > 1;
    })
    .map((node) => node.outerHTML)"""
ACTION_AT = "([x, y]) => document.elementFromPoint(x, y).closest('.target')?.dataset.action"


def assert_fits(page, served, sizes=SIZES):
    """A dwelling hand finds each target at its slot, whatever the page has drawn there."""
    expect(page.locator("body")).to_have_attribute("data-screen", served.state["screen"])
    expect(page.locator("html")).to_have_attribute("lang", served.state["language"])
    page.evaluate(
        "document.fonts.load('bold 1em Plex').then(() => {})"
    )  # words are measured once it is there
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(CLIPPED) == [], (width, height)
        for target in served.state["targets"]:
            if target["slot"] is not None:
                side, row = divmod(target["slot"], ROWS)
                point = (width * (0.92, 0.08)[side], height * (row + 0.5) / ROWS)
                assert page.evaluate(ACTION_AT, point) == target["action"], (width, height)


def test_no_screen_clips_a_word_or_moves_a_target_from_its_edge(page, served):
    page.goto(served.url)
    for words in (("مشمش", "شمس", "ديناصور"), ("ششششششششششششششصص", "ششششششششششششششضض")):
        use_words(served, *words)
        for screen in ("start", "spell", "learn", "word", "chart", "read"):
            served.kiosk.act(screen)
            assert_fits(page, served)
        for pick in ("pick-0", "pick-1", "pick-2"):
            served.kiosk.act(pick)
        expect(page.locator("#card .tile").first).to_be_visible()
        assert_fits(page, served)
        served.kiosk.act("language")


def test_the_largest_class_and_the_longest_lesson_fit(page, served):
    teacher = served.teacher()
    teacher.post("/api/teacher/pupils", json={"count": len(PICTURES)})
    teacher.put("/api/teacher/this-week", json={"signs": list("سشصضطظعغفق")})
    page.goto(served.url)
    for action in (("lessons",), ("show", "cat"), ("begin",)):
        served.kiosk.act(*action)
        assert_fits(page, served)


def test_no_screen_outside_the_lessons_has_a_serious_fault_of_accessibility(page, served):
    page.goto(served.url)
    for screen in ("start", "spell", "learn", "word", "chart", "read"):
        served.kiosk.act(screen)
        expect(page.locator("body")).to_have_attribute("data-screen", screen)
        assert serious_faults(page) == {}, screen


def test_both_word_drills_show_pictures_and_a_number_runs_from_left_to_right(page, served):
    def pictures_drawn():
        return page.eval_on_selector_all(
            ".word-picture:visible", "all => all.filter((img) => img.naturalWidth).length"
        )

    use_words(served, "النملة", "النحلة", "النخلة")
    open_mode(page, served, "word")
    until(lambda: pictures_drawn() == 1)
    served.kiosk.act("read")
    until(lambda: pictures_drawn() == 3)
    tap(page, '[data-action="slower"]')
    expect(page.locator('[data-action="faster"] .lit')).to_have_count(1)
    assert page.request.get(f"{served.url}/api/pictures/unicorn").status == 404

    for digit in "12":
        sign = TaughtSign(digit, digit, bundle().poses["ب"][None])
        served.kiosk.change(lambda setup, sign=sign: setup.with_taught(sign))
    use_words(served, "١٢")
    served.kiosk.act("word")
    expect(page.locator("#strip .tile")).to_have_text(["١", "٢"])
    first, second = (tile.bounding_box()["x"] for tile in page.locator("#strip .tile").all())
    assert first < second
