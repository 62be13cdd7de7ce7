"""The reading drill, and the starter lists that both word drills begin with."""

import pytest

from benchmarks.words import give_aways, questions
from harf.alphabets.picture_words import match_pictures, picture_words
from harf.classroom.activities.read import SPEEDS
from harf.classroom.setup import WordList
from harf.classroom.starter_lists import starter_setup
from tests.classroom.test_activities import Pupil
from tests.kiosk.rig import bundle

STARTERS = starter_setup(bundle().vocabulary).lists


def picks(pupil):
    return {target["text"]: target["action"] for target in pupil.room.state()["targets"] if target["text"]}


def asked(*words):
    return list(questions(bundle(), WordList("test", words), rounds=5))


def test_every_word_is_in_a_list_of_its_level_and_of_its_topic_and_has_its_picture_in_both():
    vocabulary = bundle().vocabulary
    shown = [entry for each in STARTERS for entry in match_pictures(each.words, vocabulary).values()]
    assert sorted(shown) == sorted(2 * picture_words(vocabulary))
    assert starter_setup(vocabulary).within_limits().list_in_use.name == "المستوى 1"


@pytest.mark.parametrize("word_list", [STARTERS[0], STARTERS[3]], ids=["level", "topic"])
def test_neither_end_nor_the_length_gives_most_answers_away(word_list):
    shares = give_aways(bundle(), [word_list], rounds=1)
    assert shares["first letter"] < 0.05 and shares["last letter"] < 0.45 and shares["length"] < 0.4


def test_the_lists_own_words_are_offered_when_they_are_alike():
    assert {frozenset(choices) for _, choices, _ in asked("بيت", "بنت", "بخت")} == {
        frozenset({"بيت", "بنت", "بخت"})
    }


@pytest.mark.parametrize("twins", [{"ما", "ماء"}, {"دجاج", "دجاجة"}])
def test_two_words_with_the_same_signs_or_picture_are_never_offered_together(twins):
    played = asked(*sorted(twins), "باب")
    assert twins <= {answer for answer, _, _ in played}
    assert not any(twins <= {*choices} for _, choices, _ in played)


def test_the_longest_words_are_asked_among_the_longest():
    words = ("فاستسقيناكموها", "والمستشفيات", "بالكهرومغناطيسية")
    assert {answer: {*choices} for answer, choices, _ in asked(*words)} == {word: {*words} for word in words}


@pytest.mark.parametrize(
    ("words", "at_once"),
    [(("نملة", "نحلة", "نخلة"), 3), (("صديق", "درس"), 0), (("جمل", "نمر"), 0)],
    ids=["fair", "the answer has none", "the answer is the only animal"],
)
def test_pictures_that_would_give_the_answer_away_wait_until_their_word_is_picked(words, at_once):
    pupil = Pupil(*words)
    pupil.act("read")
    assert len(pupil.view["pictures"]) == at_once
    offered, plays = picks(pupil), pupil.view["plays"]
    right = offered.pop("".join(pupil.view["signs"]))
    wrong = next(iter(offered.values()))
    pupil.act(wrong)
    assert (wrong in pupil.view["pictures"], pupil.view["verdict"]) == (True, None)
    assert pupil.view["plays"] == plays + 1
    pupil.act(right)
    assert pupil.view["verdict"] == "right"


def test_speed_changes_both_ways_and_stops_at_each_end():
    pupil, speeds = Pupil("باب", "يد"), []
    pupil.act("read")
    for action in ("slower", "slower", *["faster"] * 5, "slower"):
        pupil.act(action)
        speeds.append(SPEEDS.index(pupil.view["letters_per_second"]))
    assert speeds == [0, 0, 1, 2, 3, 4, 4, 3]
