"""What a segmenter reports. Times are the frames' own, in seconds."""

from dataclasses import dataclass

from harf.core.arrays import Floats


@dataclass(frozen=True)
class Letter:
    """A sign, reported once, as soon as it has been held long enough."""

    letter: str
    start: float
    end: float
    confidence: float

    def __str__(self) -> str:
        return self.letter


@dataclass(frozen=True, eq=False)
class Unsure:
    """A raised hand that was held still without being read as any sign."""

    start: float
    end: float
    probabilities: Floats
    """The mean over the hold, in the order of the classifier's signs."""


@dataclass(frozen=True)
class WordEnd:
    time: float


Event = Letter | Unsure | WordEnd
