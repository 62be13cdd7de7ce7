"""Learn the letters: copy the drawn hand. Letters that were missed come back sooner."""

from collections import deque
from typing import Any

from harf.classroom.activities.activity import CHEER_SECONDS, HOME, Context
from harf.classroom.activities.drill import Drill
from harf.classroom.targets import Target

STARS_IN_A_ROUND = 5
_AFTER_A_MISS = 2
_AFTER_A_SKIP = 6


class Learn(Drill):
    screen = "learn"

    def __init__(self, context: Context, first: str = "") -> None:
        super().__init__(context)
        self._queue = deque(context.alphabet.learnable)
        self._queue.rotate(-self._queue.index(first) if first in self._queue else 0)
        self._stars = 0
        self._cheer_until: float | None = None
        self._next()

    def afresh(self, context: Context) -> "Learn":
        learn = Learn(context)
        signs = (learn._shown, *learn._queue)
        upcoming = (self._shown, *self._queue) if self._cheer_until is None else self._queue
        learn._queue = deque(dict.fromkeys((*(sign for sign in upcoming if sign in signs), *signs)))
        learn._stars = self._stars
        learn._next()
        return learn

    @property
    def shown_sign(self) -> str:
        return self._shown

    def targets(self) -> tuple[Target, ...]:
        return (
            HOME,
            Target("hand", 1),
            Target("turn", 2),
            Target("skip", 3, repeats=True),
            Target("chart", 5),
        )

    def act(self, action: str) -> None:
        if self._cheer_until is None:
            self.give_up()
            self._queue.insert(_AFTER_A_SKIP, self._shown)
        self._next()

    def on_right(self, sign: str) -> None:
        self._queue.insert(_AFTER_A_MISS if self.struggling else len(self._queue), sign)
        self._stars += 1
        self._cheer_until = self.context.now + CHEER_SECONDS * (2 if self._stars == STARS_IN_A_ROUND else 1)
        self.ask(())

    def advance(self) -> None:
        if self._cheer_until is not None and self.context.now >= self._cheer_until:
            self._next()

    def view(self) -> dict[str, Any]:
        return {
            **super().view(),
            **({"verdict": "right", "hold": 1} if self._cheer_until is not None else {}),
            "sign": self._shown,
            "drawn": self._shown in self.context.alphabet.poses,
            "name": self.context.alphabet.vocabulary.names.get(self._shown),
            "stars": self._stars,
            "round": STARS_IN_A_ROUND,
        }

    def _next(self) -> None:
        self._stars %= STARS_IN_A_ROUND
        self._cheer_until = None
        self._shown = self._queue.popleft()
        self.ask((self._shown,))
