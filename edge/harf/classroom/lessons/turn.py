"""Whose progress the lesson screens show and change."""

from collections.abc import Callable

from harf.classroom.lessons.pupil import Pupil
from harf.classroom.lessons.register import Register


class Turn:
    """A guest has no `picture`. Their progress, and anyone's in the demo, is forgotten with the turn."""

    def __init__(self, register: Register, picture: str | None, *, is_demo: Callable[[], bool]) -> None:
        self.picture, self._register, self._is_demo = picture, register, is_demo
        self._unsaved: Pupil | None = None if picture else Pupil()

    @property
    def is_demo(self) -> bool:
        return self._is_demo()

    @property
    def is_over(self) -> bool:
        """The teacher has removed this pupil."""
        return self.picture is not None and self.picture not in self._register.records.pupils

    @property
    def pupil(self) -> Pupil:
        return self._unsaved or self._register.records.pupils.get(self.picture or "", Pupil())

    def change(self, edit: Callable[[Pupil], Pupil]) -> None:
        picture = self.picture
        if picture is None or self._unsaved or self.is_demo:
            self._unsaved = edit(self.pupil)
        else:
            self._register.change(lambda records: records.with_changed(picture, edit))
