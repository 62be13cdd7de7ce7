import shutil

import pytest

from tests.kiosk.rig import Rig


@pytest.fixture
def served(tmp_path):
    with Rig(tmp_path, serve=True) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if program is None:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        from playwright.sync_api import expect

        expect.set_options(timeout=20_000)
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """Fails the test on any script error, and on any request that leaves the kiosk."""
    faults = []
    with browser.new_context(viewport={"width": 800, "height": 480}, has_touch=True) as context:
        opened = context.new_page()
        opened.on("pageerror", lambda error: faults.append(str(error)))
        opened.on("dialog", lambda dialog: dialog.accept())
        own = ("http://127.0.0.1:", "data:")
        opened.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        yield opened
    assert faults == []
