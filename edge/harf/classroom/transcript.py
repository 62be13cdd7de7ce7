"""The freely spelled text. It is bounded, and lives only in memory."""

from collections import deque

from harf.core.events import Event, Letter, WordEnd
from harf.recognition.reader.text import to_text

MAX_EVENTS = 80


class Transcript:
    def __init__(self, separator: str) -> None:
        self._separator = separator
        self._events: deque[Event] = deque(maxlen=MAX_EVENTS)
        self._pressed_end: WordEnd | None = None
        self.text = ""

    @property
    def in_word(self) -> bool:
        return bool(self._events) and isinstance(self._events[-1], Letter)

    def add(self, letter: Letter) -> None:
        self._events.append(letter)
        self._refresh()

    def end_word(self, now: float, *, pressed: bool) -> str | None:
        """Returns the word that this finished."""
        if not self.in_word:
            return None
        end = WordEnd(now)
        self._events.append(end)
        self._pressed_end = end if pressed else None
        self._refresh()
        return self.text.split()[-1]

    def undo(self) -> None:
        """Reaching for the button lowers the hand, so the word end that this made is not a step to undo."""
        if self._events:
            last = self._events.pop()
            if isinstance(last, WordEnd) and last is not self._pressed_end and self._events:
                self._events.pop()
        self._refresh()

    def clear(self) -> None:
        self._events.clear()
        self._refresh()

    def _refresh(self) -> None:
        self.text = to_text(self._events, self._separator)
