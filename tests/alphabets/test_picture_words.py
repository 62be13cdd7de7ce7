import zipfile
from collections import Counter
from xml.etree import ElementTree

import pytest

from harf.alphabets.picture_words import PICTURES, match_pictures, picture_svg, picture_words, words_using
from harf.alphabets.spelling import spell
from harf.alphabets.vocabulary import Vocabulary, load_vocabulary

ARABIC = load_vocabulary("arabic")
ENTRIES = picture_words(ARABIC)


def pictures(*words):
    return {word: entry.picture for word, entry in match_pictures(words, ARABIC).items()}


def test_over_500_words_are_each_in_their_true_spelling_and_in_the_table_once():
    spellings = [word for entry in ENTRIES for word in (entry.word, *entry.synonyms)]
    assert len({entry.picture for entry in ENTRIES}) > 500
    assert [word.written for word in spell(" ".join(spellings), ARABIC).words] == spellings
    assert [word for word, count in Counter(spellings).items() if count > 1] == []


def test_the_first_level_is_short_and_needs_no_moving_sign():
    first = [entry.word for entry in ENTRIES if entry.level == 1]
    assert len(first) >= 100
    assert [word.written for word in spell(" ".join(first), ARABIC).words if word.folded] == []
    assert max(map(len, first)) == 4


def test_the_archive_holds_just_the_tables_pictures_and_they_are_only_shapes():
    names = {entry.picture for entry in ENTRIES}
    with zipfile.ZipFile(PICTURES) as archive:
        assert set(archive.namelist()) == {f"{name}.svg" for name in names}
    nodes = (node for name in names for node in ElementTree.fromstring(picture_svg(name)).iter())
    assert {node.tag.partition("}")[2] for node in nodes}.isdisjoint({"script", "image", "foreignObject"})


@pytest.mark.parametrize(("letters", "fewest"), [("اب", 2), ("ابتث", 2), ("ابتثجحخ", 6), ("ابملحرعقة", 40)])
def test_early_letters_have_words_which_use_no_others(letters, fewest):
    found = words_using(letters, ARABIC)
    assert len(found) >= fewest
    assert {*"".join(entry.word for entry in found)} <= {*letters}
    assert [entry.level for entry in found] == sorted(entry.level for entry in found)


def test_every_still_letter_is_in_some_word_of_still_letters():
    letters = {sign for sign in ARABIC.signs if len(sign) == 1}
    assert {*"".join(entry.word for entry in words_using(ARABIC.signs, ARABIC))} == letters


@pytest.mark.parametrize(
    ("typed", "picture"),
    [
        ("الأسد", "lion"),
        ("اسد", "lion"),
        ("الاسد", "lion"),
        ("ش\N{ARABIC FATHA}م\N{ARABIC SUKUN}س", "sun"),
        ("المنزل", "house"),
        ("كرسى", "chair"),
        ("الوان", "artist-palette"),
        ("راية", "triangular-flag"),
    ],
)
def test_a_teachers_word_gets_its_picture_however_she_writes_it(typed, picture):
    assert pictures(typed) == {typed: picture}


def test_a_word_that_only_resembles_a_pictured_one_gets_none():
    assert pictures("إذن", "كره", "ما", "فار", "آب", "ال", "الم", "بابه", "صديق") == {}


def test_a_homograph_gets_its_picture_only_among_words_of_its_topic():
    assert "رجل" not in pictures("يد", "عين", "رجل")
    assert "الرجل" not in pictures("رجل", "الرجل", "ولد", "صبي")
    assert pictures("ولد", "بنت", "رجل")["رجل"] == "man-medium"


@pytest.mark.parametrize("name", ["tanzanian", "../words/arabic"])
def test_another_vocabulary_has_no_words(name):
    assert picture_words(Vocabulary(name=name, signs=("a",))) == ()
