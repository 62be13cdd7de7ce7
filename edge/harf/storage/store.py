"""The kiosk's stored data. Reads come from memory, so a failing disk stops only changes."""

import itertools
import logging
import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from harf.classroom.lessons.register import Records, Register
from harf.classroom.setup import Setup
from harf.classroom.starter_lists import with_new_starters
from harf.core.refusal import Refusal
from harf.storage.database import (
    DiskFault,
    TooNew,
    cannot_save,
    read_database,
    transaction,
    write_notices,
    write_records,
    write_setup,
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
        self.register = Register(is_loaded=False)
        """Practice changes it in memory, so that no frame waits for the disk. `save` stores it."""
        self.notices: tuple[Notice, ...] = ()
        """What could not be used. They outlast restarts, until the teacher has read them."""
        self.fault: Refusal | None = None
        """Why the last read or write failed."""
        self._path = data_dir / DATABASE_NAME
        self._disk = threading.Lock()
        self._saved: Setup | None = None
        self._saved_records: Records | None = None
        self._originals: dict[str, bytes] = {}
        with suppress(Refusal), self._loaded():
            if self._saved is None:  # new or mended; a sound file is left alone until something changes
                self._write(self.setup, self.notices, self.records)

    @property
    def records(self) -> Records:
        return self.register.records

    def change(
        self,
        edit: Callable[[Setup], Setup] = lambda setup: setup,
        notices: Sequence[Notice] = (),
        *,
        records: Callable[[Records], Records] = lambda records: records,
    ) -> None:
        """Returns only once the change is on the disk."""
        with self._loaded():
            before = self.records
            after = records(before)
            self._write(edit(self.setup), tuple(dict.fromkeys((*self.notices, *notices))), after)
            # A pupil may have answered meanwhile. That answer has asked for a save of its own.
            self.register.change(lambda now: after if now is before else records(now), quietly=True)

    def save(self) -> None:
        """A failure is left in `fault`, since the kiosk goes on either way."""
        with suppress(Refusal), self._loaded():
            self._write(self.setup, self.notices, self.records)

    def dismiss_notices(self) -> None:
        with self._loaded():
            self._write(self.setup, (), self.records)

    def erase(self) -> None:
        """Everything, with the copies that were kept of bad data and for a rollback."""
        with self._loaded():
            with transaction(self._path) as database:
                write_setup(database, self._initial, old=None)
                write_records(database, Records(), old=None)
                write_notices(database, ())
                database.execute("DELETE FROM original")
            self.register.change(lambda _: Records(), quietly=True)
            self.setup = self._saved = self._initial
            self._saved_records = None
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
                if not self.register.is_loaded:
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
        self.setup = with_new_starters(contents.setup or self._initial, self._initial)
        self.register.change(lambda _: contents.records, quietly=True)
        self.notices, self._originals = tuple(dict.fromkeys(contents.notices)), contents.originals
        self.register.is_loaded = True
        for notice in self.notices:
            log.warning("%s", notice.wording["en"])

    def _write(self, setup: Setup, notices: tuple[Notice, ...], records: Records) -> None:
        with transaction(self._path) as database:
            database.executemany("INSERT OR IGNORE INTO original VALUES (?, ?)", self._originals.items())
            write_setup(database, setup, old=self._saved)
            write_records(database, records, old=self._saved_records)
            write_notices(database, notices)
        self.setup = self._saved = setup
        self._saved_records = records
        self.notices, self._originals = notices, {}

    def _move_aside(self) -> Path:
        names = (self._path.with_name(f"{DATABASE_NAME}.damaged-{n}") for n in itertools.count(1))
        try:
            return self._path.rename(next(name for name in names if not name.exists()))
        except OSError as error:
            raise cannot_save(error) from error
