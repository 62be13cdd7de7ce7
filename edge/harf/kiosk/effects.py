"""The classroom's saving and speaking, on threads of their own, so that no frame waits for the SD card."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from harf.classroom.results import Miss
from harf.classroom.setup import TaughtSign
from harf.hardware.speech import Speaker
from harf.storage.store import Store


class BackgroundEffects:
    def __init__(self, store: Store, on_saved: Callable[[], None]) -> None:
        self._store, self._on_saved = store, on_saved
        self._speaker = Speaker()
        self._saving, self._speaking = ThreadPoolExecutor(1, "saving"), ThreadPoolExecutor(1, "speaking")
        self._save_is_due = threading.Event()
        store.register.watch(self._save_soon)

    def count(self, sign: str, *, missed: Miss | None) -> None:
        self._store.register.change(lambda records: records.counted(sign, missed))

    def say(self, word: str, language: str) -> None:
        self._speaking.submit(self._speaker.say, word, language)

    def save(self, sign: TaughtSign) -> Future[None]:
        return self._saving.submit(self._save_sign, sign)

    def close(self) -> None:
        """Finishes what is still to be saved."""
        self._saving.shutdown()
        self._speaking.shutdown(cancel_futures=True)
        self._speaker.close()

    def _save_soon(self) -> None:
        """One save serves every change that comes before it begins."""
        if not self._save_is_due.is_set():
            self._save_is_due.set()
            self._saving.submit(self._save_records)

    def _save_records(self) -> None:
        self._save_is_due.clear()
        self._store.save()
        self._on_saved()  # a database that could not be read before may have been loaded now

    def _save_sign(self, sign: TaughtSign) -> None:
        self._store.change(lambda setup: setup.with_taught(sign))
        self._on_saved()
