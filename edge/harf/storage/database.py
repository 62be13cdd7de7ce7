"""Reading and writing the SQLite file. Reading never writes, so a full card still shows its data."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from harf.classroom.lessons.register import Records
from harf.classroom.setup import Setup
from harf.core.for_installers import only_in_english
from harf.core.refusal import Refusal
from harf.core.wording import locale
from harf.storage.migrations import is_too_new, last_migration, migrate_database
from harf.storage.notices import Notice, notice_about
from harf.storage.records_json import pupil_json, read_records, with_kinds
from harf.storage.setup_json import PARTS, dump, parse, part_json, read_setup


class DiskFault(Refusal):
    status = 507


class TooNew(Refusal):
    status = 409


@dataclass(kw_only=True)
class Contents:
    setup: Setup | None = None
    """None where the file holds none: it is new, or ruined."""
    records: Records = field(default_factory=Records)
    notices: list[Notice] = field(default_factory=list)
    originals: dict[str, bytes] = field(default_factory=dict)
    """The stored JSON of each part or pupil that something was left out of."""
    is_damaged: bool = False
    """As a file, beyond any one value."""


def read_database(path: Path) -> Contents:
    """Migrates and reads a copy in memory. Of a damaged file, it gives whatever can still be read."""
    contents = Contents()
    with closing(sqlite3.connect(":memory:")) as copy:
        with _noting_damage(contents), _connect(path) as database:
            if is_too_new(database):
                raise TooNew("newer_database")
            database.backup(copy)
        with _noting_damage(contents):
            if last_migration(copy) == 0 and not copy.execute("SELECT 1 FROM sqlite_master").fetchone():
                return contents
            migrate_database(copy)
            contents.is_damaged |= copy.execute("PRAGMA integrity_check").fetchone() != ("ok",)
        copy.text_factory = bytes  # a damaged text must not fail its whole table
        for read in (_read_notices, _read_setup, _read_records):
            with _noting_damage(contents):
                read(copy, contents)
    return contents


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    """On a file that is migrated first. All of it is on the disk at the end, or none."""
    try:
        with _connect(path) as database:
            migrate_database(database)
            yield database
    except (sqlite3.Error, OSError) as error:
        raise cannot_save(error) from error


def write_setup(database: sqlite3.Connection, setup: Setup, *, old: Setup | None) -> None:
    for part in PARTS:
        if old is None or getattr(setup, part) != getattr(old, part):
            database.execute("REPLACE INTO setup VALUES (?, ?)", (part, dump(part_json(setup, part))))


def write_records(database: sqlite3.Connection, records: Records, *, old: Records | None) -> None:
    """Only what has changed, since this follows every answer."""
    if old is None:
        old = Records()
        for table in ("tally", "miss", "pupil"):
            database.execute(f"DELETE FROM {table}")
    for sign in old.tallies.keys() - records.tallies.keys():
        database.execute("DELETE FROM tally WHERE sign = ?", (sign,))
        database.execute("DELETE FROM miss WHERE sign = ?", (sign,))
    for sign, tally in records.tallies.items():
        if tally != old.tallies.get(sign):
            database.execute("REPLACE INTO tally VALUES (?, ?, ?)", (sign, tally.tries, tally.misses))
            database.execute("REPLACE INTO miss VALUES (?, ?)", (sign, dump([tally.unsure, tally.taken_for])))
    for picture in old.pupils.keys() - records.pupils.keys():
        database.execute("DELETE FROM pupil WHERE picture = ?", (picture,))
    for picture, pupil in records.pupils.items():
        if pupil is not old.pupils.get(picture):
            database.execute("REPLACE INTO pupil VALUES (?, ?)", (picture, dump(pupil_json(pupil))))


def write_notices(database: sqlite3.Connection, notices: tuple[Notice, ...]) -> None:
    database.execute("DELETE FROM notice")
    database.executemany("INSERT INTO notice VALUES (?, ?)", notices)


def cannot_save(cause: Exception) -> Refusal:
    misplaced = (PermissionError, FileExistsError, NotADirectoryError)
    is_misplaced = isinstance(cause, misplaced) or "unable to open" in str(cause)
    aside = only_in_english(f" ({cause})")
    return DiskFault("unwritable_folder" if is_misplaced else "failing_disk", cause=aside)


@contextmanager
def _connect(path: Path) -> Iterator[sqlite3.Connection]:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, timeout=1)) as database, database:
        database.execute("PRAGMA synchronous = EXTRA")  # classrooms pull the plug
        database.execute("PRAGMA secure_delete = ON")
        database.execute("BEGIN")
        yield database


@contextmanager
def _noting_damage(contents: Contents) -> Iterator[None]:
    """A failing disk is no damage: the file may be read well on a later try."""
    try:
        yield
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        # Python 3.10 gives no SQLite error codes, only these texts.
        causes = ("disk is full", "disk I/O", "unable to open", "readonly", "locked")
        if isinstance(error, OSError) or any(cause in str(error) for cause in causes):
            raise cannot_save(error) from error
        contents.is_damaged = True


def _read_notices(database: sqlite3.Connection, contents: Contents) -> None:
    for row in database.execute("SELECT kind, name FROM notice"):
        kind, name = map(_as_text, row)
        if kind in locale("en")["notices"]:  # a later release may have left others
            contents.notices.append(notice_about(kind, name))


def _read_setup(database: sqlite3.Connection, contents: Contents) -> None:
    stored = _read_texts(database, "SELECT part, CAST(json AS BLOB) FROM setup", contents)
    if contents.is_damaged and not stored:
        return
    contents.setup, notices = read_setup({part: _parsed(text) for part, text in stored.items()})
    contents.notices += notices
    if notices:
        kept = {part: dump(part_json(contents.setup, part)).encode() for part in PARTS}
        changed = (part for part in PARTS if stored.get(part) not in (kept[part], b"{}"))
        contents.originals = {part: stored.get(part, b"") for part in changed}


def _read_records(database: sqlite3.Connection, contents: Contents) -> None:
    misses = _read_texts(database, "SELECT sign, CAST(json AS BLOB) FROM miss", contents)
    pupils = _read_texts(database, "SELECT picture, CAST(json AS BLOB) FROM pupil", contents)
    results = {}
    with _noting_damage(contents):
        for cell, *counts in database.execute("SELECT sign, tries, misses FROM tally"):
            results[_as_text(cell)] = with_kinds(counts, _parsed(misses.get(_as_text(cell), b"")))
    contents.records, notices = read_records(results, {name: _parsed(text) for name, text in pupils.items()})
    contents.notices += notices
    spoiled = {notice.name for notice in notices}
    contents.originals |= {f"pupil {name}": text for name, text in pupils.items() if name in spoiled}


def _read_texts(database: sqlite3.Connection, query: str, contents: Contents) -> dict[str, bytes]:
    """As many rows as can be read, by their first column."""
    texts = {}
    with _noting_damage(contents):
        for key, text in database.execute(query):
            texts[_as_text(key)] = text or b""
    return texts


def _parsed(text: bytes) -> Any:
    with suppress(ValueError, RecursionError):
        return parse(text.decode(errors="surrogateescape"))
    return None


def _as_text(cell: object) -> str:
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)
