"""One newest value for many readers. A slow reader misses values, and never delays the writer."""

import threading
from collections.abc import Iterator
from typing import Generic, TypeVar

T = TypeVar("T")


class Broadcast(Generic[T]):
    def __init__(self, first: T) -> None:
        self._changed = threading.Condition()
        self._version = 0
        self._closed = False
        self.newest = first

    def publish(self, value: T) -> None:
        with self._changed:
            self.newest = value
            self._version += 1
            self._changed.notify_all()

    def follow(self, *, repeat_seconds: float) -> Iterator[T]:
        """The newest value, then each change. It repeats in a lull, so that a reader who left is noticed."""
        seen = -1
        while True:
            with self._changed:
                if seen == self._version and not self._closed:
                    self._changed.wait(repeat_seconds)
                if self._closed:
                    return
                seen, value = self._version, self.newest
            yield value

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
