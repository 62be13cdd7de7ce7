"""The signs that a model reads. A vocabulary is data: only its own file knows its language."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

from harf.core.errors import InputError

_FOLDER = Path(__file__).parent


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    name: str
    signs: tuple[str, ...]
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
    look_alikes: tuple[tuple[str, ...], ...] = ()
    moving_shapes: tuple[str, ...] = ()
    """Signs whose handshape also draws a different, moving sign in the air."""
    demo_word: str = ""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Vocabulary":
        signs, groups = fields["signs"], tuple(map(tuple, fields.get("look_alikes", ())))
        if not isinstance(signs, list | tuple) or not signs or not all(signs) or len(set(signs)) < len(signs):
            raise ValueError("the signs must be a list with none empty or repeated")
        moving = tuple(fields.get("moving_shapes", ()))
        made = cls(**{**fields, "signs": tuple(signs), "look_alikes": groups, "moving_shapes": moving})
        tables = [dict(table).items() for table in (made.names, made.same_as, made.folds)]
        settings = (made.name, made.language, made.direction, made.separator, made.demo_word)
        if not all(
            isinstance(text, str) for text in chain(signs, moving, settings, *groups, *chain(*tables))
        ):
            raise ValueError("every value must be text")
        return made


def shipped_vocabularies() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.json"))


def load_vocabulary(name_or_path: str | Path) -> Vocabulary:
    """A shipped vocabulary by name, or the user's own JSON file."""
    shipped = shipped_vocabularies()
    path = _FOLDER / f"{name_or_path}.json" if name_or_path in shipped else Path(name_or_path)
    try:
        return Vocabulary.from_json(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(
            f"{name_or_path} is not a vocabulary ({error}); name one of {', '.join(shipped)}, "
            'or a JSON file with "name" and "signs".'
        ) from error
