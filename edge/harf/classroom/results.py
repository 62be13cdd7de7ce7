"""Counts of answers for each sign, with no names and no dates."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, Field

from harf.classroom.setup import Line
from harf.classroom.spreadsheet import to_csv
from harf.core.wording import locale

Count = Annotated[int, Field(strict=True, ge=0, le=10**12)]
_COLUMNS = ("sign", "name", "tries", "missed", "share", "unsure", "wrong", "taken_for")


class Miss(NamedTuple):
    taken_for: str | None = None
    """The sign that was clearly made. None where the kiosk was not sure."""


class Tally(NamedTuple):
    tries: Count = 0
    misses: Count = 0
    """Both kinds, and those from release 0.1.0, which did not tell them apart."""
    unsure: Count = 0
    taken_for: tuple[tuple[Line, Count], ...] = ()
    """The commonest first."""

    @property
    def wrong(self) -> int:
        return sum(count for _, count in self.taken_for)

    def plus(self, miss: Miss | None) -> "Tally":
        if miss is None:
            return self._replace(tries=self.tries + 1)
        missed = self._replace(tries=self.tries + 1, misses=self.misses + 1)
        if miss.taken_for is None:
            return missed._replace(unsure=self.unsure + 1)
        counts = Counter(dict(self.taken_for)) + Counter([miss.taken_for])
        return missed._replace(taken_for=tuple(counts.most_common()))

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"wrong": self.wrong}


def _adding_up(tally: Tally) -> Tally:
    if not tally.unsure + tally.wrong <= tally.misses <= tally.tries:
        raise ValueError("the counts do not add up")
    return tally


SoundTally = Annotated[Tally, AfterValidator(_adding_up)]


class SignResult(NamedTuple):
    sign: str
    tally: Tally
    retired: bool
    """It was practised, and then deleted or left behind with its model."""


def sign_results(tallies: Mapping[str, Tally], signs: Sequence[str]) -> list[SignResult]:
    """The rows of both the page and the spreadsheet."""
    return [
        SignResult(sign, tallies.get(sign, Tally()), retired=sign not in signs)
        for sign in dict.fromkeys((*signs, *tallies))
    ]


def results_csv(results: Sequence[SignResult], names: Mapping[str, str], language: str) -> bytes:
    words = locale(language)["results"]
    rows = []
    for sign, tally, retired in results:
        name = words["retired"] if retired else names.get(sign, "")
        share = round(100 * tally.misses / tally.tries) if tally.tries else ""
        counts = (tally.tries, tally.misses, share, tally.unsure, tally.wrong)
        rows.append((sign, name, *counts, taken_for_text(tally)))
    return to_csv([words[column] for column in _COLUMNS], rows)


def taken_for_text(tally: Tally) -> str:
    return ", ".join(f"{sign} ({count})" for sign, count in tally.taken_for)
