"""The hands that have been found and are not followed: pictures, classmates', and the pupil's at first."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from harf.core.frame import Frame
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.recognition.signer.liveness import Movement, Watch
from harf.recognition.signer.people import People
from harf.recognition.signer.search import SearchPlan

_MOST = 32
_EXAMINED_A_FRAME, _MEASURED_A_FRAME = 5, 2
_LONGEST_PAUSE = 1.0
_PATIENCE = 0.3  # the pause between examinations, as a share of the time for which a hand has been a puzzle
_SHOWN_SECONDS = 1.0


@dataclass(eq=False)
class Sighting:
    hand: Hand
    watch: Watch
    found_at: float
    measured_at: float
    examined_at: float
    alive_at: float = -math.inf
    is_presumed: bool = False
    """Alive, so that any movement at all will do."""
    already_read: Hand | None = None
    """How it was when another hand took over. It must sign anew to be followed again."""


class Sightings:
    def __init__(
        self, plan: SearchPlan, people: People, measure: Callable[[Frame, Region], Hand | None]
    ) -> None:
        self._plan, self._people, self._measure = plan, people, measure
        self._all: list[Sighting] = []

    @property
    def hands(self) -> list[Hand]:
        return [sighting.hand for sighting in self._all]

    def add(self, hand: Hand, frame: Frame) -> Sighting:
        sighting = Sighting(hand, Watch(frame.pixels, hand), frame.time, frame.time, frame.time)
        self._all = [*self._all[1 - _MOST :], sighting]
        return sighting

    def remove(self, sighting: Sighting) -> None:
        self._all.remove(sighting)

    def includes(self, region: Region) -> bool:
        return any(_is_same(region, sighting.hand.region) for sighting in self._all)

    def living(self, time: float) -> tuple[Region, ...]:
        return tuple(each.hand.region for each in self._all if time - each.alive_at < _SHOWN_SECONDS)

    def examine(self, frame: Frame, followed: Region | None) -> Iterator[tuple[Sighting, float]]:
        """Each hand that has just moved by itself, measured afresh, and for how long it had been in place."""
        due = [each for each in self._all if self._is_due(each, frame.time, followed)]
        due.sort(key=lambda each: (not self._has_changed(each), each.examined_at))
        measured = 0
        for sighting in due[:_EXAMINED_A_FRAME]:
            sighting.examined_at = frame.time
            movement = sighting.watch.movement(
                frame.pixels, is_on_chest=self._people.is_on_chest(sighting.hand)
            )
            if sighting.is_presumed and (movement is Movement.SLIGHT or self._plan.past.is_photograph):
                movement = Movement.OWN
            if movement in (Movement.NONE, Movement.SLIGHT):
                continue
            hand = self._measure(frame, sighting.hand.region)
            others = [each.hand.region for each in self._all if each is not sighting]
            if hand is None or any(
                _is_same(hand.region, other) for other in [*others, *filter(None, [followed])]
            ):
                self._all.remove(sighting)
                self._plan.look_again(sighting.hand.region)
            else:
                is_same, waited = (
                    _is_same(hand.region, sighting.hand.region),
                    frame.time - sighting.measured_at,
                )
                sighting.hand, sighting.watch = hand, Watch(frame.pixels, hand)
                sighting.measured_at, sighting.is_presumed = frame.time, False
                if movement is Movement.OWN and is_same:
                    sighting.alive_at = frame.time
                    yield sighting, waited
            measured += 1
            if measured == _MEASURED_A_FRAME:
                return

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


def _is_same(one: Region, other: Region) -> bool:
    return one.overlaps(other) and 0.6 < one.size / other.size < 1 / 0.6
