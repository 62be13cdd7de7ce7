"""The alphabet: every letter, with one letter's sign large enough to copy."""

from typing import Any

from harf.classroom.activities.activity import HOME, Activity, Context
from harf.classroom.activities.learn import Learn
from harf.classroom.targets import Target

_COLUMNS = 5


class Chart(Activity):
    screen = "chart"
    main_action = "practise"
    item_actions = ("show", "practise")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._signs = tuple(context.alphabet.poses)
        self._place = 0

    def afresh(self, context: Context) -> "Chart":
        chart = Chart(context)
        onward = (*self._signs[self._place :], *reversed(self._signs[: self._place]))
        chart._place = next((chart._signs.index(sign) for sign in onward if sign in chart._signs), 0)
        return chart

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
            return Learn(self.context, self._signs[self._place])
        if action == "jump":
            below = self._place + _COLUMNS
            self._place = below if below < len(self._signs) else self._place % _COLUMNS
        else:
            self._place = (self._place + self.step_toward(action)) % len(self._signs)
        return None

    def touch(self, action: str, item: str) -> Activity | None:
        if item not in self._signs:
            return None
        self._place = self._signs.index(item)
        return None if action == "show" else self.act("practise")

    def view(self) -> dict[str, Any]:
        side = self.alphabet.clear_side(self._signs[self._place] if self._signs else None)
        return {"signs": self._signs, "place": self._place, "columns": _COLUMNS, "turn": side}
