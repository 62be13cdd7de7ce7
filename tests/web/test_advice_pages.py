"""Advice on the pupil's page, and the camera check on the teacher's, in headless Chromium."""

import pytest
from playwright.sync_api import expect

from harf.core.wording import locale
from harf.kiosk.advice import FAULTS, Adviser
from harf.kiosk.orientation import rotated
from tests.kiosk.rig import LIT_WALL, PASSWORD, picture
from tests.kiosk.rooms import BLACK, SHADOW, swaying


def test_a_shadow_before_a_window_gets_a_picture_that_goes_with_it(page, served):
    page.goto(served.url)
    served.feed(swaying(wall=SHADOW, window=True, skin=SHADOW, clothes=BLACK) * 5)
    expect(page.locator('#notice [data-fault="backlit"] .scene')).to_have_count(2)
    expect(page.locator("#notice")).to_have_text(locale("ar")["kiosk"]["backlit"])
    served.show(None, 2.5, wall=LIT_WALL)
    expect(page.locator("#notice")).to_be_hidden()


@pytest.mark.parametrize("size", [(800, 480), (600, 1024), (390, 844)])
def test_every_advice_is_drawn_and_worded_within_the_cameras_place(page, served, monkeypatch, size):
    monkeypatch.setattr(Adviser, "watch", lambda adviser, *_: setattr(adviser, "advice", fault))
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(served.url)
    served.kiosk.act("learn")
    for language in ("ar", "en"):
        for fault in FAULTS:
            served.rest(0.1)
            expect(page.locator("#notice")).to_have_text(locale(language)["kiosk"][fault])
            for part in page.locator("#notice .scene use").all():
                page.wait_for_function("(part) => part.getBBox().width > 0", arg=part.element_handle())
            notice, camera = (page.locator(name).bounding_box() for name in ("#notice", "#camera"))
            assert notice["width"] <= camera["width"]
            assert notice["height"] < 0.6 * camera["height"]
        served.kiosk.act("language")


def test_the_teacher_checks_a_camera_that_is_upside_down_and_then_a_dark_room(page, served):
    page.goto(f"{served.url}/teacher#settings")
    page.fill("[name=password]", PASSWORD)
    page.click("[name=sign_in]")
    with served.showing(rotated(picture("ش"), 180)):
        page.click("[name=check_camera]")
        expect(page.locator("dialog .preview")).to_be_visible()
        expect(page.locator("#camera-check .done")).to_contain_text("180°")
    expect(page.locator("[name=rotation]")).to_have_value("180")
    with served.showing(picture(None) // 8):
        page.click("[name=check_camera]")
        expect(page.locator("#camera-check")).to_contain_text(locale("ar")["teacher"]["camera_undecided"])
    expect(page.locator('#camera-check [data-fault="light"]')).to_be_visible()
    expect(page.locator("[name=rotation]")).to_have_value("180")
