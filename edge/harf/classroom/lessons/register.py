"""Everything that practice leaves behind: the class's counts, and each pupil's progress under a picture."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from harf.classroom.lessons.pupil import Pupil
from harf.classroom.results import Miss, Tally
from harf.core.refusal import Refusal
from harf.core.wording import locale

PICTURES = tuple(locale("en")["pupils"])
"""What pupils are known by, in the order in which they are given out. Each is a word's picture."""


@dataclass(frozen=True, kw_only=True)
class Records:
    tallies: Mapping[str, Tally] = field(default_factory=dict)
    """Of everyone, guests too, in lessons and in the other drills."""
    pupils: Mapping[str, Pupil] = field(default_factory=dict)

    @property
    def free_pictures(self) -> list[str]:
        return [picture for picture in PICTURES if picture not in self.pupils]

    def counted(self, sign: str, miss: Miss | None) -> "Records":
        return replace(self, tallies={**self.tallies, sign: self.tallies.get(sign, Tally()).plus(miss)})

    def joined_by(self, *pictures: str) -> "Records":
        pupils = {picture: Pupil() for picture in pictures} | dict(self.pupils)
        return replace(self, pupils={picture: pupils[picture] for picture in PICTURES if picture in pupils})

    def with_more_pupils(self, count: int) -> "Records":
        if count > len(self.free_pictures):
            raise too_many_pupils()
        return self.joined_by(*self.free_pictures[:count])

    def with_changed(self, picture: str, edit: Callable[[Pupil], Pupil]) -> "Records":
        """One who has been removed meanwhile stays removed."""
        if picture not in self.pupils:
            return self
        return replace(self, pupils={**self.pupils, picture: edit(self.pupils[picture])})

    def without(self, picture: str) -> "Records":
        return replace(self, pupils={other: each for other, each in self.pupils.items() if other != picture})


class Register:
    """The records as they are now, in memory. Any thread may change them, and none waits for long."""

    def __init__(self, *, is_loaded: bool = True) -> None:
        self.records = Records()
        self.is_loaded = is_loaded
        """Until it is, a picture that seems free may be somebody's."""
        self._lock = threading.Lock()
        self._watchers: list[Callable[[], None]] = []

    def watch(self, on_change: Callable[[], None]) -> None:
        self._watchers.append(on_change)

    def change(self, edit: Callable[[Records], Records], *, quietly: bool = False) -> None:
        with self._lock:
            self.records = edit(self.records)
        for on_change in () if quietly else self._watchers:
            on_change()


def too_many_pupils() -> Refusal:
    return Refusal("too_many_pupils", most=len(PICTURES))
