"""Whether a day's measurements are flat."""

from typing import NamedTuple

from benchmarks.figures import Figure, at_least, at_most

LESSONS_A_ROUND = 4  # an hour, in which every frame size comes once


class Lesson(NamedTuple):
    memory_mb: float
    threads: int
    open_files: int
    longest_text: int


def judge(lessons):
    """The last hour against the second, since caches fill during the first."""
    early, late = lessons[LESSONS_A_ROUND : 2 * LESSONS_A_ROUND], lessons[-LESSONS_A_ROUND:]
    for field, name, unit, limit in (
        ("memory_mb", "growth in memory", "MB", 8),
        ("threads", "growth in threads", "", 0),
        ("open_files", "growth in open files", "", 0),
    ):
        before, after = (min(getattr(lesson, field) for lesson in hour) for hour in (early, late))
        yield Figure(name, after - before, unit, at_most(limit))
    yield Figure("longest text on screen", max(lesson.longest_text for lesson in lessons), "", at_most(200))
    yield Figure("least text in a lesson", min(lesson.longest_text for lesson in lessons), "", at_least(20))
