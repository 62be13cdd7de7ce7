"""Pupils who sit one lesson a day. The questions are the kiosk's own, and only the answers are made up."""

from random import Random

from harf.classroom.lessons.questions import remaining
from harf.classroom.lessons.register import Records
from harf.classroom.results import Miss

UNREADABLE = "ح"
"""A sign that the simulated kiosk seldom reads, whoever makes it."""


def practised(course, *, pupils, days, seed=0):
    chance, records = Random(seed), Records().with_more_pupils(pupils)
    for picture in records.pupils:
        skill = chance.uniform(0.6, 0.95)
        for _ in range(days):
            records = _after_a_sitting(course, records, picture, skill, chance)
    return records


def _after_a_sitting(course, records, picture, skill, chance):
    lesson = course.next_for(records.pupils[picture])
    pupil, readable = records.pupils[picture].at(lesson.id), course.alphabet_of(lesson).learnable
    signs, words = remaining(course, lesson, pupil, spelled=(), random=chance)
    for sign in (*signs, *(sign for entry in words for sign in entry.word.signs)):
        miss = None
        if sign == UNREADABLE and chance.random() < 0.9:
            miss = Miss()
        elif chance.random() > skill:
            miss = Miss(chance.choice([other for other in readable if other != sign] + [None] * 20))
        was_shown = pupil.card(sign).needs_showing
        pupil, records = pupil.answered(sign, miss, was_shown=was_shown), records.counted(sign, miss)
    return records.with_changed(picture, lambda _: pupil.with_star(lesson.id))
