"""Spelling freely. The start screen reads too, so that walking up and signing just works."""

from typing import Any

from harf.classroom.activities.activity import HOME, Activity, Context
from harf.classroom.targets import Target
from harf.core.events import Letter, WordEnd
from harf.recognition.recogniser import Reading

_EDITS = (Target("undo", 3, repeats=True), Target("space", 4), Target("clear", 5))
_MENU = (*map(Target, ("lessons", "learn", "word", "read", "chart", "spell"), range(6)), Target("language"))


class FreeSpelling(Activity):
    screen = "spell"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._guess: str | None = None
        self._hold = 0.0

    def targets(self) -> tuple[Target, ...]:
        return (HOME, Target("language", 2), *_EDITS)

    def act(self, action: str) -> None:
        if action == "undo":
            self.context.transcript.undo()
        elif action == "space":
            self._say(self.context.transcript.end_word(self.context.now))
        elif action == "clear":
            self.context.transcript.clear()

    def observe(self, reading: Reading) -> None:
        self._guess, self._hold = reading.guess, reading.hold
        for event in reading.events:
            if isinstance(event, Letter):
                self.context.transcript.add(event)
            elif isinstance(event, WordEnd):
                self._say(self.context.transcript.lower_hand(self.context.now))

    def view(self) -> dict[str, Any]:
        return {
            "guess": self._guess,
            "hold": round(self._hold, 1),
            "in_word": self.context.transcript.in_word,
        }

    def _say(self, word: str | None) -> None:
        if word:
            self.context.say(word)


class Start(FreeSpelling):
    screen = "start"

    def targets(self) -> tuple[Target, ...]:
        edits = tuple(Target(edit.action) for edit in _EDITS) if self.context.transcript.text else ()
        return (*_MENU, *edits)
