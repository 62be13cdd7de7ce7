"""The kiosk's stored data. Reads come from memory, so a failing disk stops only changes."""

import itertools
import logging
import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from harf.classroom.results import Tally
from harf.classroom.setup import Setup
from harf.core.refusal import Refusal
from harf.storage.database import (
    DiskFault,
    TooNew,
    cannot_save,
    read_database,
    transaction,
    write_notices,
    write_setup,
    write_tallies,
)
from harf.storage.notices import Notice

DATABASE_NAME = "harf.sqlite3"
BEFORE_UPDATE = "before-update"
"""The folder in which a board keeps its data for a rollback."""

log = logging.getLogger(__name__)


class Store:
    def __init__(self, data_dir: Path, initial: Setup) -> None:
        """`initial` is what a new or erased kiosk starts with."""
        self.setup = self._initial = initial
        self.tallies: dict[str, Tally] = {}
        self.notices: tuple[Notice, ...] = ()
        """What could not be used. They outlast restarts, until the teacher has read them."""
        self.fault: Refusal | None = None
        """Why the last read or write failed."""
        self._path = data_dir / DATABASE_NAME
        self._disk, self._counting = threading.Lock(), threading.Lock()
        self._is_loaded = False
        self._saved: Setup | None = None
        self._originals: dict[str, bytes] = {}
        with suppress(Refusal), self._loaded():
            if self._saved is None:  # new or mended; a sound file is left alone until something changes
                self._write(self.setup, self.notices)

    def change(self, edit: Callable[[Setup], Setup], notices: Sequence[Notice] = ()) -> None:
        """Returns only once the change is on the disk."""
        with self._loaded():
            self._write(edit(self.setup), tuple(dict.fromkeys((*self.notices, *notices))))

    def count(self, sign: str, *, missed: bool) -> None:
        """In memory, so that a lesson never waits for the disk. `save` stores it."""
        with self._counting:
            tries, misses = self.tallies.get(sign, Tally())
            self.tallies = {**self.tallies, sign: Tally(tries + 1, misses + missed)}

    def save(self) -> None:
        """A failure is left in `fault`, since the kiosk goes on either way."""
        with suppress(Refusal), self._loaded():
            self._write(self.setup, self.notices)

    def dismiss_notices(self) -> None:
        with self._loaded():
            self._write(self.setup, ())

    def erase_tallies(self) -> None:
        with self._loaded():
            with transaction(self._path) as database:
                write_tallies(database, {})
            with self._counting:
                self.tallies = {}

    def erase(self) -> None:
        """Everything, with the copies that were kept of bad data and for a rollback."""
        with self._loaded():
            with transaction(self._path) as database:
                write_setup(database, self._initial, old=None)
                write_tallies(database, {})
                write_notices(database, ())
                database.execute("DELETE FROM original")
            with self._counting:
                self.tallies = {}
            self.setup = self._saved = self._initial
            self.notices, self._originals = (), {}
            for copy in self._path.parent.glob(f"{DATABASE_NAME}.damaged-*"):
                copy.unlink()
            if (before_update := self._path.with_name(BEFORE_UPDATE)).exists():
                shutil.rmtree(before_update)

    @contextmanager
    def _loaded(self) -> Iterator[None]:
        """Loading is tried again before each change, so that defaults never overwrite unread data."""
        with self._disk:
            try:
                if not self._is_loaded:
                    self._load()
                yield
                self.fault = None
            except (DiskFault, TooNew) as refusal:
                if str(refusal) != str(self.fault):
                    log.warning("%s", refusal)
                self.fault = refusal
                raise

    def _load(self) -> None:
        contents = read_database(self._path)
        if contents.is_damaged:
            contents.notices.insert(0, Notice("database", self._move_aside().name))
        elif not contents.originals:
            self._saved = contents.setup
        self.setup, self._originals = contents.setup or self._initial, contents.originals
        self.tallies, self.notices = contents.tallies, tuple(dict.fromkeys(contents.notices))
        self._is_loaded = True
        for notice in self.notices:
            log.warning("%s", notice.wording["en"])

    def _write(self, setup: Setup, notices: tuple[Notice, ...]) -> None:
        with transaction(self._path) as database:
            database.executemany("INSERT OR IGNORE INTO original VALUES (?, ?)", self._originals.items())
            write_setup(database, setup, old=self._saved)
            write_tallies(database, self.tallies)
            write_notices(database, notices)
        self.setup = self._saved = setup
        self.notices, self._originals = notices, {}

    def _move_aside(self) -> Path:
        names = (self._path.with_name(f"{DATABASE_NAME}.damaged-{n}") for n in itertools.count(1))
        try:
            return self._path.rename(next(name for name in names if not name.exists()))
        except OSError as error:
            raise cannot_save(error) from error
