"""The locale files against each other, and against the code that names their keys."""

import re

import pytest

from harf.classroom.settings import NAMES
from harf.core.wording import LANGUAGES, locale, wording
from tests.support import ROOT

PACKAGE = ROOT / "edge/harf"


def blanks(language):
    return {
        (section, key): set(re.findall(r"\{(\w+)\}", sentence))
        for section, sentences in locale(language).items()
        for key, sentence in sentences.items()
        if sentence.strip()
    }


def named_in(folder, files, pattern):
    return {key for path in (PACKAGE / folder).rglob(files) for key in re.findall(pattern, path.read_text())}


def test_every_language_has_every_sentence_with_the_same_blanks():
    assert {path.stem for path in (PACKAGE / "locales").iterdir()} == set(LANGUAGES)
    assert all(blanks(language) == blanks("en") for language in LANGUAGES)


def test_no_arabic_sentence_was_left_in_english():
    same = {key for section, key in blanks("ar") if locale("ar")[section][key] == locale("en")[section][key]}
    assert same == set()


@pytest.mark.parametrize(
    ("section", "folder", "files", "pattern", "fewest"),
    [
        ("refusals", "", "*.py", r'(?:Refusal|Refused|Attempts|TooLarge|TooNew|DiskFault)\(\s*"(\w+)"', 20),
        ("notices", "storage", "*.py", r'(?:Notice|notice_about)\("(\w+)"', 8),
        ("kiosk", "web/static/kiosk", "*", r'(?:\bt\(|data-text=)"(\w+)"', 12),
        (
            "teacher",
            "web/static/teacher",
            "*",
            r'(?:\b(?:t|card|help|button)\(\s*|data-text=)"(\w+)"',
            70,
        ),
    ],
)
def test_every_key_that_the_code_names_has_a_sentence(section, folder, files, pattern, fewest):
    named = named_in(folder, files, pattern)
    assert len(named) >= fewest
    assert named - locale("en")[section].keys() == set()


def test_every_setting_has_a_name():
    assert locale("en")["settings"].keys() == NAMES


def test_a_value_stays_text_and_cannot_reorder_the_arabic():
    sentences = wording("notices", "list", name="{name} (b)")
    assert "“{name} (b)”" in sentences["en"]
    assert "\N{FIRST STRONG ISOLATE}{name} (b)\N{POP DIRECTIONAL ISOLATE}" in sentences["ar"]
