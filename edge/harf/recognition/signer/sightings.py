"""The hands that have been found and are not followed: pictures, classmates', and the pupil's at first."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from harf.core.frame import Frame
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.recognition.signer.likeness import has_bare_arm, is_framed, is_likely_pupils
from harf.recognition.signer.liveness import Movement, Watch
from harf.recognition.signer.people import NEWCOMER_SECONDS, People
from harf.recognition.signer.search import SearchPlan
from harf.recognition.signer.track import shift

_MOST = 32
_EXAMINED_A_FRAME, _MEASURED_A_FRAME = 5, 2
_LONGEST_PAUSE = 1.0
_PATIENCE = 0.3  # the pause between examinations, as a share of the time for which a hand has been a puzzle
_SHOWN_SECONDS = 1.0
_YOUNG_SECONDS = 1.2
_PROOFS, _PROOF_SECONDS, _PROOF_MEMORY_SECONDS = 4, 0.8, 2.5  # a camera rings for half a second
_IN_PLACE = 0.07  # crop widths, by any joint
_WALKING = 1.2  # crop widths a second
_TRAVEL = 0.1  # of the frame's width, which is more than a bump moves a picture


@dataclass(eq=False)
class Sighting:
    hand: Hand
    watch: Watch
    origin: Region
    found_at: float
    measured_at: float
    still_since: float
    examined_at: float
    alive_at: float = -math.inf
    travelled_at: float = -math.inf
    is_passing: bool = False
    """Sideways, at a walking pace."""
    moved_at: list[float] = field(default_factory=list)
    """When it lately seemed to move by itself."""
    already_read: Hand | None = None
    """How it was when it was let go. It must sign anew to be followed again."""


class Sightings:
    def __init__(
        self, plan: SearchPlan, people: People, measure: Callable[[Frame, Region], Hand | None]
    ) -> None:
        self._plan, self._people, self._measure = plan, people, measure
        self._all: list[Sighting] = []
        self._hidden: deque[Sighting] = deque(maxlen=_MOST)

    @property
    def hands(self) -> list[Hand]:
        return [sighting.hand for sighting in self._all]

    def add(self, hand: Hand, frame: Frame) -> Sighting:
        sighting = Sighting(hand, Watch(frame.pixels, hand), hand.region, *[frame.time] * 4)
        # A picture that comes out from behind someone is nothing new.
        known = [each.found_at for each in self._hidden if _is_in_place_of(hand.region, each.hand.region)]
        sighting.found_at = min(known, default=frame.time)
        self._all = [*self._all[1 - _MOST :], sighting]
        return sighting

    def remove(self, sighting: Sighting) -> None:
        self._all.remove(sighting)

    def includes(self, region: Region) -> bool:
        return any(_is_same(region, sighting.hand.region) for sighting in self._all)

    def living(self, time: float) -> tuple[Region, ...]:
        return tuple(each.hand.region for each in self._all if time - each.alive_at < _SHOWN_SECONDS)

    def examine(self, frame: Frame, followed: Region | None) -> Iterator[Sighting]:
        """Each hand that has just moved by itself, measured afresh."""
        due = [each for each in self._all if self._is_due(each, frame.time, followed)]
        due.sort(key=lambda each: (not self._has_changed(each), each.examined_at))
        measured = 0
        for sighting in due[:_EXAMINED_A_FRAME]:
            sighting.examined_at = frame.time
            movement = sighting.watch.movement(frame.pixels, self._people.chestness(sighting.hand))
            is_still = movement in (Movement.NONE, Movement.SLIGHT)
            if is_still and not self._is_presumed(sighting, frame, movement):
                continue
            if self._measure_again(sighting, frame, followed):
                if movement is Movement.OWN and self._is_convincing(sighting, frame):
                    sighting.alive_at = frame.time
                if (is_still or sighting.alive_at == frame.time) and not sighting.is_passing:
                    yield sighting
            measured += 1
            if measured == _MEASURED_A_FRAME:
                return

    def _is_presumed(self, sighting: Sighting, frame: Frame, movement: Movement) -> bool:
        """Less is asked of a hand that looks the part, if it came with its owner or was up from the start."""
        pixels, hand, past = frame.pixels, sighting.hand, self._plan.past
        recently = frame.time - _YOUNG_SECONDS
        if sighting.travelled_at > recently:
            if past.has_long_shown(pixels, hand, before=recently):
                return False
            if sighting.alive_at > recently:
                return True
            self._people.look(frame, NEWCOMER_SECONDS)
            return is_likely_pupils(pixels, hand, self._people)
        is_early = sighting.found_at > recently and past.is_opening(sighting.found_at)
        if not (is_early and is_likely_pupils(pixels, hand, self._people)):
            return False
        return movement is Movement.SLIGHT or past.is_photograph or has_bare_arm(pixels, hand)

    def _is_convincing(self, sighting: Sighting, frame: Frame) -> bool:
        """A bump, a shadow or a passer-by can fool one look, so a likely picture must keep moving."""
        (pixels, time), hand, people = frame, sighting.hand, self._people
        lately, recently = time - _PROOF_MEMORY_SECONDS, time - _YOUNG_SECONDS
        times = sighting.moved_at = [at for at in sighting.moved_at if at > lately] + [time]
        if len(times) >= _PROOFS and time - times[0] >= _PROOF_SECONDS:
            return True
        if sighting.travelled_at > lately:
            is_fresh = sighting.alive_at > lately or not people.chestness(hand)
        else:
            is_new = sighting.found_at > recently and not is_framed(pixels, hand, people)
            is_fresh = sighting.alive_at > lately or is_new
        return is_fresh and not self._plan.past.has_long_shown(pixels, hand, before=recently)

    def _measure_again(self, sighting: Sighting, frame: Frame, followed: Region | None) -> bool:
        """Whether it is still the same hand. One that has gone is forgotten."""
        last = sighting.hand
        hand = self._measure(frame, last.region)
        others = [followed, *(each.hand.region for each in self._all if each is not sighting)]
        if hand is None or any(other and _is_same(hand.region, other) for other in others):
            self._all.remove(sighting)
            has_lived = max(sighting.alive_at, sighting.travelled_at) > -math.inf
            if not has_lived and frame.time - sighting.found_at > _YOUNG_SECONDS:
                self._hidden.append(sighting)
            self._plan.look_again(last.region)
            return False
        across, down = (
            abs(now - then) / last.region.size
            for now, then in zip(hand.region[:2], last.region[:2], strict=True)
        )
        sighting.is_passing = across > max(2 * down, _WALKING * (frame.time - sighting.measured_at), 0.04)
        sighting.hand, sighting.watch, sighting.measured_at = hand, Watch(frame.pixels, hand), frame.time
        if shift(hand, last) > _IN_PLACE:
            sighting.still_since = frame.time
        if not _is_same(hand.region, last.region):
            sighting.origin = hand.region
            return False
        if math.dist(hand.region[:2], sighting.origin[:2]) > _TRAVEL * self._plan.width:
            sighting.origin, sighting.travelled_at = hand.region, frame.time
        return True

    def _is_due(self, sighting: Sighting, time: float, followed: Region | None) -> bool:
        region = sighting.hand.region
        if followed and math.hypot(region.x - followed.x, region.y - followed.y) < 0.3 * (
            region.size + followed.size
        ):
            return False  # the followed hand's movement would pass for this one's
        pause = min(_PATIENCE * (sighting.examined_at - sighting.found_at - 0.2), _LONGEST_PAUSE)
        return sighting.examined_at < time and (
            time - sighting.examined_at >= pause or self._has_changed(sighting)
        )

    def _has_changed(self, sighting: Sighting) -> bool:
        return self._plan.changed_share(sighting.hand.region, after=sighting.examined_at) > 0


def _is_in_place_of(one: Region, other: Region) -> bool:
    return math.dist(one[:3], other[:3]) < 0.25 * other.size


def _is_same(one: Region, other: Region) -> bool:
    return one.overlaps(other) and 0.6 < one.size / other.size < 1 / 0.6
