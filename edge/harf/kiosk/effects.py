"""A lesson's saving and speaking, on threads of their own, so that no frame waits for the SD card."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from harf.classroom.setup import TaughtSign
from harf.hardware.speech import Speaker
from harf.storage.store import Store


class BackgroundEffects:
    def __init__(self, store: Store, on_saved: Callable[[], None]) -> None:
        self._store, self._on_saved = store, on_saved
        self._speaker = Speaker()
        self._saving, self._speaking = ThreadPoolExecutor(1, "saving"), ThreadPoolExecutor(1, "speaking")

    def count(self, sign: str, *, missed: bool) -> None:
        self._store.count(sign, missed=missed)
        self._saving.submit(self._save_tallies)

    def say(self, word: str, language: str) -> None:
        self._speaking.submit(self._speaker.say, word, language)

    def save(self, sign: TaughtSign) -> Future[None]:
        return self._saving.submit(self._save_sign, sign)

    def close(self) -> None:
        """Finishes what is still to be saved."""
        self._saving.shutdown()
        self._speaking.shutdown(cancel_futures=True)
        self._speaker.close()

    def _save_tallies(self) -> None:
        self._store.save()
        self._on_saved()  # a database that could not be read before may have been loaded now

    def _save_sign(self, sign: TaughtSign) -> None:
        self._store.change(lambda setup: setup.with_taught(sign))
        self._on_saved()
