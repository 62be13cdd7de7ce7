"""A lesson's saving and speaking, on threads of their own, so that no frame waits for the SD card."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from harf.classroom.setup import Setup, TaughtSign
from harf.hardware.speech import Speaker
from harf.storage.store import Store


class BackgroundEffects:
    def __init__(self, store: Store, change: Callable[[Callable[[Setup], Setup]], None]) -> None:
        self._store, self._change = store, change
        self._speaker = Speaker()
        self._saving, self._speaking = ThreadPoolExecutor(1, "saving"), ThreadPoolExecutor(1, "speaking")

    def count(self, sign: str, *, missed: bool) -> None:
        self._store.count(sign, missed=missed)
        self._saving.submit(self._store.save_tallies)

    def say(self, word: str, language: str) -> None:
        self._speaking.submit(self._speaker.say, word, language)

    def save(self, sign: TaughtSign) -> Future[None]:
        return self._saving.submit(self._change, lambda setup: setup.with_taught(sign))

    def close(self) -> None:
        """Finishes what is still to be saved."""
        self._saving.shutdown()
        self._speaking.shutdown(cancel_futures=True)
        self._speaker.close()
