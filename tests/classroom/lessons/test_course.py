"""The course as the questions that it asks, with no screen."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.term.simulation import UNREADABLE, practised
from harf.alphabets.letter_order import letter_groups
from harf.alphabets.numerals import NUMERALS
from harf.alphabets.picture_words import picture_svg
from harf.alphabets.vocabulary import load_vocabulary
from harf.classroom.lessons.course import Course
from harf.classroom.lessons.pupil import KEPT_SITTINGS, Pupil, Score
from harf.classroom.lessons.questions import remaining
from harf.classroom.lessons.register import PICTURES, Records
from harf.classroom.lessons.reports import suspect_signs, trend
from harf.classroom.results import Miss
from harf.classroom.setup import Plan, Setup, TaughtSign, WordList
from tests.kiosk.rig import bundle

COURSE = Course(bundle(), Setup())
LETTERS = bundle().vocabulary.signs


def planned(*words, **plan):
    return Course(bundle(), Setup(lists=(WordList("mine", words),), plan=Plan(**plan)))


def sit(course, pupil, lesson=None, missing=""):
    """Gives the pupil after one sitting, and what was asked. A word is asked as a tuple of its signs."""
    lesson, asked, chance = lesson or course.next_for(pupil), [], Random(pupil.sittings)
    pupil = pupil.at(lesson.id)
    while True:
        spelled = ["".join(each) for each in asked if isinstance(each, tuple)]
        signs, words = remaining(course, lesson, pupil, spelled=spelled, random=chance)
        if not signs and not words:
            return pupil.with_star(lesson.id), asked
        asked.append(signs[0] if signs else words[0].word.signs)
        assert len(asked) < 50
        for sign in signs[:1] or asked[-1]:
            miss = Miss("ظ") if sign in missing else None
            pupil = pupil.answered(sign, miss, was_shown=pupil.card(sign).needs_showing)
        pupil = pupil.past_sign(signs[0]) if signs else pupil.past_word()


def words_in(asked):
    return ["".join(each) for each in asked if isinstance(each, tuple)]


@pytest.mark.parametrize("name", ["arabic", "tanzanian"])
def test_the_groups_hold_every_sign_once(name):
    vocabulary = load_vocabulary(name)
    assert sorted(sign for group in letter_groups(vocabulary) for sign in group) == sorted(vocabulary.signs)


def test_every_pupil_and_prize_has_a_picture_of_its_own():
    prizes = [lesson.prize for lesson in planned(signs=("ب",)).lessons]
    assert len({picture_svg(name) for name in (*PICTURES, *prizes)}) == len(PICTURES) + len(prizes) == 133


@pytest.mark.parametrize("missing", ["", (*LETTERS, *NUMERALS)], ids=["all right", "all wrong"])
def test_a_pupil_gets_through_the_whole_course_alone_and_words_use_only_letters_already_met(missing):
    pupil, met, lessons, words = Pupil(), set(), [], 0
    for _ in range(3 * len(COURSE.ready)):
        lessons.append(COURSE.next_for(pupil).id)
        pupil, asked = sit(COURSE, pupil, missing=missing)
        for each in asked:
            assert met >= {*each} if isinstance(each, tuple) else not met.add(each)
        words += len(words_in(asked))
    assert lessons == [lesson.id for lesson in COURSE.ready for _ in range(3)]
    assert (met, words) == ({*LETTERS, *NUMERALS}, 8 * 3 * 3 + 3 * 3 * 5)


@settings(max_examples=15)
@given(st.lists(st.sampled_from(COURSE.ready), max_size=4), st.sets(st.sampled_from(LETTERS), max_size=6))
def test_in_any_order_of_lessons_no_word_has_an_unmet_or_exempt_letter(lessons, exempt):
    course, pupil, met = planned(exempt=tuple(exempt)), Pupil(), set()
    for lesson in lessons:
        pupil, asked = sit(course, pupil, lesson)
        for each in asked:
            assert met >= {*each} if isinstance(each, tuple) else not met.add(each)
    assert not met & exempt


def test_a_hard_letter_comes_back_in_every_sitting_and_an_easy_one_ever_more_seldom():
    pupil, sittings = Pupil(), []
    for _ in range(12):
        pupil, asked = sit(COURSE, pupil, missing="ح")
        sittings.append(asked)
    assert all(asked.count("ح") == 2 for asked in sittings)
    assert sum("م" in asked for asked in sittings[3:]) <= 2


def test_a_passed_letter_is_not_asked_but_is_in_words_and_an_exempt_one_is_in_neither():
    _, asked = sit(COURSE, Pupil().marked("ا", "passed").marked("ح", "exempt").marked("م", "exempt"))
    assert asked[:2] == ["ب", "ل"] and "باب" in words_in(asked)
    assert not any({*each} & {*"حم"} for each in asked)


def test_a_lesson_whose_letters_are_all_passed_or_hidden_is_left_behind():
    course = Course(bundle(), Setup(hidden=("ا", "ب"), plan=Plan(exempt=("م",))))
    assert course.next_for(Pupil().marked("ل", "passed").marked("ح", "exempt")).id == "letters-2"


def test_this_weeks_lesson_comes_first_until_it_has_its_stars():
    course, pupil, lessons = planned(lesson="letters-4"), Pupil(), []
    for _ in range(4):
        lessons.append(course.next_for(pupil).id)
        pupil, _ = sit(course, pupil)
    assert lessons == ["letters-4"] * 3 + ["letters-1"]


def test_a_teachers_lesson_takes_from_her_list_only_the_words_that_can_be_spelled_yet():
    _, asked = sit(planned("شمس", "قمر", "مس", "أمس", signs=tuple("شمس"), word_list="mine"), Pupil())
    assert asked[:3] == list("شمس") and sorted(words_in(asked)) == ["شمس", "مس"]


def test_a_lesson_of_words_first_teaches_the_letters_that_they_need():
    assert sit(planned("يد", word_list="mine"), Pupil())[1] == ["ي", "د", ("ي", "د")]


def test_a_lesson_of_words_that_has_none_to_give_holds_nobody_up():
    assert planned("ماء", "يد", word_list="mine", exempt=("د",)).next_for(Pupil()).id == "letters-1"


def test_a_sign_that_nearly_everyone_misses_is_put_down_to_the_kiosk_until_it_is_read():
    records = practised(COURSE, pupils=8, days=4)
    assert suspect_signs(records, COURSE) == [UNREADABLE]
    assert suspect_signs(records, planned(exempt=(UNREADABLE,))) == []
    assert suspect_signs(replace(records, pupils={}), COURSE) == [UNREADABLE]  # as guests would leave it
    assert suspect_signs(replace(records, pupils={"cat": records.pupils["cat"]}), COURSE) == []
    for picture in 2 * [*records.pupils]:
        records = records.with_changed(
            picture, lambda pupil: pupil.answered(UNREADABLE, None, was_shown=True)
        )
    assert suspect_signs(records, COURSE) == suspect_signs(Records(), COURSE) == []


@pytest.mark.parametrize(
    ("scores", "direction"),
    [
        ([], None),
        ([(9, 0, 1)], None),
        ([(5, 0, 5), (9, 0, 1)], "rising"),
        ([(8, 0, 2), (9, 0, 1)], "rising"),
        ([(9, 0, 1)] * 20 + [(5, 0, 5)] * 5, "falling"),
        ([(9, 0, 0), (2, 7, 0)], "steady"),
    ],
)
def test_the_trend_is_not_pulled_down_by_the_kiosks_doubts(scores, direction):
    assert trend([Score(*score) for score in scores]) == direction


def test_a_pupils_record_stops_growing():
    pupil = Pupil()
    for number in range(300):
        pupil = pupil.with_star("letters-1").with_star(f"own-{number}")
    assert (pupil.sittings, len(pupil.history), len(pupil.stars)) == (600, KEPT_SITTINGS, 100)


@pytest.mark.parametrize("setup", [Setup(plan=Plan(exempt=("ح",))), Setup(hidden=("ح",))])
def test_a_letter_that_was_left_out_of_a_finished_lesson_is_taught_once_it_is_back(setup):
    pupil, without = Pupil(), Course(bundle(), setup)
    for _ in range(6):
        pupil, _ = sit(without, pupil)
    pupil, asked = sit(COURSE, pupil)
    assert "ح" in asked and COURSE.next_for(pupil).id == "letters-3"


def test_a_sitting_that_was_left_is_offered_again_though_its_lesson_has_every_star():
    pupil = Pupil()
    for _ in range(3):
        pupil, _ = sit(COURSE, pupil)
    assert COURSE.next_for(pupil.at("letters-1")).id == "letters-2"
    assert COURSE.next_for(pupil.at("letters-1").answered("ا", None, was_shown=False)).id == "letters-1"


def test_the_numbers_are_passed_over_when_all_are_hidden():
    course = Course(bundle(), Setup(hidden=NUMERALS, plan=Plan(lesson="numbers")))
    assert course.next_for(Pupil()).id == "letters-1"


def test_a_taught_number_does_not_come_back_among_letters():
    unlike_any_letter = bundle().poses["ب"][None, ::-1].repeat(12, axis=0)
    course = Course(bundle(), Setup(taught=(TaughtSign("a", "١", unlike_any_letter),)))
    pupil, _ = sit(course, Pupil(), course.find("numbers"))
    assert "١" in course.letters.learnable and "١" not in sit(course, pupil, course.ready[0])[1]
