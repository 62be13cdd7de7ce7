import pytest

from benchmarks.soak.verdict import Lesson, judge

STEADY = Lesson(memory_mb=120, threads=9, open_files=8, longest_text=80)


def misses(lessons):
    return [figure.name for figure in judge(lessons) if not figure.met]


def test_a_day_that_only_warms_up_passes():
    assert misses([STEADY._replace(memory_mb=90)] * 4 + [STEADY] * 28) == []


@pytest.mark.parametrize("field", Lesson._fields)
def test_a_steady_leak_fails(field):
    leak = 8 if field == "longest_text" else 1
    lessons = [STEADY._replace(**{field: getattr(STEADY, field) + leak * number}) for number in range(32)]
    assert len(misses(lessons)) == 1


def test_a_kiosk_that_stops_writing_fails():
    assert misses([STEADY] * 31 + [STEADY._replace(longest_text=0)]) == ["least text in a lesson"]
