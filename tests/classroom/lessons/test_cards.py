from harf.classroom.lessons.cards import Card
from harf.classroom.results import Miss


def sittings_that_ask(answer, count=40):
    card, asked = Card(), []
    for sitting in range(count):
        if card.due <= sitting:
            asked.append(sitting)
            card = card.answered(answer(sitting), sitting=sitting, was_shown=card.needs_showing)
    return asked


def test_a_known_sign_comes_back_after_gaps_that_double():
    assert sittings_that_ask(lambda _: None) == [0, 1, 3, 7, 15, 31]


def test_a_wrong_sign_goes_back_to_the_first_box():
    assert sittings_that_ask(lambda sitting: Miss("ت") if sitting == 7 else None, 16) == [
        0,
        1,
        3,
        7,
        8,
        9,
        11,
        15,
    ]


def test_not_sure_brings_a_sign_back_at_once_and_costs_no_box():
    assert sittings_that_ask(lambda sitting: Miss() if sitting == 7 else None, 20) == [0, 1, 3, 7, 8, 9, 17]


def test_neither_copying_nor_repeating_within_a_sitting_makes_a_sign_known():
    card = Card()
    for sitting, was_shown in ((0, True), (0, False), (0, False), (1, True), (2, True)):
        card = card.answered(None, sitting=sitting, was_shown=was_shown)
    assert card.status == "learning"
    assert card.answered(None, sitting=3, was_shown=False).status == "known"


def test_the_status_tells_not_sure_from_wrong_and_follows_the_latest_answers():
    card, statuses = Card(), []
    for miss in (Miss(), Miss("ت"), Miss("ت"), None, None):
        card = card.answered(miss, sitting=0, was_shown=True)
        statuses.append(card.status)
    assert statuses == ["unsure", "unsure", "wrong", "wrong", "learning"]
    assert card.tally == (5, 3, 1, (("ت", 2),))
