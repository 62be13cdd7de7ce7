"""The class's counts and the pupils' progress as JSON values, in the database and in backups."""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter, ValidationError

from harf.classroom.lessons.pupil import Pupil
from harf.classroom.lessons.register import PICTURES, Records
from harf.classroom.results import SoundTally, Tally
from harf.classroom.setup import Line
from harf.storage.notices import MAX_NOTICES, Notice, notice_about
from harf.storage.salvage import salvage

_PUPIL = TypeAdapter(Pupil)
_TALLY = TypeAdapter(tuple[Line, SoundTally])


def pupil_json(pupil: Pupil) -> Any:
    return _PUPIL.dump_python(pupil, mode="json", exclude_defaults=True)


def records_json(records: Records) -> dict[str, Any]:
    pupils = {picture: pupil_json(pupil) for picture, pupil in records.pupils.items()}
    return {"results": dict(records.tallies), "pupils": pupils}


def with_kinds(counts: list[Any], kinds: Any) -> list[Any]:
    """The kinds of miss are left out if they do not fit, as when a rollback's release cleared the counts."""
    try:
        return [*_TALLY.validate_python(("-", [*counts, *kinds]))[1]]
    except (ValidationError, TypeError):
        return counts


def read_records(results: Mapping[Any, Any], stored: Mapping[Any, Any]) -> tuple[Records, list[Notice]]:
    """A pupil whose progress cannot be read keeps their picture."""
    tallies: dict[str, Tally] = {}
    notices = []
    for sign, tally in results.items():
        try:
            tallies[sign] = _TALLY.validate_python((sign, tally))[1]
        except ValidationError:
            notices.append(notice_about("tally", sign))
    pupils = {}
    for picture in (picture for picture in PICTURES if picture in stored):
        entry = stored[picture]
        pupils[picture], is_whole = salvage(_PUPIL, entry) if isinstance(entry, dict) else (Pupil(), False)
        if not is_whole:
            notices.append(Notice("pupil", picture))
    notices += [notice_about("unknown_pupil", picture) for picture in stored if picture not in pupils]
    return Records(tallies=tallies, pupils=pupils), notices[:MAX_NOTICES]
