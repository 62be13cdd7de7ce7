"""Finds the raised hands that are not known yet, whoever's they are, and decides when to look."""

import math
from collections.abc import Callable, Iterator

from harf.core.frame import Frame
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.recognition.hands.networks import HandNetworks
from harf.recognition.signer.people import People
from harf.recognition.signer.raised import RaisedHands
from harf.recognition.signer.search import SearchPlan
from harf.recognition.signer.track import Track

# By whether the followed hand is idle and whether others are in view: the seconds between searches for
# another, and how much of the picture must change to call for one, in areas of the followed hand's crop.
_RIVAL_SEARCHES = {
    (False, False): (0.6, 0.8),
    (False, True): (0.3, 0.1),
    (True, False): (0.4, 0.1),
    (True, True): (0.2, 0.0),
}
_PRESENT_TO_START, _PRESENT_TO_KEEP = 0.7, 0.5
_ARRIVAL_SECONDS = 1.5
_HANDS_A_SEARCH = 2
_GUESS_SECONDS = 0.4
_SHRUNK = 0.65


class Scout:
    def __init__(
        self,
        networks: HandNetworks,
        plan: SearchPlan,
        people: People,
        is_sighted: Callable[[Region], bool],
        *,
        may_point_down: bool = False,
    ) -> None:
        self._palms, self._tracker = networks.palms, networks.tracker
        self._is_hand = networks.is_hand
        self._plan, self._people, self._is_sighted = plan, people, is_sighted
        self.raised = RaisedHands(plan.height, may_point_down=may_point_down)
        self._opening_zooms = [1.2, 2.2, 0.9]
        self._has_found_any = False
        self._searched_at = self._guessed_at = -math.inf

    def measure(self, frame: Frame, region: Region) -> Hand | None:
        """The raised hand there, if there surely is one."""
        hand = self._tracker.find(frame.pixels, region)
        return hand if self._is_raised(hand, frame, _PRESENT_TO_START) else None

    def palms_in(self, frame: Frame, window: Region) -> list[Region]:
        return [palm.region for palm in self._palms.find(frame.pixels, window)]

    def keep_up(self, frame: Frame, last: Region) -> Hand | None:
        """The followed hand, for as long as it is raised."""
        hand = self._tracker.find(frame.pixels, last)
        has_shrunk = hand.region.size < _SHRUNK * last.size  # onto a picture behind it
        if (has_shrunk or hand.presence < _PRESENT_TO_KEEP) and (palm := self._find_again(frame, last)):
            hand = self._tracker.find(frame.pixels, palm)
        return hand if self._is_raised(hand, frame, _PRESENT_TO_KEEP) else None

    def whole_of(self, frame: Frame, part: Hand) -> Hand:
        """The same hand, unless a wider look shows much more of it."""
        wider = self.measure(frame, part.region._replace(size=1.6 * part.region.size))
        return wider if wider and wider.region.size > 1.35 * part.region.size else part

    def note_loss(self, last: Region, time: float) -> None:
        self._searched_at = time
        self._plan.look_again(last)

    def next_window(self, frame: Frame, track: Track | None) -> Region | None:
        pause, least_change = self._plan.pause, 0.0
        if track:
            has_company = any(person is not track.owner for person in self._people.everyone)
            pause, least_change = _RIVAL_SEARCHES[track.is_idle(frame.time), has_company]
        elif self._opening_zooms and self._plan.past.is_opening(frame.time):
            return self._opening_window(frame)
        if frame.time - self._searched_at < pause:
            return None
        self._searched_at = frame.time
        self._plan.note(frame, track.hand.region if track else None)
        if track:
            self._plan.excuse(track.hand.region)
            if self._plan.changed_area <= least_change * track.hand.region.size**2:
                return None
        return self._plan.next_window()

    def search(self, window: Region, frame: Frame, followed: Region | None) -> Iterator[Hand]:
        def is_new(region: Region) -> bool:
            return not (followed and followed.overlaps(region)) and not self._is_sighted(region)

        palms = self.palms_in(frame, window)
        regions = [region for region in palms if self._may_sign(region, frame.time) and is_new(region)]
        self._has_found_any |= bool(regions)
        # What moves first; then the nearer; then, between hands about as near, the higher.
        lately = frame.time - 0.3
        regions.sort(key=lambda at: (self._plan.changed_share(at, after=lately) == 0, at.y - 3 * at.size))
        hands = [self.measure(frame, region) for region in regions[:_HANDS_A_SEARCH]]
        if not followed:
            is_cluttered = any(map(self._is_sighted, palms))
            hands.append(self._hand_alone(frame) or (self._hand_in_clutter(frame) if is_cluttered else None))
        return (hand for hand in hands if hand and is_new(hand.region))

    def _is_raised(self, hand: Hand, frame: Frame, presence: float) -> bool:
        return hand.presence >= presence and self.raised.is_raised(hand.region, frame.time)

    def _may_sign(self, region: Region, time: float) -> bool:
        """A low hand that nobody saw arrive is lying there, however much it looks like a sign."""
        is_low = self.raised.is_low(region) and not self._people.is_held_up(region)
        if is_low and self._plan.changed_share(region, after=time - _ARRIVAL_SECONDS) <= 0.25:
            return False
        return self.raised.is_raised(region, time)

    def _find_again(self, frame: Frame, last: Region) -> Region | None:
        """A hand that outran its crop is still close by, and still about the same size."""
        self._plan.note(frame, last)
        for region in self.palms_in(frame, Region(last.x, last.y, 2.5 * last.size)):
            is_near = last.overlaps(region) or self._may_sign(region, frame.time)
            if is_near and region.is_alike(last) and not self._is_sighted(region):
                return region
        return None

    def _opening_window(self, frame: Frame) -> Region:
        """A short clip leaves no time to wait, and the first hand found in it may not be the pupil's."""
        plan, zoom = self._plan, self._opening_zooms.pop()
        plan.note(frame, None)
        plan.drop_retries()
        self._people.look(frame)
        if zoom < 2 and (pupil := self._people.foremost()):
            if self._people.is_plainly_near(pupil) and not self._has_found_any:
                self._opening_zooms.clear()  # nothing has misled the first look
            x, y, size, _ = pupil.face
            return Region(x, y + size, 4.5 * zoom * size)
        return Region(plan.width / 2, plan.height / 2, zoom * min(plan.width, plan.height))

    def _hand_alone(self, frame: Frame) -> Hand | None:
        """A hand that fills the picture misleads the palm network, but needs no finding."""
        if frame.time - self._guessed_at < _GUESS_SECONDS:
            return None
        area = self._plan.moving_area(after=frame.time - _GUESS_SECONDS)
        if area is None or not self._people.leaves_room_for(0.8 * area.size):
            return None
        self._guessed_at = frame.time
        return self._guess(frame, area)

    def _hand_in_clutter(self, frame: Frame) -> Hand | None:
        """Before a chart the palm network may see only the pictures. The hand is what was not there."""
        pupil = self._people.foremost()
        area = pupil and self._plan.past.newly_beside(pupil.face)
        return self._guess(frame, area) if area else None

    def _guess(self, frame: Frame, area: Region) -> Hand | None:
        guess = self._tracker.find(frame.pixels, area)
        hand = self.measure(frame, guess.region) if guess.presence >= _PRESENT_TO_KEEP else None
        is_found = hand and hand.region.size > area.size / 2 and self._is_hand(frame.pixels, hand)
        return hand if is_found else None
