"""Find your picture. A touch takes one; buttons and a dwelling hand narrow them down by thirds."""

import math
from itertools import pairwise
from typing import Any

from harf.classroom.activities.activity import HOME, Activity, Context
from harf.classroom.activities.path import Path
from harf.classroom.lessons.turn import Turn
from harf.classroom.targets import ROWS, Target

_NEW_PICTURES = 9


class Picker(Activity):
    screen = "lessons"
    item_actions = ("show",)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._is_joining = False
        self._steps: list[tuple[str, ...]] = []
        """The pictures that were left after each choice of a row."""

    def targets(self) -> tuple[Target, ...]:
        rows = (Target(f"row-{n}", ROWS + n) for n in range(len(self._rows())))
        if self._steps or self._is_joining:
            return (HOME, Target("back", 1), *rows)
        may_join = self._free() and self.context.register.records.pupils
        return (HOME, Target("guest", 1), *([Target("join", 2)] if may_join else []), *rows)

    def act(self, action: str) -> Activity | None:
        if action == "guest":
            return self._begin(None)
        if action == "join":
            self._is_joining = True
        elif action == "back" and self._steps:
            self._steps.pop()
        elif action == "back":
            self._is_joining = False
        else:
            row = self._rows()[int(action.removeprefix("row-"))]
            if len(row) == 1:
                return self._begin(row[0])
            self._steps.append(row)
        return None

    def touch(self, action: str, item: str) -> Activity | None:
        return self._begin(item) if item in self._pictures() else None

    def view(self) -> dict[str, Any]:
        return {"rows": self._rows(), "is_new": self._offers_free_pictures()}

    def _free(self) -> list[str]:
        is_open = self.context.course.plan.new_pupils and self.context.register.is_loaded
        return self.context.register.records.free_pictures[:_NEW_PICTURES] if is_open else []

    def _offers_free_pictures(self) -> bool:
        """Never beside those that are taken, or a newcomer would choose a classmate's."""
        return self._is_joining or not self.context.register.records.pupils

    def _pictures(self) -> tuple[str, ...]:
        offered = self._free() if self._offers_free_pictures() else self.context.register.records.pupils
        return tuple(picture for picture in offered if not self._steps or picture in self._steps[-1])

    def _rows(self) -> list[tuple[str, ...]]:
        pictures = self._pictures()
        ends = [math.ceil(len(pictures) * row / ROWS) for row in range(ROWS + 1)]
        return [pictures[start:end] for start, end in pairwise(ends) if start < end]

    def _begin(self, picture: str | None) -> Activity:
        register = self.context.register
        if picture and picture not in register.records.pupils:
            register.change(lambda records: records.joined_by(picture))
        return Path(self.context, Turn(register, picture, is_demo=self.context.is_demo))
