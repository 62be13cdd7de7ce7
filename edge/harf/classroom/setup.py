"""Everything that a teacher prepares, as one unchanging value."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field, StrictBool, TypeAdapter, ValidationError

from harf.classroom.settings import Settings
from harf.core.arrays import Floats
from harf.core.refusal import Refusal

MAX_LISTS = 50
MAX_WORDS = 1000
MAX_WORD_LENGTH = 64
MAX_NAME_LENGTH = 40
MAX_TAUGHT = 100
MAX_SAMPLES = 40
MAX_LESSON_SIGNS = 10

Line = Annotated[str, Field(strict=True, pattern=r"^[^\x00-\x1f]*[^\s\x00-\x1f][^\x00-\x1f]*$")]
"""Text that is not blank and has no control character."""
Name = Annotated[Line, Field(max_length=MAX_NAME_LENGTH)]
_NAME = TypeAdapter(Name)


@dataclass(frozen=True)
class WordList:
    name: str
    words: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class TaughtSign:
    """One recording. Several with one label are several people's ways to make that sign."""

    id: str
    label: str
    samples: Floats
    """Nx21x3 landmarks of a right hand as the camera saw it, wrist at 0. No picture is kept."""
    drawn: bool = False
    """Whether the drawn hand shows this in place of the bundle's pose."""


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The teacher's say in the lessons. It is no part of the settings, which 0.1.0 must still read."""

    lesson: Annotated[str, Field(strict=True, pattern=r"^[a-z0-9-]{0,40}$")] = ""
    """This week's, from the course. Her own, of `signs` or `word_list` or both, comes before it."""
    signs: Annotated[tuple[Line, ...], Field(max_length=MAX_LESSON_SIGNS)] = ()
    word_list: Name | Literal[""] = ""
    exempt: Annotated[tuple[Line, ...], Field(max_length=MAX_WORDS)] = ()
    """Signs that lessons ask of nobody."""
    new_pupils: StrictBool = True
    """Whether a child may take a free picture."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Setup:
    settings: Settings = field(default_factory=Settings)
    lists: tuple[WordList, ...] = ()
    active_list: str = ""
    taught: tuple[TaughtSign, ...] = ()
    hidden: tuple[str, ...] = ()
    """Signs that are still read but never drawn."""
    plan: Plan = field(default_factory=Plan)
    starters: int = 0
    """The edition of the starter lists that this kiosk was last given."""

    def within_limits(self) -> "Setup":
        """For what is added. What is already stored opens whatever its size."""
        if len(self.lists) > MAX_LISTS:
            raise too_many_lists()
        if any(len(words.words) > MAX_WORDS for words in self.lists):
            raise too_many_words()
        if len(self.taught) > MAX_TAUGHT:
            raise too_many_signs()
        return self

    def with_list(self, new: WordList) -> "Setup":
        """Adds the list, or replaces the one with its name, and makes it the one in use."""
        lists = {words.name: words for words in self.lists} | {new.name: new}
        return replace(self, lists=tuple(lists.values()), active_list=new.name).within_limits()

    def without_list(self, name: str) -> "Setup":
        """This week's lesson lets go of it, or it would take up the next list of that name."""
        plan = replace(self.plan, word_list="") if self.plan.word_list == name else self.plan
        return replace(self, lists=tuple(words for words in self.lists if words.name != name), plan=plan)

    def with_taught(self, sign: TaughtSign) -> "Setup":
        """A new drawing is shown, though the one that it replaces was hidden."""
        setup = self.with_hidden(sign.label, hidden=False) if sign.drawn else self
        return replace(setup, taught=(*self.taught, sign)).within_limits()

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


def check_name(name: str) -> str:
    try:
        return _NAME.validate_python(name)
    except ValidationError as error:
        raise Refusal("bad_name", most=MAX_NAME_LENGTH) from error


def too_many_lists() -> Refusal:
    return Refusal("too_many_lists", most=MAX_LISTS)


def too_many_words() -> Refusal:
    return Refusal("too_many_words", most=MAX_WORDS)


def too_many_signs() -> Refusal:
    return Refusal("too_many_signs", most=MAX_TAUGHT)
