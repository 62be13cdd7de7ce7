from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harf.alphabets.vocabulary import Vocabulary
from harf.classroom.alphabet import Alphabet
from harf.classroom.list_reading.files import decode_list
from harf.classroom.setup import MAX_WORDS, Setup, WordList
from harf.classroom.spellable import spell_entries, unspellable, words_needing
from harf.classroom.starter_lists import starter_setup
from harf.classroom.wordlists import check_entries, with_edited_list
from harf.core.refusal import Refusal
from tests.classroom.lists import ARABIC, parsed, words_of
from tests.kiosk.rig import bundle


@pytest.mark.parametrize(
    "text",
    [
        "باب,سلام,قمر",
        "باب، سلام؛ قمر",
        "باب;سلام;قمر;;;\r\n;;;\r\n",
        "\N{BYTE ORDER MARK}باب\r\n\r\nسلام\r\nقمر\r\n",
        '"باب","سلام"\r"قمر",""',
        "sep=;\r\nباب;سلام;قمر",
        "باب\tسلام\tقمر",
        "باب سلام\N{NO-BREAK SPACE}قمر",
        "بَابٌ سَلَام قَـــمَر",
        "\N{RIGHT-TO-LEFT MARK}باب س\N{ARABIC LIGATURE LAM WITH ALEF FINAL FORM}م قمر",
        "• باب\n• سلام\n- قمر\nباب",
        "| باب | سلام | قمر |",
        "كلمات الصف الثاني,,\r\nم,الكلمة,ملاحظات\r\n1,باب,سهلة\r\n2,سلام,\r\n3,قمر,صعبة",
        "الكلمات;\nم;الكلمة\n1;باب\n2;سلام\n3;قمر",
        "Words\nباب,سلام\nقمر",
        "1. باب\n٢\N{ARABIC TATWEEL}سلام\n3،قمر",
        "أ- باب\nب) سلام\nهـ. قمر",
        "الرقم,الكَلِمَة:,الرقم,الكلمة\n1,باب,2,سلام\n3,قمر,,",
    ],
)
def test_a_list_as_teachers_save_it_reads_like_a_clean_one(text):
    assert words_of(text) == ["باب", "سلام", "قمر"]
    assert {refused.reason for refused in parsed(text).refused} <= {"not_a_word", "other_column"}


@given(
    st.lists(st.text([*ARABIC.signs[:28], *"أةى\N{ARABIC FATHA}"], min_size=1), min_size=1).map("\r\n".join),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_list_in_any_form_of_unicode_is_the_same_text(text, encoding):
    assert decode_list(text.encode(encoding)) == text


def test_what_a_sheet_holds_beside_its_words_is_reported():
    found = parsed("الصف الثاني,,\nم,الكلمة,ملاحظات\n1,باب,سهلة")
    assert [refused.word for refused in found.refused] == ["الصف الثاني", "سهلة"]


@pytest.mark.parametrize(
    ("text", "words"), [("1. 25\n2. 300", ["25", "300"]), ("12,3\n45,6", ["12", "3", "45", "6"])]
)
def test_with_signs_for_digits_only_numbers_that_count_up_are_markers(text, words):
    digits = Vocabulary(name="digits", signs=tuple("0123456789"))
    assert words_of(text, digits) == words


@pytest.mark.parametrize(
    "text", ["باب, الكلمة, قمر", "باب\nالكلمة\nقمر", "باب,الكلمة\nقمر", "ب- ت- ث", "ب\nت\nث"]
)
def test_words_that_resemble_a_heading_or_a_marker_are_kept(text):
    assert len(words_of(text)) == 3


def test_each_refused_word_has_its_reason():
    refused = parsed("باب، door، ب٣، پنير، ء، " + "ب" * 17).refused
    assert [entry.reason for entry in refused] == ["latin", "digit", "letter", "no_still_sign", "too_long"]


def test_too_many_words_are_refused():
    letters = ARABIC.signs[:11]
    with pytest.raises(Refusal, match=str(MAX_WORDS)):
        parsed(" ".join(a + b + c for a in letters for b in letters for c in letters))


def test_every_starter_word_can_be_saved_again_as_it_is():
    lists = starter_setup(ARABIC).lists
    assert len(lists) >= 3
    for starter in lists:
        assert [word.written for word in check_entries(starter.words, ARABIC).words] == list(starter.words)


def test_an_entry_of_two_words_is_one_word_whose_space_has_no_sign():
    words, refusals = spell_entries(["فرس النهر", "يد", "نجم پحر", "بَاب"], ARABIC)
    assert [word.written for word in words] == ["فرس النهر", "يد", "باب"]
    assert (words[0].signs, words[0].folded) == (tuple("فرسالنهر"), ())
    assert [refusal.word for refusal in refusals] == ["نجم پحر"]


def test_pupils_are_given_a_phrase_whole():
    alphabet = Alphabet(bundle(), Setup(lists=(WordList("any", ("فرس النهر",)),)))
    assert [word.written for word in alphabet.words] == ["فرس النهر"]


def test_the_words_that_depend_on_a_sign_are_found():
    taught = replace(ARABIC, signs=(*ARABIC.signs, "پ", "أ"))
    words = ["پنير", "باب", "أسد", "جبن پنير", "پيڤ"]
    assert unspellable(words, taught) == ["پيڤ"]
    assert words_needing("پ", words, taught) == ["پنير", "جبن پنير"]
    assert words_needing("أ", words, taught) == []


@pytest.mark.parametrize(
    ("in_use", "old", "new", "names", "then_in_use"),
    [
        ("c", "a", "a", "abc", "c"),
        ("c", "a", "x", "xbc", "c"),
        ("b", "b", "x", "axc", "x"),
        ("", "a", "x", "xbc", "x"),
        ("b", "c", "a", "ba", "b"),
        ("a", "c", "a", "ba", "a"),
        ("b", "gone", "x", "abcx", "b"),
    ],
)
def test_editing_keeps_a_lists_place_and_the_pupils_list(in_use, old, new, names, then_in_use):
    setup = Setup(lists=tuple(WordList(name, ("باب",)) for name in "abc"), active_list=in_use)
    edited = with_edited_list(setup, old, WordList(new, ("يد",)))
    assert ("".join(each.name for each in edited.lists), edited.list_in_use.name) == (names, then_in_use)
    assert [each.name for each in edited.lists if each.words == ("يد",)] == [new]


@given(
    st.binary()
    | st.text().map(str.encode)
    | st.lists(
        st.sampled_from([*'\n\n,;:،()-"1 \t', "الكلمة", "الاسم", "ملاحظات", "باب", "أحمد", "الأسبوع", "أ"]),
        min_size=9,
    )
    .map("".join)
    .map(str.encode)
    | st.text(st.characters(min_codepoint=0x600, max_codepoint=0x6FF)).map(str.encode)
)
def test_any_file_gives_a_refusal_or_words_that_can_be_stored_and_read_again(content):
    try:
        words = words_of(content)
    except Refusal:
        return
    edited = parsed("، ".join([*words, ""]))  # as the page offers a list for editing
    assert [word.written for word in edited.words] == words
