"""The end of a sitting: a star, and with the last of a lesson's stars its prize."""

from collections.abc import Callable
from typing import Any

from harf.classroom.activities.activity import HOME, Activity, Context
from harf.classroom.lessons.course import Lesson
from harf.classroom.lessons.pupil import STARS_IN_A_LESSON
from harf.classroom.lessons.turn import Turn
from harf.classroom.targets import Target

REWARD_SECONDS = 5

Leave = Callable[[Context], Activity]


class Reward(Activity):
    screen = "reward"
    main_action = "onward"

    def __init__(self, context: Context, turn: Turn, lesson: Lesson, *, leave: Leave) -> None:
        super().__init__(context)
        self._leave, self._until = leave, context.now + REWARD_SECONDS
        self._view = {
            "pupil": turn.picture,
            "stars": turn.pupil.stars.get(lesson.id, 0),
            "most_stars": STARS_IN_A_LESSON,
            "prize": lesson.prize,
        }

    def afresh(self, context: Context) -> Activity:
        return self._leave(context)

    def targets(self) -> tuple[Target, ...]:
        return (HOME, Target("onward", 3))

    def act(self, action: str) -> Activity:
        return self._leave(self.context)

    def advance(self) -> Activity | None:
        return self._leave(self.context) if self.context.now >= self._until else None

    def view(self) -> dict[str, Any]:
        return self._view
