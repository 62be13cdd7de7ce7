"""Everything that a teacher prepares, as one unchanging value. Its JSON form is also the backup file."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from harf.classroom.settings import Settings
from harf.core.arrays import Floats
from harf.core.refusal import Refusal

BACKUP_VERSION = 1
MAX_LISTS = 50
MAX_WORDS = 1000
MAX_WORD_LENGTH = 64
MAX_NAME_LENGTH = 40
MAX_TAUGHT = 100
MAX_SAMPLES = 40

MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
"""What reading JSON of the wrong shape raises."""


@dataclass(frozen=True)
class WordList:
    name: str
    words: tuple[str, ...]

    def __post_init__(self) -> None:
        check_name(self.name)
        if not all(_is_text(word, MAX_WORD_LENGTH) for word in self.words):
            raise ValueError("a word is not text")
        if len(self.words) > MAX_WORDS:
            raise too_many_words()


@dataclass(frozen=True, eq=False)
class TaughtSign:
    """One recording. Several with one label are several people's ways to make that sign."""

    id: str
    label: str
    samples: Floats
    """Nx21x3 landmarks of a right hand as the camera saw it, wrist at 0. No picture is kept."""
    drawn: bool = False
    """Whether the drawn hand shows this in place of the bundle's pose."""

    def __post_init__(self) -> None:
        check_name(self.label)
        if not (_is_text(self.id, MAX_NAME_LENGTH) and self.id.isalnum() and isinstance(self.drawn, bool)):
            raise ValueError("a taught sign is malformed")
        if self.samples.shape[1:] != (21, 3) or not 0 < len(self.samples) <= MAX_SAMPLES:
            raise ValueError("a taught sign is not a series of hands")
        if not (np.abs(self.samples) < 1e4).all() or np.ptp(self.samples[..., :2], axis=1).min() < 1e-3:
            raise ValueError("a taught hand has no size")


@dataclass(frozen=True, kw_only=True, eq=False)
class Setup:
    settings: Settings = field(default_factory=Settings)
    lists: tuple[WordList, ...] = ()
    active_list: str = ""
    taught: tuple[TaughtSign, ...] = ()
    hidden: tuple[str, ...] = ()
    """Signs that are still read but never drawn."""

    def __post_init__(self) -> None:
        if len(self.lists) > MAX_LISTS:
            raise Refusal(
                f"A kiosk keeps at most {MAX_LISTS} word lists; delete one first.",
                f"أقصى عدد للقوائم {MAX_LISTS}؛ احذف قائمة أولًا.",
            )
        if len(self.taught) > MAX_TAUGHT:
            raise too_many_signs()
        names = self.hidden if self.active_list == "" else (self.active_list, *self.hidden)
        if not all(_is_text(name, MAX_NAME_LENGTH) for name in names):
            raise ValueError("a name is not text")

    def part_json(self, part: str) -> Any:
        value = getattr(self, part)
        if part == "settings":
            return asdict(value)
        if part == "lists":
            return [asdict(words) for words in value]
        if part == "taught":
            return [{**vars(sign), "samples": sign.samples.astype(float).round(3).tolist()} for sign in value]
        return value

    @classmethod
    def from_json(cls, parts: Mapping[str, Any]) -> "Setup":
        """Raises a Refusal, or one of MALFORMED."""
        return cls(
            settings=Settings().changed(parts["settings"]),
            lists=tuple(WordList(fields["name"], _listed(fields["words"])) for fields in parts["lists"]),
            active_list=parts["active_list"],
            taught=tuple(
                TaughtSign(**{**fields, "samples": np.array(fields["samples"], float)})
                for fields in parts["taught"]
            ),
            hidden=_listed(parts["hidden"]),
        )

    def with_list(self, new: WordList) -> "Setup":
        """Adds the list, or replaces the one with its name, and makes it the one in use."""
        lists = {words.name: words for words in self.lists} | {new.name: new}
        return replace(self, lists=tuple(lists.values()), active_list=new.name)

    def without_list(self, name: str) -> "Setup":
        return replace(self, lists=tuple(words for words in self.lists if words.name != name))

    def with_taught(self, sign: TaughtSign) -> "Setup":
        """A new drawing is shown, though the one that it replaces was hidden."""
        setup = self.with_hidden(sign.label, hidden=False) if sign.drawn else self
        return replace(setup, taught=(*self.taught, sign))

    def with_hidden(self, sign: str, *, hidden: bool) -> "Setup":
        others = tuple(other for other in self.hidden if other != sign)
        return replace(self, hidden=(*others, sign) if hidden else others)

    def for_hardware_of(self, kiosk: "Setup") -> "Setup":
        """How a kiosk's camera is mounted and its buttons are wired does not travel with a backup."""
        own = {name: getattr(kiosk.settings, name) for name in ("rotation", "buttons", "pins")}
        return replace(self, settings=replace(self.settings, **own))

    @property
    def list_in_use(self) -> WordList | None:
        first = self.lists[0] if self.lists else None
        return next((words for words in self.lists if words.name == self.active_list), first)


PARTS = tuple(Setup.__dataclass_fields__)


def to_backup(setup: Setup) -> bytes:
    parts = {part: setup.part_json(part) for part in PARTS}
    return json.dumps({"harf_backup": BACKUP_VERSION, **parts}, ensure_ascii=False).encode()


def from_backup(content: bytes) -> Setup:
    try:
        parts = json.loads(content)
        if parts["harf_backup"] > BACKUP_VERSION:
            raise Refusal(
                "This backup was made by a newer Harf; update this kiosk first.",
                "هذه النسخة الاحتياطية من إصدار أحدث؛ حدّث هذا الجهاز أولًا.",
            )
        return Setup.from_json(parts)
    except Refusal:
        raise
    except MALFORMED as error:
        raise Refusal(
            "This file is damaged or is not a Harf backup; save the backup again from the other kiosk.",
            "هذا الملف تالف أو ليس نسخة احتياطية؛ احفظ النسخة من الجهاز الآخر مرة أخرى.",
        ) from error


def check_name(name: Any) -> str:
    if not _is_text(name, MAX_NAME_LENGTH) or not name.strip():
        raise Refusal(
            f"The name is missing or too long; type one line of 1 to {MAX_NAME_LENGTH} characters.",
            f"الاسم فارغ أو طويل؛ اكتب سطرًا واحدًا من 1 إلى {MAX_NAME_LENGTH} حرفًا.",
        )
    return str(name)


def too_many_words() -> Refusal:
    return Refusal(
        f"A list holds at most {MAX_WORDS} words; split it into smaller lists.",
        f"أقصى عدد للكلمات في القائمة {MAX_WORDS}؛ قسّمها إلى قوائم أصغر.",
    )


def too_many_signs() -> Refusal:
    return Refusal(
        f"A kiosk keeps at most {MAX_TAUGHT} taught signs; delete one first.",
        f"أقصى عدد للإشارات المُعلَّمة {MAX_TAUGHT}؛ احذف إشارة أولًا.",
    )


def _is_text(value: Any, limit: int) -> bool:
    """Control characters and lone surrogates, which JSON can carry, are not text."""
    sized = isinstance(value, str) and 0 < len(value) <= limit
    return sized and not any(c < " " or "\ud800" <= c <= "\udfff" for c in value)


def _listed(value: Any) -> tuple[Any, ...]:
    if not isinstance(value, list):
        raise TypeError("not a list")
    return tuple(value)
