"""The kiosk's SQLite database. Reads come from memory, so a failing disk stops only changes."""

import itertools
import json
import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from harf.classroom.results import Tally
from harf.classroom.setup import MALFORMED, PARTS, Setup
from harf.core.refusal import Refusal

DATABASE_NAME = "harf.sqlite3"
SCHEMA_VERSION = 1
_SCHEMA = (
    "CREATE TABLE setup (part TEXT PRIMARY KEY, json TEXT NOT NULL)",
    "CREATE TABLE tally (sign TEXT PRIMARY KEY, tries INTEGER NOT NULL, misses INTEGER NOT NULL)",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)

log = logging.getLogger(__name__)


class Store:
    def __init__(self, data_dir: Path, initial: Setup) -> None:
        """`initial` is what a new or erased kiosk starts with."""
        self._path = data_dir / DATABASE_NAME
        self._initial = initial
        self._lock = threading.Lock()
        self._counting = threading.Lock()
        self._loaded = False
        self.setup = initial
        self.tallies: dict[str, Tally] = {}
        self.fault: Refusal | None = None
        """Why the last read or write failed."""
        self.set_aside: Path | None = None
        """Where a damaged database was moved to."""
        try:
            self._load()
        except Refusal as refusal:
            log.warning("%s", refusal)

    def change(self, edit: Callable[[Setup], Setup]) -> None:
        """Returns only once the change is on the disk."""
        with self._lock:
            self._load()
            new = edit(self.setup)
            with self._transaction() as database:
                _write(database, new, old=self.setup)
            self.setup = new

    def count(self, sign: str, *, missed: bool) -> None:
        """In memory, so that a lesson never waits for the disk. `save_tallies` stores it."""
        with self._counting:
            tries, misses = self.tallies.get(sign, Tally())
            self.tallies = {**self.tallies, sign: Tally(tries + 1, misses + missed)}

    def save_tallies(self) -> None:
        with self._lock:
            if self._loaded:
                try:
                    with self._transaction() as database:
                        rows = [(sign, *tally) for sign, tally in self.tallies.items()]
                        database.executemany("REPLACE INTO tally VALUES (?, ?, ?)", rows)
                except Refusal as refusal:
                    log.warning("%s", refusal)

    def erase(self, *, only_tallies: bool = False) -> None:
        with self._lock:
            self._load()
            kept = self.setup if only_tallies else self._initial
            with self._transaction() as database:
                database.execute("DELETE FROM tally")
                _write(database, kept, old=self.setup)
            self.setup, self.tallies = kept, {}
            if not only_tallies:
                for copy in self._path.parent.glob(f"{DATABASE_NAME}.damaged-*"):
                    copy.unlink()
                self.set_aside = None

    def _load(self) -> None:
        """Tried again before each change, so that defaults never overwrite data that could not be read."""
        if self._loaded:
            return
        try:
            self._read()
        except _Damaged as damage:
            self._move_aside()
            log.warning("The database was damaged (%s); it is kept as %s.", damage.__cause__, self.set_aside)
            self._read()
        self._loaded = True

    def _read(self) -> None:
        with self._transaction(loading=True) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > SCHEMA_VERSION:
                raise _TooNew(
                    "The kiosk's data was saved by a newer Harf and is left untouched; update Harf.",
                    "بيانات الجهاز محفوظة بإصدار أحدث وقد تُركت كما هي؛ حدّث البرنامج.",
                )
            if version == 0:
                for statement in _SCHEMA:
                    database.execute(statement)
                _write(database, self._initial, old=None)
            if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise ValueError("it fails SQLite's check")
            parts = {part: json.loads(text) for part, text in database.execute("SELECT * FROM setup")}
            rows = database.execute("SELECT * FROM tally")
            tallies = {str(sign): Tally(int(tries), int(misses)) for sign, tries, misses in rows}
            setup = Setup.from_json(parts)
        self.setup, self.tallies = setup, tallies

    @contextmanager
    def _transaction(self, *, loading: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=1)) as database, database:
                database.execute("PRAGMA synchronous = EXTRA")  # classrooms pull the plug
                database.execute("PRAGMA secure_delete = ON")
                database.execute("BEGIN")
                yield database
            self.fault = None
        except _TooNew as refusal:
            self.fault = refusal
            raise
        except (sqlite3.Error, OSError, *MALFORMED) as error:
            if loading and not _is_the_disks_fault(error):
                raise _Damaged from error
            self.fault = cannot_save(error)
            raise self.fault from error

    def _move_aside(self) -> None:
        names = (self._path.with_name(f"{DATABASE_NAME}.damaged-{n}") for n in itertools.count(1))
        try:
            self.set_aside = self._path.rename(next(name for name in names if not name.exists()))
        except OSError as error:
            self.fault = cannot_save(error)
            raise self.fault from error


class _Damaged(Exception):
    pass


class _TooNew(Refusal):
    status = 409


class _DiskFault(Refusal):
    status = 507


def cannot_save(cause: Exception) -> Refusal:
    misplaced = (PermissionError, FileExistsError, NotADirectoryError)
    if isinstance(cause, misplaced) or "unable to open" in str(cause):
        return _DiskFault(
            f"Nothing was saved: the data folder cannot be written ({cause}); check its path and owner.",
            f"لم يُحفظ شيء لتعذّر الكتابة في مجلد البيانات ({cause})؛ تحقق من مساره ومالكه.",
        )
    return _DiskFault(
        f"Nothing was saved, because the disk is full or failing ({cause}); free some space and restart.",
        f"لم يُحفظ شيء لأن القرص ممتلئ أو معطّل ({cause})؛ أفرغ مساحة ثم أعد التشغيل.",
    )


def _is_the_disks_fault(error: Exception) -> bool:
    # Python 3.10 gives no SQLite error codes, only these texts.
    causes = ("disk is full", "disk I/O", "unable to open", "readonly", "locked")
    return isinstance(error, OSError) or any(cause in str(error) for cause in causes)


def _write(database: sqlite3.Connection, new: Setup, *, old: Setup | None) -> None:
    for part in PARTS:
        if old is None or getattr(new, part) is not getattr(old, part):
            database.execute("REPLACE INTO setup VALUES (?, ?)", (part, json.dumps(new.part_json(part))))
