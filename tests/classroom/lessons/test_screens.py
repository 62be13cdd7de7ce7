"""The lessons' screens on made-up probabilities, with no model."""

from dataclasses import replace

import pytest

from harf.classroom.activities.path import WAITING_SECONDS
from harf.classroom.lessons.pupil import Pupil as Progress
from harf.classroom.lessons.register import PICTURES
from harf.classroom.setup import Plan
from tests.classroom.test_activities import Pupil

DOUBTFUL = {"س": 0.5, "ش": 0.5}


def in_class(size):
    pupil = Pupil()
    pupil.register.change(lambda records: records.with_more_pupils(size))
    pupil.act("lessons")
    return pupil


def sitting(picture="cat"):
    pupil = in_class(2)
    pupil.act(*(("show", picture) if picture else ("guest",)))
    pupil.act("begin")
    pupil.rest(0.2)
    return pupil


def screen(pupil):
    return pupil.room.state()["screen"]


def cat(pupil):
    return pupil.register.records.pupils["cat"]


def skip_the_rest(pupil):
    while screen(pupil) == "sitting":
        pupil.act("skip")
        pupil.rest(0.5)


@pytest.mark.parametrize(("size", "most_steps"), [(1, 1), (27, 3), (60, 4), (len(PICTURES), 5)])
def test_each_picture_is_reached_by_rows_alone(size, most_steps):
    pupil = in_class(size)
    for picture in PICTURES[:size]:
        pupil.act("lessons")
        for _ in range(most_steps):
            if screen(pupil) == "lessons":
                assert pupil.act(f"row-{[picture in row for row in pupil.view['rows']].index(True)}")
        assert pupil.view["pupil"] == picture


def test_a_dwelling_hand_takes_one_row_and_not_the_one_that_comes_under_it():
    pupil = in_class(60)
    pupil.hold("ب", 5, x=620)
    assert [len(row) for row in pupil.view["rows"]] == [7, 7, 6]
    pupil.act("back")
    assert [len(row) for row in pupil.view["rows"]] == [20, 20, 20]


def test_a_newcomer_is_offered_only_free_pictures_and_only_while_the_teacher_allows_it():
    pupil = in_class(2)
    pupil.act("show", "horse")
    pupil.act("join")
    assert [picture for row in pupil.view["rows"] for picture in row] == list(PICTURES[2:11])
    pupil.act("show", "horse")
    assert ([*pupil.register.records.pupils], screen(pupil)) == (["cat", "lion", "horse"], "path")
    pupil.change(lambda setup: replace(setup, plan=Plan(new_pupils=False)))
    pupil.act("lessons")
    assert not pupil.act("join")


def test_no_picture_is_given_out_while_the_stored_ones_cannot_be_read():
    pupil = Pupil()
    pupil.register.is_loaded = False
    pupil.act("lessons")
    assert [target["action"] for target in pupil.room.state()["targets"]] == ["start", "guest"]


def test_a_pupil_carries_on_where_they_left_off_and_a_classmate_starts_afresh():
    pupil = sitting()
    pupil.hold("ا")
    for picture, sign in (("lion", "ا"), ("cat", "ب")):
        for action in (("lessons",), ("show", picture), ("begin",)):
            pupil.act(*action)
        assert (pupil.view["pupil"], pupil.view["sign"]) == (picture, sign)


def test_a_sign_is_copied_at_first_and_then_asked_from_memory():
    pupil = sitting()
    assert pupil.view["hint"]
    pupil.hold("ا")
    skip_the_rest(pupil)
    assert (screen(pupil), pupil.view["stars"]) == ("reward", 1)
    pupil.rest(6)
    pupil.act("begin")
    assert (pupil.view["sign"], pupil.view["hint"]) == ("ا", False)


@pytest.mark.parametrize(("shares", "tally"), [(DOUBTFUL, (1, 1, 1, ())), ("س", (1, 1, 0, (("س", 1),)))])
def test_a_sign_that_is_never_read_counts_once_as_what_it_was_and_the_lesson_moves_on(shares, tally):
    pupil = sitting()
    for _ in range(3):
        pupil.hold(shares, 1.5)
        pupil.rest(1)
    pupil.rest(3)
    assert (pupil.view["sign"], cat(pupil).card("ا").tally) == ("ب", tally)


def test_skipping_everything_wins_no_star_and_counts_nothing():
    pupil = sitting()
    skip_the_rest(pupil)
    assert (screen(pupil), cat(pupil).stars, cat(pupil).score, pupil.counted) == ("path", {}, (0, 0, 0), [])


def test_a_poor_picture_counts_nothing_against_a_pupil():
    pupil = sitting()
    pupil.room.note_picture(is_poor=True)
    for _ in range(4):
        pupil.hold("س")
        pupil.rest(1)
    pupil.act("skip")
    assert (cat(pupil).card("ا").status, cat(pupil).score, pupil.counted) == ("learning", (0, 0, 0), [])


def test_the_demo_shows_a_whole_sitting_and_keeps_none_of_it():
    pupil = in_class(1)
    pupil.room.is_demo = True
    pupil.act("show", "cat")
    pupil.act("begin")
    pupil.rest(0.2)
    pupil.hold("س")
    skip_the_rest(pupil)
    assert (screen(pupil), cat(pupil), pupil.counted) == ("reward", Progress(), [])


def test_a_guest_counts_only_for_the_class():
    pupil = sitting(None)
    pupil.hold("ا")
    assert (pupil.counted, cat(pupil)) == ([("ا", False)], Progress())


def test_the_next_child_never_inherits_a_turn():
    pupil = sitting()
    pupil.rest(61)
    assert screen(pupil) == "start"
    pupil.act("learn")
    pupil.hold("ا")
    assert cat(pupil).cards == {}
    pupil.act("lessons")
    pupil.act("show", "cat")
    pupil.hold("ب", WAITING_SECONDS + 1)
    assert screen(pupil) == "start"


def test_the_teachers_changes_reach_a_sitting_that_is_under_way():
    pupil = sitting()
    pupil.register.change(lambda records: records.with_changed("cat", lambda own: own.marked("ا", "passed")))
    pupil.rest(0.1)
    assert pupil.view["sign"] == "ب"
    pupil.change(lambda setup: replace(setup, plan=Plan(exempt=("ب",))))
    assert pupil.view["sign"] == "م"
    pupil.register.change(lambda records: records.without("cat"))
    pupil.hold("م")
    assert (screen(pupil), [*pupil.register.records.pupils]) == ("start", ["lion"])


def test_a_frame_that_was_read_as_letters_is_not_judged_as_a_number():
    pupil = in_class(1)
    for action in (("show", "cat"), ("show", "numbers"), ("begin",)):
        pupil.act(*action)
    assert pupil.room.reads_numerals
    pupil.hold("ا", 2)  # the first of the letters' probabilities, as ١ is of the numbers'
    assert (pupil.view["sign"], pupil.counted) == ("١", [])


def test_a_pupil_who_is_reset_during_a_sitting_starts_from_the_first_lesson():
    pupil = in_class(1)
    for action in (("show", "cat"), ("show", "letters-6"), ("begin",)):
        pupil.act(*action)
    pupil.register.change(lambda records: records.with_changed("cat", lambda _: Progress()))
    pupil.hold("خ", 3)
    assert (screen(pupil), pupil.view["lit"], cat(pupil)) == ("path", "letters-1", Progress())


def test_an_action_that_is_not_offered_takes_no_picture():
    pupil = in_class(1)
    assert (pupil.act("practise", "cat"), screen(pupil)) == (False, "lessons")
