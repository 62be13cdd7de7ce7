"""Judges what was read against the sign that was asked for. Only a clear mistake is called one."""

from typing import Literal, NamedTuple

from harf.alphabets.vocabulary import Vocabulary
from harf.core.events import Event, Letter, WordEnd

_CERTAIN = 0.97
_SETTLING_SECONDS = 1.0


class Verdict(NamedTuple):
    kind: Literal["right", "unsure", "wrong"]
    sign: str | None = None
    """What was read, unless unsure."""


def judge(
    event: Event, expected: tuple[str, ...], *, asked_at: float, vocabulary: Vocabulary
) -> Verdict | None:
    """Any one of `expected` is right. None for an event that is no answer."""
    if isinstance(event, Letter) and event.letter in expected:
        return Verdict("right", event.letter)
    # A hold that began with the question is the hand left over from the last one.
    if isinstance(event, WordEnd) or event.start < asked_at + _SETTLING_SECONDS:
        return None
    similar = {sign for group in vocabulary.look_alikes if set(group) & set(expected) for sign in group}
    if isinstance(event, Letter) and event.confidence >= _CERTAIN and event.letter not in similar:
        return Verdict("wrong", event.letter)
    return Verdict("unsure")
