"""Who is in the picture: places and sizes alone, which nothing stores."""

from typing import NamedTuple

from harf.core.regions import Region


class Company(NamedTuple):
    pupil: Region | None = None
    """The face whose hand is followed or, with no hand up, the one in the pupil's place. None if unseen."""
    others: tuple[Region, ...] = ()
    """Everyone else's face."""
    passed_over: tuple[Region, ...] = ()
    """Hands that someone has raised, and that are not read."""


NOBODY = Company()
