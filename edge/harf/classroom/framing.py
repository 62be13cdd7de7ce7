"""What can be wrong with where people are in the picture."""

import math
from collections.abc import Sequence

from harf.core.company import Company
from harf.core.hand import FINGERS, Hand
from harf.core.regions import Region

# Tuned on karsl, closeup, word-signs and asl-words, moved to the picture's edges and shrunk.
_RIM = 0.04  # of the hand's length: the network keeps unseen joints close to the edge
_SMALL_HAND, _SMALL_FACE = 0.08, 0.065  # of the picture's longer side

_AS_NEAR = 0.85  # another's face, against the pupil's
_HEADS_APART = 1.5  # face widths; two who stand shoulder to shoulder are nearly 3 apart
_FINGER_JOINTS = [joint for name, joints in FINGERS.items() for joint in joints[2 * (name == "thumb") :]]


def is_cut_off(hand: Hand, shape: Sequence[int]) -> bool:
    """Whether a finger leaves the picture. A hand is read as well without its wrist."""
    left, top, right, bottom = _bounds(hand)
    rim = _RIM * max(right - left, bottom - top)
    return min(left, top, shape[1] - right, shape[0] - bottom) < rim


def is_too_far(hand: Hand | None, company: Company, shape: Sequence[int]) -> bool:
    longer = max(shape[:2])
    if hand:
        return hand.region.size < _SMALL_HAND * longer  # the crop, which closing the fingers hardly changes
    if company.pupil:
        return company.pupil.size < _SMALL_FACE * longer
    return bool(company.passed_over)  # someone is trying, from too far off to be the pupil


def is_crowded(hand: Hand | None, company: Company) -> bool:
    """Whether someone is in the pupil's way. Classmates who watch from behind or beside are not."""
    pupil = company.pupil
    as_near = [face for face in company.others if pupil and face.size > _AS_NEAR * pupil.size]
    if pupil and any(_distance(face, pupil) < _HEADS_APART * face.size for face in as_near):
        return True
    rivals = (*as_near, *company.passed_over)
    return hand is not None and any(_distance(rival, hand.region) < hand.region.size / 3 for rival in rivals)


def _bounds(hand: Hand) -> tuple[float, float, float, float]:
    xs, ys = hand.points[_FINGER_JOINTS].T.tolist()
    return min(xs), min(ys), max(xs), max(ys)


def _distance(one: Region, other: Region) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)
