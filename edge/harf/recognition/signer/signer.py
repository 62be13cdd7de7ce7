"""Who is signing. The model of the scene is this:

- A hand is a picture until it arrives, or moves against its surroundings (`past`, `liveness`).
- A living hand belongs to the face that fits its size, height and side, or else to nobody seen (`people`).
- A pupil stands still, in front of the kiosk, with nobody clearly nearer. Anyone else is a classmate.
- One pupil's raised hand is followed (`track`). It gives way to a nearer pupil's at once, and to an
  equal's once it has been read or makes no sign.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from harf.core.arrays import Image
from harf.core.company import NOBODY, Company
from harf.core.frame import Frame
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.recognition.hands.networks import HandNetworks
from harf.recognition.signer.body import Body, mark_in_room
from harf.recognition.signer.faces import FaceFinder
from harf.recognition.signer.likeness import looks_real
from harf.recognition.signer.people import People, Person, fits_snugly
from harf.recognition.signer.raised import RaisedHands
from harf.recognition.signer.search import SEARCH_SECONDS, SearchPlan
from harf.recognition.signer.sightings import Sighting, Sightings
from harf.recognition.signer.track import MOVED, REFRESH_SECONDS, Track, shift

# By whether the followed hand is idle and whether it has moved: the seconds between searches for another,
# and how much of the picture must change to call for one, in areas of the followed hand's crop.
_RIVAL_SEARCHES = {
    (False, True): (0.9, 0.4),
    (False, False): (0.3, 0.1),
    (True, True): (0.3, 0.05),
    (True, False): (SEARCH_SECONDS, 0.0),
}
_ARRIVAL_SECONDS = 1.5
_LOST_SECONDS, _OPENING_SECONDS = 0.7, 0.5
_FACE_SECONDS, _FRESH_FACE_SECONDS, _NEWCOMER_SECONDS = 2.5, 1.0, 0.2
_PRESENT_TO_START, _PRESENT_TO_KEEP = 0.7, 0.5
_HANDS_A_SEARCH = 2
_MOST_DOUBTS = 2  # measurements in a row that make a followed hand a classmate's
_GUESS_SECONDS = 0.4
_NEAR = 0.25  # of the frame: the crop of a hand at arm's length, and larger than any on a chart

SignTest = Callable[[Image, Hand], bool]


class Sight(NamedTuple):
    hand: Hand | None = None
    """The same object as last time while the hand's picture is unchanged."""
    sway: complex = 0j
    """How far the body has moved in the frame, in pixels, summed over the stream."""
    waited: float = 0.0
    """On a hand's first frame: the seconds for which it was in place before it was known to be alive."""
    company: Company = NOBODY


class SignerFinder:
    """Follows one stream of frames of one size."""

    def __init__(
        self,
        networks: HandNetworks,
        faces: FaceFinder,
        shape: tuple[int, ...],
        *,
        is_sign: SignTest = lambda pixels, hand: True,
        skip_unchanged: bool = True,
    ) -> None:
        height, width, _ = self.shape = shape
        (self._palms, self._landmarks), self._faces = networks, faces
        self._is_sign, self._skip_unchanged = is_sign, skip_unchanged
        self._plan, self._raised, self._people = SearchPlan(width, height), RaisedHands(height), People(width)
        self._sightings = Sightings(self._plan, self._people, self._measure)
        self._track: Track | None = None
        self._lost: Track | None = None
        self._body: Body | None = None
        self._sway, self._waited = 0j, 0.0
        self._opening_looks = [1.2, 2.2, 0.9]
        self._searched_at = self._guessed_at = -math.inf

    def follow(self, frame: Frame) -> Sight:
        self._waited = 0.0
        if self._track and not self._track.is_unchanged(frame):
            self._update(self._track, frame)
        window = self._next_window(frame)
        for sighting, waited in self._sightings.examine(frame, self._followed):
            self._consider(sighting, frame, waited)
        if window:
            self._search(window, frame)
        elif self._plan.moved_at > self._people.looked_at > -math.inf:
            self._look_at_people(frame, _FACE_SECONDS)
        hand = self._track.hand if self._track else None
        return Sight(hand, self._sway, self._waited, self._company(frame.time))

    @property
    def _followed(self) -> Region | None:
        return self._track.hand.region if self._track else None

    def _company(self, time: float) -> Company:
        track = self._track
        pupil = track.owner if track else self._people.foremost()
        others = tuple(person.face for person in self._people.everyone if person is not pupil)
        face = pupil.face if pupil and pupil.has_face else None
        if face and track and self._body:
            face = self._body.mark
        return Company(face, others, self._sightings.living(time))

    def _update(self, track: Track, frame: Frame) -> None:
        pixels, time = frame
        last = track.hand.region
        hand: Hand | None = self._landmarks.find(pixels, last)
        if hand and hand.presence < _PRESENT_TO_KEEP:
            hand, track.checked_at = self._find_again(frame, last), -math.inf
        if hand and time - track.checked_at >= REFRESH_SECONDS:
            hand, track.checked_at = None if track.is_picture(hand, frame) else hand, time
        if not hand or hand.presence < _PRESENT_TO_KEEP or not self._raised.is_raised(hand.region, time):
            self._track, self._lost, self._searched_at = None, track, time
            self._plan.look_again(last)
            return
        track.move_to(hand, frame)
        owner = self._people.owner(hand, track.owner)
        if self._people.may_sign(owner):
            track.owner, track.doubts = owner, 0
        else:
            track.doubts += 1
        if track.doubts > _MOST_DOUBTS:
            self._track = None
            self._sightings.add(hand, frame).alive_at = time
            return
        if track.is_frozen(time):
            self._track = None
            self._sightings.add(hand, frame).already_read = hand
            return
        if self._body:
            self._sway += self._body.follow(pixels)
        if self._skip_unchanged:
            track.remember_look(frame)
        if self._is_sign(pixels, hand):
            track.signed_at = time
            if track.is_steady:
                self._raised.note_signing(hand.region, time)

    def _find_again(self, frame: Frame, last: Region) -> Hand | None:
        """A hand that outran its crop is still close by, and still about the same size."""
        self._plan.note(frame, self._followed)
        for palm in self._palms.find(frame.pixels, Region(last.x, last.y, 2.5 * last.size)):
            is_same = last.overlaps(palm.region) or self._may_sign(palm.region, frame.time)
            if (
                is_same
                and 0.5 < palm.region.size / last.size < 2
                and not self._sightings.includes(palm.region)
            ):
                return self._landmarks.find(frame.pixels, palm.region)
        return None

    def _next_window(self, frame: Frame) -> Region | None:
        track = self._track
        pause, least_change = self._plan.pause, 0.0
        if track:
            pause, least_change = _RIVAL_SEARCHES[track.is_idle(frame.time), track.has_moved]
        elif self._opening_looks and self._searched_at > -math.inf and self._is_opening(frame):
            return self._opening_window(frame)
        if frame.time - self._searched_at < pause:
            return None
        self._searched_at = frame.time
        self._plan.note(frame, self._followed)
        if track:
            self._plan.excuse(track.hand.region)
            if self._plan.changed_area <= least_change * track.hand.region.size**2:
                return None
        return self._plan.next_window()

    def _opening_window(self, frame: Frame) -> Region:
        """A short clip leaves no time to wait, and the first hand found in it may not be the pupil's."""
        self._plan.note(frame, self._followed)
        self._look_at_people(frame, _FRESH_FACE_SECONDS)
        (height, width, _), pupil = self.shape, self._people.foremost()
        zoom = self._opening_looks.pop()
        if pupil and zoom < 2:
            return Region(pupil.face.x, pupil.face.y + pupil.face.size, 4.5 * zoom * pupil.face.size)
        return Region(width / 2, height / 2, zoom * min(width, height))

    def _may_sign(self, region: Region, time: float) -> bool:
        """A low hand that nobody saw arrive is lying there, however much it looks like a sign."""
        is_low = self._raised.is_low(region) and not self._people.is_held_up(region)
        if is_low and self._plan.changed_share(region, after=time - _ARRIVAL_SECONDS) <= 0.25:
            return False
        return self._raised.is_raised(region, time)

    def _measure(self, frame: Frame, region: Region) -> Hand | None:
        hand = self._landmarks.find(frame.pixels, region)
        is_raised = hand.presence >= _PRESENT_TO_START and self._raised.is_raised(hand.region, frame.time)
        return hand if is_raised else None

    def _is_known(self, region: Region) -> bool:
        return bool(self._followed and self._followed.overlaps(region)) or self._sightings.includes(region)

    def _search(self, window: Region, frame: Frame) -> None:
        pixels, time = frame
        regions = [
            palm.region
            for palm in self._palms.find(pixels, window)
            if self._may_sign(palm.region, time) and not self._is_known(palm.region)
        ]
        # What moves first; then the nearer; then, between hands about as near, the higher.
        regions.sort(key=lambda at: (self._plan.changed_share(at, after=time - 0.3) == 0, at.y - 3 * at.size))
        hands = [self._measure(frame, region) for region in regions[:_HANDS_A_SEARCH]]
        for hand in filter(None, [*hands, self._hand_alone(frame)]):
            if not self._is_known(hand.region):
                self._sight(hand, frame)

    def _hand_alone(self, frame: Frame) -> Hand | None:
        """A hand that fills the picture misleads the palm network, but needs no finding."""
        is_due = not self._track and frame.time - self._guessed_at >= _GUESS_SECONDS
        if not is_due or not self._people.leaves_room_for(0.7 * min(self.shape[:2])):
            return None
        if (area := self._plan.moving_area(after=frame.time - _GUESS_SECONDS)) is None:
            return None
        self._guessed_at = frame.time
        guess = self._landmarks.find(frame.pixels, area)
        hand = self._measure(frame, guess.region) if guess.presence >= _PRESENT_TO_KEEP else None
        return hand if hand and hand.region.size > area.size / 2 else None

    def _sight(self, hand: Hand, frame: Frame) -> None:
        sighting = self._sightings.add(hand, frame)
        self._people.forget_faces_in(hand)
        if self._has_come(hand, frame):
            sighting.alive_at = frame.time
            self._consider(sighting, frame, 0)
            return
        self._look_at_people(frame, _FRESH_FACE_SECONDS)
        if self._is_opening(frame):
            sighting.is_presumed = self._is_likely_pupils(hand, frame.pixels)

    def _is_likely_pupils(self, hand: Hand, pixels: Image) -> bool:
        owner, size = self._people.owner(hand), hand.region.size
        if owner.has_face:
            return fits_snugly(hand, owner) and looks_real(pixels, hand, owner.face)
        is_alone = self._people.leaves_room_for(size) and size > _NEAR * min(self.shape[:2])
        return is_alone and looks_real(pixels, hand, None)

    def _is_opening(self, frame: Frame) -> bool:
        past = self._plan.past
        return frame.time - past.began_at < _OPENING_SECONDS or past.is_photograph

    def _has_come(self, hand: Hand, frame: Frame) -> bool:
        lost = self._lost
        if lost and frame.time - lost.measured_at < _LOST_SECONDS and lost.hand.region.overlaps(hand.region):
            return not lost.is_picture(hand, frame)
        return self._plan.past.saw_arrive(frame.pixels, hand)

    def _look_at_people(self, frame: Frame, every: float) -> None:
        if frame.time - self._people.looked_at >= every:
            self._people.note([face.region for face in self._faces.find(frame.pixels)], frame.time)
            for hand in [*self._sightings.hands, *([self._track.hand] if self._track else [])]:
                self._people.forget_faces_in(hand)

    def _consider(self, sighting: Sighting, frame: Frame, waited: float) -> None:
        hand = sighting.hand
        if sighting.already_read and shift(hand, sighting.already_read) < MOVED:
            return
        self._look_at_people(frame, _FRESH_FACE_SECONDS)
        if not self._people.owner(hand).is_standing:
            self._look_at_people(frame, _NEWCOMER_SECONDS)
        owner = self._people.owner(hand)
        if not self._people.may_sign(owner) or (
            self._track and not self._gives_way(self._track, hand, owner, frame)
        ):
            return
        self._sightings.remove(sighting)
        if self._track:
            self._sightings.add(self._track.hand, frame).already_read = self._track.hand
            self._raised.forget()
        self._plan.past.note_living(frame.pixels, hand)
        self._track, self._waited = Track(hand, owner, frame, self._plan.past.backdrop), waited
        if self._body:
            self._sway += self._body.follow(frame.pixels)
        glimpse = self._plan.past.moment_ago
        mark = owner.face if owner.has_face else mark_in_room(glimpse.grey, glimpse.scale, hand.region)
        self._body = mark and Body(frame.pixels, mark)

    def _gives_way(self, track: Track, rival: Hand, owner: Person, frame: Frame) -> bool:
        if self._people.is_before(track.owner, owner):
            return False
        if self._people.is_before(owner, track.owner) or not self._people.may_sign(track.owner):
            return True
        followed = track.hand.region
        is_higher = rival.region.y < followed.y - followed.size / 2
        if track.is_idle(frame.time):
            return is_higher or self._is_sign(frame.pixels, rival)
        # One's other hand takes over only from a hand that has lain still, and may only look like a sign.
        is_due = (
            track.has_been_read(frame.time) if owner is not track.owner else is_higher and not track.has_moved
        )
        return is_due and self._is_sign(frame.pixels, rival)
