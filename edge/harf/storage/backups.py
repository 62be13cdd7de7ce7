"""The backup file: a set-up and the class's progress as JSON, with its version."""

from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from harf.classroom.lessons.register import PICTURES, Records, too_many_pupils
from harf.classroom.setup import MAX_LISTS, MAX_TAUGHT, Setup, too_many_lists, too_many_signs
from harf.core.refusal import Refusal
from harf.storage.migrations import BACKUP_MIGRATIONS, migrate_backup
from harf.storage.notices import Notice
from harf.storage.records_json import read_records, records_json
from harf.storage.setup_json import PARTS, dump, has_every_part, parse, part_json, read_setup

_MOST_SETTINGS = _MOST_SIGNS = 1000


class Backup(NamedTuple):
    setup: Setup
    records: Records | None
    """None in a backup from before there were pupils."""
    notices: list[Notice]


class _Heading(BaseModel):
    harf_backup: int = Field(strict=True, ge=1)


def to_backup(setup: Setup, records: Records | None = None) -> bytes:
    parts = {part: part_json(setup, part) for part in PARTS} | {"progress": records and records_json(records)}
    return dump({"harf_backup": max(BACKUP_MIGRATIONS), **parts}, ensure_ascii=False).encode()


def from_backup(content: bytes) -> Backup:
    """A bad value is left out. A missing part is refused, as restoring it would erase the kiosk's own."""
    try:
        backup = parse(content)
        version = _Heading.model_validate(backup).harf_backup
    except (ValueError, RecursionError) as error:
        raise Refusal("damaged_backup") from error
    if version > max(BACKUP_MIGRATIONS):
        raise Refusal("newer_backup")
    parts = migrate_backup(backup, version)
    if not has_every_part(parts) or len(parts["settings"]) > _MOST_SETTINGS:
        raise Refusal("damaged_backup")
    # Before the entries are read one by one, so that a huge file is refused quickly.
    if len(parts["lists"]) > MAX_LISTS:
        raise too_many_lists()
    if len(parts["taught"]) > MAX_TAUGHT:
        raise too_many_signs()
    records, lost = _read_progress(parts.get("progress", False))
    setup, notices = read_setup(parts)
    return Backup(setup.within_limits(), records, notices + lost)


def _read_progress(progress: Any) -> tuple[Records | None, list[Notice]]:
    match progress:
        case None:
            return None, []
        case {"results": dict(results), "pupils": dict(pupils)} if len(results) <= _MOST_SIGNS:
            if len(pupils) > len(PICTURES):
                raise too_many_pupils()
            return read_records(results, pupils)
    raise Refusal("damaged_backup")
