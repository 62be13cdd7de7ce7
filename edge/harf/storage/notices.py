"""What the teacher is told about stored data that could not be used."""

from typing import NamedTuple

from harf.classroom.lessons.register import PICTURES
from harf.classroom.settings import NAMES
from harf.classroom.setup import MAX_NAME_LENGTH
from harf.core.wording import wording

MAX_NOTICES = 20
"""From one file, which may be bad throughout."""


class Notice(NamedTuple):
    kind: str
    """Names its sentence among the locales' notices."""
    name: str = ""

    @property
    def wording(self) -> dict[str, str]:
        if self.kind == "pupil" and self.name in PICTURES:
            return wording("notices", self.kind, name=wording("pupils", self.name))
        is_setting = self.kind == "setting" and self.name in NAMES
        return wording("notices", self.kind, name=wording("settings", self.name) if is_setting else self.name)


def notice_about(kind: str, name: object) -> Notice:
    """The name may be as damaged as the value."""
    shown = (c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in str(name)[:MAX_NAME_LENGTH])
    return Notice(kind, "".join(shown))
