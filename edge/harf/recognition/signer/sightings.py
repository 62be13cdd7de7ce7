"""The hands that have been found and are not followed: pictures, classmates', and the pupil's at first."""

import math
from collections import deque
from collections.abc import Callable, Iterator

from harf.core.frame import Frame
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.recognition.signer.liveness import Movement
from harf.recognition.signer.people import People
from harf.recognition.signer.proof import YOUNG_SECONDS, is_convincing, is_presumed
from harf.recognition.signer.search import SearchPlan
from harf.recognition.signer.sighting import Sighting

_MOST = 32
_EXAMINED_A_FRAME, _MEASURED_A_FRAME = 5, 2
_LONGEST_PAUSE = 1.0
_PATIENCE = 0.3  # the pause between examinations, as a share of the time for which a hand has been a puzzle
_SHOWN_SECONDS = 1.0


class Sightings:
    def __init__(
        self, plan: SearchPlan, people: People, measure: Callable[[Frame, Region], Hand | None]
    ) -> None:
        self._plan, self._people, self._measure = plan, people, measure
        self._all: list[Sighting] = []
        self._hidden: deque[tuple[Region, float]] = deque(maxlen=_MOST)

    def __bool__(self) -> bool:
        return bool(self._all)

    @property
    def hands(self) -> list[Hand]:
        return [sighting.hand for sighting in self._all]

    def add(self, hand: Hand, frame: Frame) -> Sighting:
        sighting = Sighting(hand, frame)
        # A picture that comes out from behind someone is nothing new.
        known = [at for place, at in self._hidden if math.dist(hand.region[:3], place[:3]) < place.size / 4]
        sighting.found_at = min(known, default=frame.time)
        self._all = [*self._all[1 - _MOST :], sighting]
        return sighting

    def remove(self, sighting: Sighting) -> None:
        self._all.remove(sighting)

    def includes(self, region: Region) -> bool:
        return any(region.is_same(sighting.hand.region) for sighting in self._all)

    def living(self, time: float) -> tuple[Region, ...]:
        return tuple(each.hand.region for each in self._all if time - each.alive_at < _SHOWN_SECONDS)

    def examine(self, frame: Frame, followed: Region | None) -> Iterator[Sighting]:
        """Each hand that has just shown itself to be alive and is not walking past, measured afresh."""
        due = [each for each in self._all if self._is_due(each, frame.time, followed)]
        due.sort(key=lambda each: (not self._has_changed(each), each.examined_at))
        past, people, measured = self._plan.past, self._people, 0
        for sighting in due[:_EXAMINED_A_FRAME]:
            sighting.examined_at = frame.time
            movement = sighting.watch.movement(frame.pixels, people.chestness(sighting.hand))
            is_still = movement in (Movement.NONE, Movement.SLIGHT)
            if is_still and not is_presumed(sighting, frame, movement, past, people):
                continue
            if self._measure_again(sighting, frame, followed):
                if movement is Movement.OWN and is_convincing(sighting, frame, past, people):
                    sighting.alive_at = frame.time
                if (is_still or sighting.alive_at == frame.time) and sighting.passed_at < frame.time:
                    yield sighting
            measured += 1
            if measured == _MEASURED_A_FRAME:
                return

    def _measure_again(self, sighting: Sighting, frame: Frame, followed: Region | None) -> bool:
        """Whether it is still the same hand. One that has gone is forgotten, but for a picture's place."""
        last = sighting.hand.region
        hand = self._measure(frame, last)
        others = [followed, *(each.hand.region for each in self._all if each is not sighting)]
        if hand and not any(other and hand.region.is_same(other) for other in others):
            return sighting.move_to(hand, frame)
        self._all.remove(sighting)
        self._plan.look_again(last)
        has_lived = max(sighting.alive_at, sighting.travelled_at) > -math.inf
        if not has_lived and frame.time - sighting.found_at > YOUNG_SECONDS:
            self._hidden.append((last, sighting.found_at))
        return False

    def _is_due(self, sighting: Sighting, time: float, followed: Region | None) -> bool:
        region = sighting.hand.region
        if followed and math.dist(region[:2], followed[:2]) < 0.3 * (region.size + followed.size):
            return False  # the followed hand's movement would pass for this one's
        pause = min(_PATIENCE * (sighting.examined_at - sighting.found_at - 0.2), _LONGEST_PAUSE)
        waited = time - sighting.examined_at
        return waited > 0 and (waited >= pause or self._has_changed(sighting))

    def _has_changed(self, sighting: Sighting) -> bool:
        return self._plan.changed_share(sighting.hand.region, after=sighting.examined_at) > 0
