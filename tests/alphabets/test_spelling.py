import pytest
from hypothesis import given
from hypothesis import strategies as st

from harf.alphabets.spelling import Piece, Unspellable, fold, normalise, spell
from harf.alphabets.vocabulary import Vocabulary, load_vocabulary

ARABIC = load_vocabulary("arabic")
LETTERS = [sign for sign in ARABIC.signs if len(sign) == 1]
MARKS = [mark for mark, letter in ARABIC.same_as.items() if not letter]
words = st.text(st.sampled_from(LETTERS), min_size=1, max_size=8)
anything = st.text(st.characters() | st.characters(min_codepoint=0x600, max_codepoint=0x6FF))
presentation_forms = st.text(st.characters(min_codepoint=0xFB50, max_codepoint=0xFEFF))


def signs(text, vocabulary=ARABIC):
    return [list(word.signs) for word in spell(text, vocabulary).words]


@pytest.mark.parametrize(
    ("typed", "true"),
    [
        ("ش\N{ARABIC FATHA}م\N{ARABIC SUKUN}س\N{ARABIC DAMMATAN}", "شمس"),
        ("ش\N{ARABIC FATHA ISOLATED FORM}مس", "شمس"),
        ("ش\N{ARABIC TATWEEL}م\N{ARABIC SHADDA}س", "شمس"),
        ("\N{RIGHT-TO-LEFT MARK}ش\N{ZERO WIDTH SPACE}مس\N{POP DIRECTIONAL ISOLATE}", "شمس"),
        ("ه\N{ARABIC LETTER SUPERSCRIPT ALEF}ذا", "هذا"),
        ("ﺷﻤﺲ", "شمس"),
        ("ﻷ", "لأ"),
        ("ﷲ", "الله"),
        ("ٱلکرسی", "الكرسي"),
        ("ﭐﮐﯽ", "اكي"),
        ("ا\N{ARABIC HAMZA ABOVE}م", "أم"),
        ("بﯿ\N{ARABIC HAMZA ABOVE}ر", "بئر"),
    ],
)
def test_every_way_to_type_a_word_gives_its_true_spelling(typed, true):
    assert [word.written for word in spell(typed, ARABIC).words] == [true]


def test_folded_and_skipped_letters_stay_in_the_spelling_and_are_marked():
    water, mother = spell("ماء أم", ARABIC).words
    assert (water.written, water.signs, water.folded) == ("ماء", ("م", "ا"), (Piece("ء", "", True),))
    assert (mother.written, mother.signs, mother.folded) == ("أم", ("ا", "م"), (Piece("أ", "ا", True),))


def test_matching_folds_hamza_forms_but_keeps_ta_marbuta_apart_from_ha():
    assert fold("أإآؤئىء", ARABIC) == "اااويي"
    assert fold("مدرسة", ARABIC) != fold("مدرسه", ARABIC)


def test_each_letter_gets_its_own_sign_though_two_may_share_one():
    assert signs("الاسم") == [["ا", "ل", "ا", "س", "م"]]


@pytest.mark.parametrize("taught", ["123", "١٢٣"])
@pytest.mark.parametrize("typed", ["321", "٣٢١", "۳۲۱"])
def test_a_number_is_spelled_whichever_digits_it_and_its_signs_were_typed_in(taught, typed):
    (word,) = spell(typed, Vocabulary(name="numbers", signs=tuple(taught))).words
    assert (word.written, word.signs) == (typed, tuple(reversed(taught)))


def test_digits_that_were_taught_apart_stay_apart():
    assert signs("1 ١", Vocabulary(name="numbers", signs=("1", "١"))) == [["1"], ["١"]]


def test_punctuation_ends_a_word():
    assert signs("«باب»،نور؟\r\nيد.") == [list("باب"), list("نور"), list("يد")]


@pytest.mark.parametrize(
    ("word", "character", "reason"),
    [
        ("صف٣", "٣", "digit"),
        ("3", "3", "digit"),
        ("باbا", "b", "latin"),
        *((f"ب{letter}", letter, "letter") for letter in "پچڤگ"),
        ("شمس☀", "☀", "symbol"),
        ("ء", "ء", "no_still_sign"),
    ],
)
def test_a_refused_word_has_its_reason_and_spares_the_others(word, character, reason):
    spelling = spell(f"باب {word} نور", ARABIC)
    assert spelling.refusals == (Unspellable(word, character, reason),)
    assert character in str(spelling.refusals[0])
    assert [word.written for word in spelling.words] == ["باب", "نور"]


def test_other_vocabularies_bring_their_own_rules():
    assert signs("Cab 12", Vocabulary(name="x", signs=tuple("ABC12"))) == [list("CAB"), list("12")]
    phrases = Vocabulary(name="x", signs=("hello", "thank you", "you"), separator=" ")
    assert signs("Hello, thank you", phrases) == [["hello"], ["thank you"]]
    assert [refusal.word for refusal in spell("thank me", phrases).refusals] == ["thank", "me"]


@given(st.lists(words, max_size=4))
def test_text_to_signs_and_back_keeps_the_letters(text):
    assert ["".join(word) for word in signs(" ".join(text))] == text


@given(words, st.data())
def test_marks_change_nothing(word, data):
    marked = "".join(letter + data.draw(st.text(st.sampled_from(MARKS), max_size=2)) for letter in word)
    assert spell(marked, ARABIC) == spell(word, ARABIC)
    assert signs(marked) == [list(word)]


@given(anything | presentation_forms)
def test_any_text_gives_words_whose_signs_match_their_spelling(text):
    assert normalise(normalise(text, ARABIC), ARABIC) == normalise(text, ARABIC)
    for word in spell(text, ARABIC).words:
        assert "".join(piece.written for piece in word.pieces) == word.written
        assert "".join(word.signs) == fold(word.written, ARABIC)
        assert set(word.signs) <= set(ARABIC.signs)
