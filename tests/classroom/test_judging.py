"""What the drills say of a hand, on made-up probabilities."""

import pytest

from tests.classroom.test_activities import Pupil

DOUBTFUL = {"س": 0.5, "ش": 0.5}


def spelling(word):
    pupil = Pupil(word)
    pupil.act("word")
    pupil.rest(0.1)
    return pupil


def learning():
    """Has just been praised for ا, with that hand still up, and is asked for ب."""
    pupil = Pupil()
    pupil.act("learn")
    while pupil.view["sign"] == "ا":
        pupil.hold("ا", 0.1)
    pupil.counted.clear()
    return pupil


def spoil_picture(pupil, is_poor=True):
    pupil.room.note_picture(is_poor=is_poor)


def said(pupil):
    return pupil.view["verdict"], pupil.view["correction"]


@pytest.mark.parametrize(
    ("shares", "verdict"),
    [
        ({"ح": 0.5, "س": 0.1}, "right"),
        ({"ح": 0.4, "خ": 0.6}, "right"),
        ({"خ": 0.6, "ح": 0.4}, "unsure"),
        ({"ح": 0.25, "خ": 0.75}, "unsure"),
        ({"ح": 0.3}, "unsure"),
        ({"خ": 1}, "unsure"),
        (DOUBTFUL, "unsure"),
        ({"س": 0.98, "ح": 0.02}, "unsure"),
        ({"س": 1}, "wrong"),
    ],
)
def test_praise_needs_the_best_explanation_and_only_a_clear_unrelated_sign_is_called_wrong(shares, verdict):
    pupil = spelling("ح")
    pupil.hold(shares, 2)
    assert pupil.view["verdict"] == verdict


@pytest.mark.parametrize(("made", "other"), [("ع", "ت"), ("ت", "ع"), ("ذ", "ز"), ("ز", "ذ")])
@pytest.mark.parametrize("share", [0.2, 0.4, 0.5, 0.6, 0.8])
def test_one_hold_is_right_for_one_letter(made, other, share):
    praised = []
    for asked in (made, other):
        pupil = spelling(asked)
        pupil.hold({made: share, other: 1 - share}, 3)
        praised += [asked] * (pupil.view["verdict"] == "right")
    assert praised == [other if share < 1 / 3 else made]


def test_a_small_correction_is_accepted_without_a_new_hold():
    pupil = spelling("ح")
    pupil.hold("ج")
    assert said(pupil) == ("unsure", "finger")
    pupil.hold("ح", 1.5, shape="ج")
    assert pupil.view["verdict"] == "right"


def test_a_long_hold_does_not_also_answer_the_letter_after_next():
    pupil = spelling("ليل")
    pupil.hold("ل", 2)
    pupil.hold("ي", 0.4)
    pupil.hold("ي", 1.5)
    assert pupil.marks() == ["right", "right", "now"]


@pytest.mark.parametrize("pause", [0, 0.2, 0.9])
def test_a_wrong_sign_begun_at_once_gets_a_hint(pause):
    pupil = learning()
    pupil.rest(pause)
    pupil.hold("ت", 0.5)
    assert (pupil.view["verdict"], pupil.view["finger"], pupil.counted) == ("wrong", "middle", [("ب", True)])


def test_a_wrong_sign_straight_after_a_right_one_shows_the_drawing_with_its_hint():
    pupil = spelling("مد")
    pupil.hold("م", 0.4)
    assert not pupil.view["hint"]
    pupil.hold("ذ", 0.5)
    assert (pupil.view["finger"], pupil.view["hint"]) == ("middle", True)


def test_a_hand_that_is_up_as_the_drill_opens_gets_a_hint_and_no_miss():
    pupil = Pupil("ب")
    pupil.act("word")
    pupil.hold("ت", 0.5)
    assert (pupil.view["finger"], pupil.counted) == ("middle", [])


def test_the_last_answers_hand_is_left_alone_then_helped_and_never_blamed():
    pupil = learning()
    pupil.hold("ا", 2)
    assert said(pupil) == (None, None)
    pupil.hold("ا", 1, x=420)
    assert said(pupil) == ("unsure", "finger")
    pupil.hold("ا", 5)
    pupil.act("skip")
    assert pupil.counted == []


@pytest.mark.parametrize(("word", "feedback"), [("مس", ("unsure", "whole_hand")), ("مم", (None, "again"))])
def test_a_hand_that_stays_on_the_last_letter_of_a_word_is_helped(word, feedback):
    pupil = spelling(word)
    pupil.hold("م", 2)
    assert said(pupil) == (None, None)
    pupil.hold("م", 2)
    assert (said(pupil), pupil.counted) == (feedback, [("م", False)])


def test_a_leftover_hand_that_makes_no_sign_is_helped_too():
    pupil = spelling("مب")
    pupil.hold({"س": 0.1}, 0.5)
    pupil.act("skip")
    pupil.hold({"س": 0.1}, 3)
    assert (said(pupil), pupil.counted) == (("unsure", "whole_hand"), [])


def test_the_last_answer_made_again_after_lowering_the_hand_is_a_new_answer():
    pupil = learning()
    pupil.rest(0.8)
    pupil.hold("ا", 0.5)
    assert pupil.counted == [("ب", True)]


def test_the_hand_that_chose_at_the_edge_is_not_blamed_on_its_way_back():
    pupil = spelling("م")
    pupil.hold({"س": 0}, 0.5, x=420)
    pupil.hold("س")
    assert (said(pupil), pupil.counted) == ((None, None), [])


@pytest.mark.parametrize("shares", ["س", "خ", DOUBTFUL])
def test_nothing_is_held_against_a_pupil_while_the_picture_is_poor(shares):
    pupil = spelling("حب")
    spoil_picture(pupil)
    for _ in range(3):
        pupil.rest()
        pupil.hold(shares, 4)
        assert said(pupil) == (None, None)
    pupil.rest()
    spoil_picture(pupil, False)
    pupil.act("skip")
    assert pupil.counted == []


def test_a_right_sign_is_accepted_in_a_poor_picture():
    pupil = spelling("ح")
    spoil_picture(pupil)
    pupil.hold("ح")
    assert pupil.counted == [("ح", False)]


def test_a_hold_begun_in_a_poor_picture_is_helped_and_not_blamed_once_it_clears():
    pupil = spelling("ح")
    spoil_picture(pupil)
    pupil.hold("س", 0.1)
    spoil_picture(pupil, False)
    pupil.hold("س", 4)
    assert (pupil.view["verdict"], pupil.counted) == ("unsure", [])


@pytest.mark.parametrize(("is_poor", "counted"), [(True, []), (False, [("ح", True)])])
def test_skipping_after_a_doubt_is_a_miss_unless_the_picture_is_poor(is_poor, counted):
    pupil = spelling("حب")
    pupil.hold("خ")
    spoil_picture(pupil, is_poor)
    pupil.act("skip")
    assert pupil.counted == counted
