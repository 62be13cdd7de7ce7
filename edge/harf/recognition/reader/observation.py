"""What a segmenter is given and gives back for each frame."""

from typing import NamedTuple, Protocol

from harf.core.arrays import Floats
from harf.core.events import Event
from harf.core.hand import Look

WORD_GAP_SECONDS = 0.7
"""A word ends when no raised hand has been seen for this long."""


class Observation(NamedTuple):
    time: float
    signs: tuple[str, ...]
    probabilities: Floats | None
    """None when there is nothing to read."""
    points: Floats | None
    """21x2 in frame pixels; None also for classifiers that track no hand."""
    sway: complex = 0j
    """Where the body has moved to, in frame pixels: a hand that moves with it has not slid."""
    waited: float = 0.0
    """The seconds for which a new hand was already in place, before it was known to be alive."""
    look: Look = Look.CLOSE


class Step(NamedTuple):
    guess: str | None = None
    confidence: float = 0.0
    hold: float = 0.0
    events: tuple[Event, ...] = ()


class Segmenter(Protocol):
    def step(self, seen: Observation) -> Step: ...

    def finish(self) -> tuple[Event, ...]:
        """Ends the stream and forgets it."""
