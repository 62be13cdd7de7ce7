"""The freely spelled text. It is bounded, and lives only in memory."""

from collections import deque
from typing import Literal

from harf.core.events import Event, Letter, WordEnd
from harf.recognition.reader.text import to_text

MAX_EVENTS = 80
_Step = Literal["letter", "lowering", "edit"]


class Transcript:
    def __init__(self, separator: str) -> None:
        self._separator = separator
        self._events: deque[Event] = deque(maxlen=MAX_EVENTS)
        self._last_step: _Step = "edit"
        self.text = ""

    @property
    def in_word(self) -> bool:
        return bool(self._events) and isinstance(self._events[-1], Letter)

    def add(self, letter: Letter) -> None:
        self._events.append(letter)
        self._refresh("letter")

    def lower_hand(self, now: float) -> str | None:
        """Ends the word and returns it, unless it is being mended: an undo can come before this news does."""
        if self._last_step != "letter":
            return None
        word = self.end_word(now)
        self._last_step = "lowering"
        return word

    def end_word(self, now: float) -> str | None:
        """Returns the word that this finished. A space that a lowered hand made becomes a deliberate one."""
        was_in_word = self.in_word
        if was_in_word:
            self._events.append(WordEnd(now))
        self._refresh("edit")
        return self.text.split()[-1] if was_in_word else None

    def undo(self) -> None:
        """Reaching for the button lowers the hand, so the word end that this made is not a step to undo."""
        if self._last_step == "lowering":
            self._events.pop()
        if self._events:
            self._events.pop()
        self._refresh("edit")

    def clear(self) -> None:
        self._events.clear()
        self._refresh("edit")

    def _refresh(self, step: _Step) -> None:
        self._last_step = step
        self.text = to_text(self._events, self._separator)
