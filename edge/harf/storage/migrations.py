"""Numbered steps from each released form of the database and of backups to the present one.

Add a step at the end, and never change one that has been released. tests/released holds each release's files.
"""

import sqlite3
from collections.abc import Callable
from typing import Any, NamedTuple


class Migration(NamedTuple):
    apply: Callable[[sqlite3.Connection], None]
    shuts_out_older: bool
    """False where older releases can still use the file, so that a kiosk can be rolled back with its data."""


def _create_tables(database: sqlite3.Connection) -> None:
    database.execute("CREATE TABLE setup (part TEXT PRIMARY KEY, json TEXT NOT NULL)")
    database.execute(
        "CREATE TABLE tally (sign TEXT PRIMARY KEY, tries INTEGER NOT NULL, misses INTEGER NOT NULL)"
    )


def _keep_what_cannot_be_used(database: sqlite3.Connection) -> None:
    database.execute("CREATE TABLE migration (number INTEGER PRIMARY KEY)")
    database.execute("CREATE TABLE notice (kind TEXT NOT NULL, name TEXT NOT NULL)")
    database.execute("CREATE TABLE original (part TEXT NOT NULL, json BLOB NOT NULL, UNIQUE (part, json))")


def _add_lessons(database: sqlite3.Connection) -> None:
    """`tally` stays as it is, since 0.1.0 writes it by position."""
    database.execute("CREATE TABLE pupil (picture TEXT PRIMARY KEY, json TEXT NOT NULL)")
    database.execute("CREATE TABLE miss (sign TEXT PRIMARY KEY, json TEXT NOT NULL)")
    database.execute("INSERT OR IGNORE INTO setup VALUES ('plan', '{}'), ('starters', '0')")


DATABASE_MIGRATIONS = {
    1: Migration(_create_tables, shuts_out_older=True),
    2: Migration(_keep_what_cannot_be_used, shuts_out_older=False),
    3: Migration(_add_lessons, shuts_out_older=False),
}

BACKUP_MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {
    1: lambda backup: backup,
    2: lambda backup: backup | {"plan": {}, "starters": 0, "progress": None},
}
"""Each takes the JSON of the version before it, and gives its own. Landmarks are arrays by then."""


def is_too_new(database: sqlite3.Connection) -> bool:
    """`user_version` is the last step that a release must know to use the file."""
    return _user_version(database) > max(DATABASE_MIGRATIONS)


def last_migration(database: sqlite3.Connection) -> int:
    """0 for a new file."""
    if not _has_history(database):
        return _user_version(database)
    return database.execute("SELECT coalesce(max(number), 0) FROM migration").fetchone()[0]


def migrate_database(database: sqlite3.Connection) -> None:
    """Call it inside a transaction, so that a power cut leaves all the steps done or none."""
    done = last_migration(database)
    for number, migration in DATABASE_MIGRATIONS.items():
        if number > done:
            migration.apply(database)
            if migration.shuts_out_older:
                database.execute(f"PRAGMA user_version = {number}")
            if _has_history(database):
                database.execute("INSERT INTO migration VALUES (?)", (number,))


def migrate_backup(backup: dict[str, Any], version: int) -> dict[str, Any]:
    for number, migration in BACKUP_MIGRATIONS.items():
        if number > version:
            backup = migration(backup)
    return backup


def _user_version(database: sqlite3.Connection) -> int:
    return database.execute("PRAGMA user_version").fetchone()[0]


def _has_history(database: sqlite3.Connection) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = 'migration'").fetchone())
