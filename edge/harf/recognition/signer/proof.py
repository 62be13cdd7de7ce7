"""How much movement it takes to show that a hand is alive: less the less it resembles a picture."""

import math

from harf.core.frame import Frame
from harf.core.hand import Hand
from harf.recognition.signer.anatomy import SNUG, misfit
from harf.recognition.signer.likeness import has_bare_arm, is_framed, is_likely_pupils
from harf.recognition.signer.liveness import Movement
from harf.recognition.signer.past import Past
from harf.recognition.signer.people import NEWCOMER_SECONDS, People
from harf.recognition.signer.sighting import Sighting

YOUNG_SECONDS = 1.2
_PROOFS, _PROOF_SECONDS, _MEMORY_SECONDS = 4, 0.8, 2.5  # a bumped camera rings for half a second


def is_presumed(sighting: Sighting, frame: Frame, movement: Movement, past: Past, people: People) -> bool:
    """A still hand will do if it looks the part, and came with its owner or was up from the start."""
    pixels, hand, recently = frame.pixels, sighting.hand, frame.time - YOUNG_SECONDS
    is_newcomers = min(sighting.found_at, people.joined_at) > recently
    has_travelled = sighting.travelled_at > recently
    if has_travelled or (is_newcomers and movement is Movement.SLIGHT):
        if past.has_long_shown(pixels, hand, before=recently):
            return False
        if sighting.alive_at > recently and not is_framed(pixels, hand, people):
            return True
        people.look(frame, NEWCOMER_SECONDS)
        return (has_travelled or people.owner(hand).has_face) and is_likely_pupils(pixels, hand, people)
    is_early = sighting.found_at > recently and past.is_opening(sighting.found_at)
    if not (is_early and is_likely_pupils(pixels, hand, people)):
        return False
    return movement is Movement.SLIGHT or past.is_photograph or has_bare_arm(pixels, hand)


def is_convincing(sighting: Sighting, frame: Frame, past: Past, people: People) -> bool:
    """Counts one movement. A bump or a passer-by can fool one look, so a likely picture must keep moving."""
    (pixels, time), hand = frame, sighting.hand
    lately, recently = time - _MEMORY_SECONDS, time - YOUNG_SECONDS
    times = sighting.moved_at = [at for at in sighting.moved_at if at > lately] + [time]
    if _is_proven(sighting):
        return True
    chestness = people.chestness(hand)
    if chestness > 1:
        is_fresh = sighting.has_risen  # cloth slips sideways
    elif sighting.alive_at > lately:
        is_fresh = True
    elif sighting.travelled_at > lately:
        is_fresh = not chestness
    elif sighting.reshaped_at > recently and _is_pupils_size(hand, people):
        is_fresh = True  # the pupil's hand has come in front of a picture
    else:
        owner = people.owner(hand)
        is_placed = people.may_sign(owner) if owner.has_face else people.is_in_middle(hand.region)
        is_new = sighting.found_at > recently and (is_placed or len(times) > 1)
        is_fresh = is_new and not is_framed(pixels, hand, people)
    return is_fresh and not past.has_long_shown(pixels, hand, before=recently)


def known_alive_since(sighting: Sighting) -> float:
    """Before that, what looked like it in that place was a picture, to which it may yet slip."""
    return -math.inf if _is_proven(sighting) else max(sighting.found_at, sighting.travelled_at)


def _is_proven(sighting: Sighting) -> bool:
    times = sighting.moved_at
    is_in_place = sighting.travelled_at < min(times, default=math.inf)
    return len(times) >= _PROOFS and times[-1] - times[0] >= _PROOF_SECONDS and is_in_place


def _is_pupils_size(hand: Hand, people: People) -> bool:
    pupil = people.foremost()
    return bool(pupil and people.is_plainly_near(pupil) and misfit(hand, pupil.face) < SNUG / 2)
