import pytest
from hypothesis import given
from hypothesis import strategies as st

from harf.alphabets.vocabulary import Vocabulary, load_vocabulary
from harf.classroom.setup import MAX_WORDS, WordList
from harf.classroom.wordlists import decode_list, parse_list, starter_setup
from harf.core.refusal import Refusal

ARABIC = load_vocabulary("arabic")


def words_of(content):
    return [word.written for word in parse_list(decode_list(content), ARABIC).words]


@pytest.mark.parametrize(
    "text",
    [
        "باب,سلام,قمر",
        "باب، سلام؛ قمر",
        "باب;سلام;قمر;;;\r\n;;;\r\n",
        "\N{BYTE ORDER MARK}باب\r\n\r\nسلام\r\nقمر\r\n",
        '"باب","سلام"\r"قمر",""',
        "sep=;\r\nباب;سلام;قمر",
        "باب\tسلام\N{NO-BREAK SPACE}قمر",
        "بَابٌ سَلَام قَـــمَر",
        "\N{RIGHT-TO-LEFT MARK}باب س\N{ARABIC LIGATURE LAM WITH ALEF FINAL FORM}م قمر",
        "• باب\n• سلام\n- قمر\nباب",
        "| باب | سلام | قمر |",
        "كلمات الصف الثاني,,\r\nم,الكلمة,ملاحظات\r\n1,باب,سهلة\r\n2,سلام,\r\n3,قمر,صعبة",
        "الكلمات;\nم;الكلمة\n1;باب\n2;سلام\n3;قمر",
        "Words\nباب,سلام\nقمر",
        "1. باب\n٢\N{ARABIC TATWEEL}سلام\n3,قمر",
        "أ- باب\nب) سلام\nهـ. قمر",
        "الرقم,الكَلِمَة:,الرقم,الكلمة\n1,باب,2,سلام\n3,قمر,,",
    ],
)
def test_a_list_as_teachers_save_it_reads_like_a_clean_one(text):
    parsed = parse_list(decode_list(text.encode()), ARABIC)
    assert [word.written for word in parsed.words] == ["باب", "سلام", "قمر"]
    assert {refused.reason for refused in parsed.refused} <= {"not_a_word"}


@given(
    st.lists(st.text([*ARABIC.signs[:28], *"أةى\N{ARABIC FATHA}"], min_size=1), min_size=1).map("\r\n".join),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_list_in_any_form_of_unicode_is_the_same_text(text, encoding):
    assert decode_list(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "content", ["باب".encode("cp1256"), "باب".encode("utf-16-le"), b"word,???,????", b"PK\x03\x04\x14\x00"]
)
def test_a_file_whose_letters_cannot_be_read_is_told_how_to_be_saved(content):
    with pytest.raises(Refusal, match="CSV UTF-8"):
        words_of(content)


def test_what_a_sheet_holds_beside_its_words_is_reported():
    parsed = parse_list("الصف الثاني,,\nم,الكلمة,ملاحظات\n1,باب,سهلة", ARABIC)
    assert [refused.word for refused in parsed.refused] == ["الصف الثاني", "سهلة"]


@pytest.mark.parametrize(
    ("text", "words"), [("1. 25\n2. 300", ["25", "300"]), ("12,3\n45,6", ["12", "3", "45", "6"])]
)
def test_with_signs_for_digits_only_numbers_that_count_up_are_markers(text, words):
    digits = Vocabulary(name="digits", signs=tuple("0123456789"))
    assert [word.written for word in parse_list(text, digits).words] == words


@pytest.mark.parametrize(
    "text", ["باب, الكلمة, قمر", "باب\nالكلمة\nقمر", "باب,الكلمة\nقمر", "ب- ت- ث", "ب\nت\nث"]
)
def test_words_that_resemble_a_heading_or_a_marker_are_kept(text):
    assert len(words_of(text.encode())) == 3


def test_each_refused_word_has_its_reason():
    refused = parse_list("باب door ب٣ پنير ء " + "ب" * 17, ARABIC).refused
    assert [entry.reason for entry in refused] == ["latin", "digit", "letter", "no_still_sign", "too_long"]


def test_too_many_words_are_refused():
    letters = ARABIC.signs[:11]
    with pytest.raises(Refusal, match=str(MAX_WORDS)):
        parse_list(" ".join(a + b + c for a in letters for b in letters for c in letters), ARABIC)


def test_every_starter_word_has_still_signs_for_all_its_letters():
    lists = starter_setup(ARABIC).lists
    assert len(lists) >= 3
    for starter in lists:
        parsed = parse_list(" ".join(starter.words), ARABIC)
        assert [word.written for word in parsed.words if not word.folded] == list(starter.words)


@given(
    st.binary()
    | st.text().map(str.encode)
    | st.text(st.characters(min_codepoint=0x600, max_codepoint=0x6FF)).map(str.encode)
)
def test_any_file_gives_a_refusal_or_words_that_can_be_stored_and_read_again(content):
    try:
        words = words_of(content)
    except Refusal:
        return
    assert words_of("\n".join(WordList("any", tuple(words)).words).encode()) == words
