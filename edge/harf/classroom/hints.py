"""The one thing to tell a pupil whose hand is not yet the sign."""

from typing import Literal, NamedTuple

from harf.classroom.alphabet import Alphabet
from harf.classroom.fingers import difference
from harf.classroom.numbers import TWO_SIDES
from harf.core.arrays import Floats
from harf.core.hand import FINGERS

_FINGERS_IN_A_WHOLE_HAND = 3


class Hint(NamedTuple):
    kind: Literal["finger", "whole_hand", "turned", "again"]
    """`again` is for the second of a double letter: the shape is right, and must be made anew."""
    finger: str | None = None


def hint_for(hand: Floats, read: str | None, asked: str, alphabet: Alphabet) -> Hint | None:
    """`read` is the sign that `hand` was taken for. None with no drawing, or nothing to point at."""
    poses = alphabet.poses
    if asked not in poses:
        return None
    if read != asked and read in TWO_SIDES and asked in TWO_SIDES:
        return Hint("turned")
    gaps, turn, _ = difference(hand, poses[asked])
    is_look_alike = alphabet.look_alike(read, asked)
    if gaps.max() < 1 <= turn and not is_look_alike:
        return Hint("turned")
    if read in poses and read != asked:
        # One hand's depth is noisy, and what parts the two signs is known: each has half the say.
        gaps = (gaps + difference(poses[read], poses[asked]).fingers) / 2
    elif gaps.max() < 1 and not is_look_alike:
        return None
    if (gaps >= 1).sum() >= _FINGERS_IN_A_WHOLE_HAND and not is_look_alike:
        return Hint("whole_hand")
    return Hint("finger", list(FINGERS)[int(gaps.argmax())])
