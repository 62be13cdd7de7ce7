from pathlib import Path

import pytest

from harf.alphabets.vocabulary import load_vocabulary
from harf.core.errors import InputError
from harf_training.data.labels import choose_vocabulary, name_signs, narrow
from harf_training.data.sources import Source, open_source

ARABIC = load_vocabulary("arabic")


def labelled(*labels, file="{}/1.jpg"):
    return Source(Path("data"), tuple(map(file.format, labels)), labels)


def test_arsl2018_is_known_by_its_file_names():
    source = labelled("ta", "taa", "ya", "yaa", file="top/{0}/{0} (1).JPG")
    assert name_signs(source, ARABIC, keep_folded=True).labels == ("ط", "ت", "ي", "ئ")
    assert name_signs(source, ARABIC).labels == ("ط", "ت", "ي")


@pytest.mark.parametrize("name", ["ta", "taa", "ya", "yaa"])
def test_a_name_that_two_data_sets_use_differently_is_never_guessed(name):
    with pytest.raises(InputError, match=r"--class-names arsl2018 .* --class-names arsl21l"):
        name_signs(labelled("aleff", name), ARABIC)


def test_arsl21l_has_them_the_other_way_round():
    named = name_signs(labelled("ta", "taa", "ya", "yaa"), ARABIC, class_names="arsl21l")
    assert named.labels == ("ت", "ط", "ي")


def test_unambiguous_names_and_other_ways_to_type_a_letter_need_no_option():
    assert name_signs(labelled("Aleff", "bb", ""), ARABIC).labels == ("ا", "ب", "")
    assert name_signs(labelled("Teh_Marbuta", "Tah"), ARABIC).labels == ("ة", "ط")
    assert name_signs(labelled("هـ", "ﻻ", "\N{RIGHT-TO-LEFT MARK}ب", "ک"), ARABIC).labels == (
        "ه",
        "لا",
        "ب",
        "ك",
    )


def test_a_mistyped_label_is_refused_and_starts_no_new_vocabulary():
    source = labelled("aleff", "bb", "sheeen")
    with pytest.raises(InputError, match=r'"sheeen" \(data, sheeen/1.jpg\) is not a sign of the arabic'):
        name_signs(source, choose_vocabulary([source]))


def test_other_labels_make_their_own_vocabulary():
    digits, words = choose_vocabulary([labelled("1", "0", "")]), choose_vocabulary([labelled("باب", "بيت")])
    assert (digits.signs, digits.direction, digits.separator) == (("0", "1"), "ltr", "")
    assert (words.direction, words.separator) == ("rtl", " ")


def test_the_tanzanian_words_are_known_in_any_case():
    source = labelled("barua pepe", "ADA")
    vocabulary = choose_vocabulary([source])
    assert len(vocabulary.signs) == 30 and name_signs(source, vocabulary).labels == ("Barua Pepe", "Ada")


def test_a_model_speaks_only_of_signs_that_it_was_trained_on():
    few = narrow(ARABIC, "ئحجا")
    assert (few.signs, few.look_alikes, few.demo_word) == (tuple("اجحئ"), (("ج", "ح"),), "اجح")
    assert few.folds == {"أ": "ا", "إ": "ا", "آ": "ا", "ء": ""}


def test_the_real_arsl2018(data):
    source = name_signs(open_source(data / "arsl2018.zip"), ARABIC, keep_folded=True)
    assert (len(source), len(set(source.labels)), source.labels.count("ت")) == (54_049, 32, 1838)
