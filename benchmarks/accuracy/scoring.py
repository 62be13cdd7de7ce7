"""Counting right answers. Silence is never one of them."""

from collections.abc import Sequence
from typing import NamedTuple


class Outcomes(NamedTuple):
    right: int
    wrong: int
    silent: int

    def describe(self) -> str:
        return f"{self.right} right, {self.wrong} wrong, {self.silent} silent"


def outcomes(texts: Sequence[str], labels: Sequence[str], *, or_else: Sequence[str] = ()) -> Outcomes:
    """`or_else` has a second right answer for each clip."""
    answers = zip(texts, labels, or_else or labels, strict=True)
    right, silent = sum(bool(text) and text in accepted for text, *accepted in answers), texts.count("")
    return Outcomes(right, len(texts) - right - silent, silent)


def edit_distance(wanted: Sequence[str], got: Sequence[str]) -> int:
    costs = list(range(len(got) + 1))
    for row, sign in enumerate(wanted, 1):
        above, costs = costs, [row]
        for column, other in enumerate(got):
            costs.append(min(above[column] + (sign != other), above[column + 1] + 1, costs[-1] + 1))
    return costs[-1]
