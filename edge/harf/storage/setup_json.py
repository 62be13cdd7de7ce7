"""A set-up as JSON values, in the database and in backups. A bad value costs only that value."""

import json
import secrets
from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import AfterValidator, BaseModel, Field, OnErrorOmit, StrictBool, TypeAdapter, ValidationError

from harf.classroom.settings import NAMES, Settings
from harf.classroom.setup import MAX_SAMPLES, MAX_WORD_LENGTH, Line, Name, Plan, Setup, TaughtSign, WordList
from harf.core.arrays import Floats
from harf.core.refusal import Refusal
from harf.storage.notices import MAX_NOTICES, Notice, notice_about
from harf.storage.salvage import salvage

PARTS = tuple(part.name for part in fields(Setup))


def part_json(setup: Setup, part: str) -> Any:
    """JSON values, but for the arrays of landmarks, which `dump` writes."""
    value = getattr(setup, part)
    if part in ("settings", "plan"):
        return vars(value)
    return [vars(entry) for entry in value] if part in ("lists", "taught") else value


# Landmarks are turned to and from lists one recording at a time. All at once they take 20 MB, for good.
def dump(value: Any, **options: Any) -> str:
    return json.dumps(value, default=lambda samples: samples.astype(float).round(3).tolist(), **options)


def parse(text: str | bytes) -> Any:
    return json.loads(text, object_hook=_with_array)


def _with_array(entry: dict[str, Any]) -> dict[str, Any]:
    if isinstance(entry.get("samples"), list):
        entry["samples"] = [_as_array(hand) for hand in entry["samples"]]
    return entry


def _as_array(hand: Any) -> Floats | None:
    try:
        return np.array(hand, float)
    except (TypeError, ValueError, OverflowError):
        return None


def _sound(hand: Floats | None) -> Floats:
    if hand is None or hand.shape != (21, 3) or not (np.abs(hand) < 1e4).all():
        raise ValueError("a hand is 21 points")
    if np.ptp(hand[:, :2], axis=0).min() < 1e-3:
        raise ValueError("the hand has no size")
    return hand


_Hand = Annotated[Any, AfterValidator(_sound)]
_Word = Annotated[Line, Field(max_length=MAX_WORD_LENGTH)]


class _List(BaseModel):
    name: Name
    words: list[OnErrorOmit[_Word]]


class _Sign(BaseModel):
    id: Annotated[Name, Field(pattern=r"^[\p{L}\p{N}]+$")]
    label: Name
    samples: Annotated[list[OnErrorOmit[_Hand]], Field(min_length=1, max_length=MAX_SAMPLES)]
    drawn: StrictBool = False


_Entry = TypeVar("_Entry", _List, _Sign)
_HIDDEN = TypeAdapter(list[OnErrorOmit[Line]])
_PLAN = TypeAdapter(Plan)
_CHOICE = TypeAdapter(Annotated[str, Field(strict=True, pattern=r"^[^\x00-\x1f]*$")])


def read_setup(parts: Mapping[str, Any]) -> tuple[Setup, list[Notice]]:
    """`parts` come from `parse`. A notice of a part's own name says that all of it is lost."""
    notices: list[Notice] = []
    values = {}
    for part, (kind, read) in _READERS.items():
        if isinstance(parts.get(part), kind):
            values[part] = read(parts[part], notices.append)
        else:
            notices.append(Notice(part))
    return Setup(**values), list(dict.fromkeys(notices))[:MAX_NOTICES]


def has_every_part(parts: Mapping[str, Any]) -> bool:
    return all(isinstance(parts.get(part), kind) for part, (kind, _) in _READERS.items())


_Tell = Callable[[Notice], None]


def _settings(stored: dict[str, Any], tell: _Tell) -> Settings:
    settings = Settings()
    for name, value in stored.items():
        try:
            settings = settings.changed({name: value})
        except Refusal:
            tell(notice_about("setting" if name in NAMES else "unknown_setting", name))
    return settings


def _lists(stored: list[Any], tell: _Tell) -> tuple[WordList, ...]:
    lists = []
    for number, entry in enumerate(stored, 1):
        read, is_whole = _read_entry(_List, entry, stand_ins={"name": f"#{number}"})
        if read is None:
            tell(notice_about("list", _name_in(entry, "name", number)))
            continue
        if not is_whole or len(read.words) < len(entry["words"]):
            tell(notice_about("part_of_list", read.name))
        lists.append(WordList(read.name, tuple(read.words)))
    return tuple(lists)


def _taught(stored: list[Any], tell: _Tell) -> tuple[TaughtSign, ...]:
    signs = []
    for number, entry in enumerate(stored, 1):
        read, is_whole = _read_entry(_Sign, entry, stand_ins={"id": secrets.token_hex(6), "drawn": False})
        if read is None:
            tell(notice_about("sign", _name_in(entry, "label", number)))
            continue
        if not is_whole or len(read.samples) < len(entry["samples"]):
            tell(notice_about("part_of_sign", read.label))
        signs.append(TaughtSign(read.id, read.label, np.array(read.samples), read.drawn))
    return tuple(signs)


def _active_list(stored: str, tell: _Tell) -> str:
    try:
        return _CHOICE.validate_python(stored)
    except ValidationError:
        tell(Notice("active_list"))
        return ""


def _hidden(stored: list[Any], tell: _Tell) -> tuple[str, ...]:
    signs = _HIDDEN.validate_python(stored)
    if len(signs) < len(stored):
        tell(Notice("hidden"))
    return tuple(signs)


def _plan(stored: dict[str, Any], tell: _Tell) -> Plan:
    plan, is_whole = salvage(_PLAN, stored)
    if not is_whole:
        tell(Notice("plan"))
    return plan


def _read_entry(form: type[_Entry], entry: Any, *, stand_ins: dict[str, Any]) -> tuple[_Entry | None, bool]:
    """The entry, with a stand-in for each bad field that has one, and whether all its fields were used."""
    try:
        return form.model_validate(entry), entry.keys() <= form.model_fields.keys()
    except ValidationError as error:
        bad = {str(each["loc"][0]) if each["loc"] else "" for each in error.errors()}
    if bad <= stand_ins.keys():
        return form.model_validate(entry | {name: stand_ins[name] for name in bad}), False
    return None, False


def _name_in(entry: Any, key: str, number: int) -> str:
    return entry[key] if isinstance(entry, dict) and isinstance(entry.get(key), str) else f"#{number}"


_READERS: dict[str, tuple[type, Callable[[Any, _Tell], Any]]] = {
    "settings": (dict, _settings),
    "lists": (list, _lists),
    "active_list": (str, _active_list),
    "taught": (list, _taught),
    "hidden": (list, _hidden),
    "plan": (dict, _plan),
    "starters": (int, lambda edition, tell: int(edition)),
}
