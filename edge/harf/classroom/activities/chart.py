"""The alphabet chart. Any letter on it leads to practising that letter."""

from typing import Any

from harf.classroom.activities.activity import HOME, Activity, Lesson
from harf.classroom.activities.learn import Learn
from harf.classroom.targets import Target

_ROW_JUMP = 5


class Chart(Activity):
    screen = "chart"

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson)
        self._signs = tuple(lesson.alphabet.poses)
        self._place = 0
        self._leftward = 1 if lesson.alphabet.vocabulary.direction == "rtl" else -1

    def targets(self) -> tuple[Target, ...]:
        if not self._signs:
            return (HOME,)
        return (
            HOME,
            Target("right", 1, repeats=True),
            Target("hand", 2),
            Target("practise", 3),
            Target("left", 4, repeats=True),
            Target("jump", 5, repeats=True),
        )

    def act(self, action: str) -> Activity | None:
        if action == "practise":
            return Learn(self.lesson, self._signs[self._place])
        moves = {"left": self._leftward, "right": -self._leftward, "jump": _ROW_JUMP}
        self._place = (self._place + moves[action]) % len(self._signs)
        return None

    def touch(self, sign: str) -> Activity | None:
        return Learn(self.lesson, sign) if sign in self._signs else None

    def view(self) -> dict[str, Any]:
        return {"signs": self._signs, "place": self._place}
