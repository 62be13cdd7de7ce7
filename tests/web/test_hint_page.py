"""The drills' hints in headless Chromium, through the real pipeline."""

import pytest
from playwright.sync_api import expect

from harf.core.wording import locale
from tests.web.test_kiosk_page import open_mode, use_words


@pytest.mark.parametrize(
    ("word", "made", "symbol", "key"),
    [
        ("ص", "ش", "hint", "whole_hand"),
        ("ت", "ع", "turn", "turned"),
        ("مم", "م", "replay", "try_again"),
    ],
)
def test_a_hint_is_a_picture_and_a_sentence_that_fits_in_each_language(page, served, word, made, symbol, key):
    use_words(served, word)
    open_mode(page, served, "word")
    served.rest(0.5)
    served.play(made, lower=False)
    served.show(made, 3)
    feedback = page.locator("#feedback")
    for language in ("ar", "en"):
        expect(feedback).to_contain_text(locale(language)["kiosk"][key])
        expect(page.locator(f'#card .correction:has([href$="#{symbol}"])')).to_be_visible()
        assert feedback.evaluate("bar => bar.scrollHeight <= bar.clientHeight")
        page.keyboard.press("l")
