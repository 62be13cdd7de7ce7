"""One pupil's lessons, with their stars and prizes. The one to do next is lit."""

from functools import partial
from typing import Any

from harf.classroom.activities.activity import HOME, Activity, Context
from harf.classroom.activities.free import Start
from harf.classroom.activities.sitting import Sitting
from harf.classroom.lessons.course import Lesson
from harf.classroom.lessons.pupil import STARS_IN_A_LESSON
from harf.classroom.lessons.turn import Turn
from harf.classroom.targets import Target

WAITING_SECONDS = 30
"""With no choice made, the turn ends, though a hand is up: it may well be the next pupil's."""


class Path(Activity):
    screen = "path"
    main_action = "begin"
    item_actions = ("show",)

    def __init__(self, context: Context, turn: Turn) -> None:
        super().__init__(context)
        self._turn = turn
        self._light(context.course.next_for(turn.pupil))

    def afresh(self, context: Context) -> "Path":
        return Path(context, self._turn)

    def targets(self) -> tuple[Target, ...]:
        return (
            HOME,
            Target("right", 1, repeats=True),
            Target("begin", 3),
            Target("left", 4, repeats=True),
        )

    def act(self, action: str) -> Activity | None:
        if action == "begin":
            return Sitting(self.context, self._turn, self._lit, leave=partial(Path, turn=self._turn))
        lessons = self.context.course.lessons
        self._light(lessons[(lessons.index(self._lit) + self.step_toward(action)) % len(lessons)])
        return None

    def touch(self, action: str, item: str) -> Activity | None:
        if item == self._lit.id:
            return self.act("begin")
        self._light(self.context.course.find(item) or self._lit)
        return None

    def advance(self) -> Activity | None:
        is_over = self._turn.is_over or self.context.now - self._chosen_at > WAITING_SECONDS
        return Start(self.context) if is_over else None

    def view(self) -> dict[str, Any]:
        course, stars = self.context.course, self._turn.pupil.stars
        return {
            "pupil": self._turn.picture,
            "lessons": [each._asdict() | {"stars": stars.get(each.id, 0)} for each in course.lessons],
            "lit": self._lit.id,
            "this_week": course.this_week and course.this_week.id,
            "most_stars": STARS_IN_A_LESSON,
        }

    def _light(self, lesson: Lesson) -> None:
        self._lit, self._chosen_at = lesson, self.context.now
