"""The signs that a model reads. A vocabulary is data: only its own file knows its language."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, TypeAdapter

from harf.core.errors import InputError
from harf.core.validation import describe_fault

_FOLDER = Path(__file__).parent


def _distinct(signs: tuple[str, ...]) -> tuple[str, ...]:
    if not signs or len(set(signs)) < len(signs):
        raise ValueError("there must be at least one, and none repeated")
    return signs


_Signs = Annotated[tuple[Annotated[str, Field(min_length=1)], ...], AfterValidator(_distinct)]
# A group of letters may be written as one string.
_Group = Annotated[
    tuple[str, ...], BeforeValidator(lambda group: tuple(group) if isinstance(group, str) else group)
]


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    __pydantic_config__ = ConfigDict(extra="forbid")

    name: str
    signs: _Signs
    """What each class writes, in the order of the classifier's output."""
    language: str = "und"
    direction: str = "ltr"
    separator: str = ""
    """Written between the signs of one word: nothing for letters, a space for word signs."""
    names: Mapping[str, str] = field(default_factory=dict)
    """Each sign's name in Latin letters."""
    same_as: Mapping[str, str] = field(default_factory=dict)
    """Other ways to type the same letter; "" for marks that are no part of the spelling."""
    folds: Mapping[str, str] = field(default_factory=dict)
    """Letters with no still sign, and the sign that stands in for each; "" where none does."""
    look_alikes: tuple[_Group, ...] = ()
    moving_shapes: _Group = ()
    """Signs whose handshape also draws a different, moving sign in the air."""
    demo_word: str = ""


def shipped_vocabularies() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.json"))


def load_vocabulary(name_or_path: str | Path) -> Vocabulary:
    """A shipped vocabulary by name, or the user's own JSON file."""
    shipped = shipped_vocabularies()
    path = _FOLDER / f"{name_or_path}.json" if name_or_path in shipped else Path(name_or_path)
    try:
        return TypeAdapter(Vocabulary).validate_python(json.loads(path.read_bytes()))
    except (OSError, ValueError) as error:
        raise InputError(
            f"{name_or_path} is not a vocabulary ({describe_fault(error)}); "
            f'name one of {", ".join(shipped)}, or a JSON file with "name" and "signs".'
        ) from error
