"""What a benchmark reports."""

import operator
from pathlib import Path
from typing import NamedTuple

_TESTS = {"at least": operator.ge, "at most": operator.le}


class Settings(NamedTuple):
    data: Path
    model: Path
    quick: bool
    """A sample of each row's footage, for tuning."""
    alone: bool
    """Without the peer."""


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    target: tuple[str, float] | None = None
    note: str = ""

    @property
    def met(self):
        return None if self.target is None else bool(_TESTS[self.target[0]](self.value, self.target[1]))

    def __str__(self):
        verdict = (
            f"{'met' if self.met else 'MISSED'}: {self.target[0]} {self.target[1]:g}" if self.target else ""
        )
        digits = 2 if self.value < 10 else 1 if self.value < 100 else 0
        return f"  {self.name:<34}{self.value:>8.{digits}f} {self.unit:<6}{verdict:<22}{self.note}".rstrip()


def at_least(value):
    return None if value is None else ("at least", value)


def at_most(value):
    return ("at most", value)
