"""What one pupil knows of one sign, kept as a card in Leitner's boxes."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from harf.classroom.results import Count, Miss, SoundTally, Tally

GAPS = (1, 1, 2, 4, 8, 16)
"""For each box, the sittings until its cards are asked again. Box 0 has never been signed right."""
_KNOWN_BOX = 2  # the first that takes a right answer from memory
_RECENT = 3

Outcome = Literal["right", "unsure", "wrong"]
Mark = Literal["passed", "exempt"]
Status = Literal["new", "learning", "known", "unsure", "wrong", "passed", "exempt"]


def outcome_of(miss: Miss | None) -> Outcome:
    return "right" if miss is None else "wrong" if miss.taken_for else "unsure"


@dataclass(frozen=True, kw_only=True)
class Card:
    is_met: StrictBool = False
    box: Annotated[Count, Field(lt=len(GAPS))] = 0
    due: Count = 0
    """The number of the sitting that asks for it again."""
    recent: Annotated[tuple[Outcome, ...], Field(max_length=_RECENT)] = ()
    tally: SoundTally = Tally()  # noqa: RUF009 (it cannot be changed)
    mark: Mark | None = None
    """The teacher's. Neither is asked for; words may use a passed sign, and never an exempt one."""

    def answered(self, miss: Miss | None, *, sitting: int, was_shown: bool) -> "Card":
        """A card moves up only when it is due. "Not sure" may be the kiosk's fault, so it moves none down."""
        outcome, box, due = outcome_of(miss), self.box, self.due
        if outcome != "right":
            box, due = min(box, 1) if outcome == "wrong" else box, sitting + 1
        elif box == 0 or (due <= sitting and not was_shown):
            box = min(box + 1, len(GAPS) - 1)
            due = sitting + GAPS[box]
        elif due <= sitting:
            due = sitting + 1
        recent = (*self.recent, outcome)[-_RECENT:]
        return replace(self, is_met=True, box=box, due=due, recent=recent, tally=self.tally.plus(miss))

    def asked(self, sitting: int) -> "Card":
        """One that was skipped has been seen too, and waits for the next sitting."""
        return replace(self, is_met=True, due=max(self.due, sitting + 1))

    @property
    def needs_showing(self) -> bool:
        return self.box == 0 or "right" not in self.recent[-1:]

    @property
    def status(self) -> Status:
        if self.mark:
            return self.mark
        right, unsure, wrong = map(self.recent.count, ("right", "unsure", "wrong"))
        if unsure + wrong > right:
            return "wrong" if wrong > unsure else "unsure"
        return "known" if self.box >= _KNOWN_BOX else "learning" if self.is_met else "new"
