"""Who is signing. The model of the scene is this:

- A hand is a picture until it arrives, or moves against its surroundings (`past`, `liveness`, `proof`).
- A living hand belongs to the face that fits its size, height and side, or else to nobody seen (`people`).
- A pupil stands still, in front of the kiosk, with nobody clearly nearer. Anyone else is a classmate.
- One pupil's raised hand is followed (`track`). It gives way to a nearer pupil's at once, and to an
  equal's once it has been read or makes no sign.
- For signs that take two, that pupil's second hand is followed beside it (`other_hand`).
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
from harf.recognition.signer.anatomy import SNUG, misfit
from harf.recognition.signer.body import Body, mark_in_room
from harf.recognition.signer.faces import FaceFinder
from harf.recognition.signer.likeness import is_framed, is_near
from harf.recognition.signer.other_hand import OtherHand
from harf.recognition.signer.people import NEWCOMER_SECONDS, People, Person
from harf.recognition.signer.proof import YOUNG_SECONDS, known_alive_since
from harf.recognition.signer.scout import Scout
from harf.recognition.signer.search import SearchPlan
from harf.recognition.signer.sighting import Sighting
from harf.recognition.signer.sightings import Sightings
from harf.recognition.signer.track import MOVED, Track, shift

_LOST_SECONDS, _STAYING_SECONDS = 0.7, 0.25
_WARY_SECONDS = 2.0
_FACE_SECONDS = 2.5  # between looks at who is there, while anything moves
_MOST_DOUBTS = 2  # measurements in a row that make a followed hand a classmate's

SignTest = Callable[[Image, Hand], bool]


class Sight(NamedTuple):
    hand: Hand | None = None
    """The same object as last time while the hand's picture is unchanged."""
    sway: complex = 0j
    """How far the body has moved in the frame, in pixels, summed over the stream."""
    waited: float = 0.0
    """On a hand's first frame: the seconds for which it was in place before it was known to be alive."""
    company: Company = NOBODY
    other_hand: Hand | None = None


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
        both_hands: bool = False,
        may_point_down: bool = False,
    ) -> None:
        height, width, _ = self.shape = shape
        self._networks, self._is_sign, self._skip_unchanged = networks, is_sign, skip_unchanged
        self._plan, self._people = SearchPlan(width, height), People(faces, width, self._known_hands)
        self._scout = Scout(
            networks,
            self._plan,
            self._people,
            lambda at: self._sightings.includes(at),
            may_point_down=may_point_down,
        )
        self._sightings = Sightings(self._plan, self._people, self._scout.measure)
        self._other = OtherHand(self._scout, self._people) if both_hands else None
        self._track: Track | None = None
        self._lost: Track | None = None
        self._body: Body | None = None
        self._sway, self._waited, self._disproved_at = 0j, 0.0, -math.inf

    def follow(self, frame: Frame) -> Sight:
        self._waited = 0.0
        if self._track and not self._track.is_unchanged(frame):
            self._update(self._track, frame)
        window = self._scout.next_window(frame, self._track)
        if self._sightings:
            for sighting in self._sightings.examine(frame, self._followed):
                self._consider(sighting, frame)
        if window:
            for found in self._scout.search(window, frame, self._followed):
                if not (self._followed and self._followed.overlaps(found.region)):
                    self._sight(found, frame)
        elif self._plan.moved_at > self._people.looked_at:
            self._people.look(frame, NEWCOMER_SECONDS if self._people.is_expecting else _FACE_SECONDS)
        hand = self._track.hand if self._track else None
        other = self._other.follow(frame, self._track) if self._other else None
        return Sight(hand, self._sway, self._waited, self._company(frame.time), other)

    def disprove(self, frame: Frame) -> None:
        """The followed hand was none. For a while, the two networks that it fooled are not enough."""
        self._lose(frame)
        self._disproved_at = frame.time

    def _lose(self, frame: Frame) -> None:
        """The followed hand is not where it was thought to be."""
        if track := self._track:
            self._track, self._lost = None, track
            self._scout.note_loss(track.hand.region, frame.time)

    @property
    def _followed(self) -> Region | None:
        return self._track.hand.region if self._track else None

    def _known_hands(self) -> list[Hand]:
        return self._sightings.hands + ([self._track.hand] if self._track else [])

    def _company(self, time: float) -> Company:
        if not (self._people.everyone or self._sightings):
            return NOBODY
        track = self._track
        pupil = track.owner if track else self._people.foremost()
        others = tuple(person.face for person in self._people.everyone if person is not pupil)
        face = pupil.face if pupil and pupil.has_face else None
        if face and track and self._body:
            face = self._body.mark
        return Company(face, others, self._sightings.living(time))

    def _update(self, track: Track, frame: Frame) -> None:
        hand = self._scout.keep_up(frame, track.expected_at(frame.time))
        if hand is None or track.has_slipped_to_picture(hand, frame):
            self._lose(frame)
            return
        if track.may_be_only_part(hand, frame.time):
            hand = self._scout.whole_of(frame, hand)
        track.move_to(hand, frame)
        owner = self._people.owner(hand, track.owner)
        if self._people.may_sign(owner):
            track.owner, track.doubts = owner, 0
        else:
            track.doubts += 1
        if track.doubts > _MOST_DOUBTS:
            self._let_go(track, frame).alive_at = frame.time
        elif track.is_frozen(frame.time):
            self._let_go(track, frame).already_read = hand
        else:
            self._keep(track, frame)

    def _keep(self, track: Track, frame: Frame) -> None:
        if self._body and track.has_shifted():
            self._sway += self._body.follow(frame.pixels)
        if self._skip_unchanged:
            track.remember_look(frame)
        if self._is_sign(frame.pixels, track.hand):
            track.signed_at = frame.time
            if track.is_steady:
                self._scout.raised.note_signing(track.hand.region, frame.time)

    def _let_go(self, track: Track, frame: Frame) -> Sighting:
        self._track = None
        return self._sightings.add(track.hand, frame)

    def _sight(self, hand: Hand, frame: Frame) -> None:
        sighting = self._sightings.add(hand, frame)
        self._people.forget_faces_in(hand)
        if not self._has_come(hand, frame):
            self._people.look(frame)
            return
        sighting.alive_at = sighting.travelled_at = frame.time
        if is_near(hand, frame.pixels):  # a far one may be walking past, which the next frame will tell
            self._consider(sighting, frame)

    def _has_come(self, hand: Hand, frame: Frame) -> bool:
        lost = self._lost
        if (
            lost
            and frame.time - lost.measured_at < _LOST_SECONDS
            and _is_continuation(hand.region, lost.hand.region)
        ):
            return not lost.backdrop.shows(frame.pixels, hand)
        # A picture seems to arrive too, when someone who has hidden it all along moves on.
        return self._plan.past.saw_arrive(frame.pixels, hand) and not is_framed(
            frame.pixels, hand, self._people
        )

    def _consider(self, sighting: Sighting, frame: Frame) -> None:
        """Follows a hand that is known to be alive, if it is the pupil's."""
        hand, past = sighting.hand, self._plan.past
        if sighting.already_read and shift(hand, sighting.already_read) < MOVED:
            return
        self._people.look(frame)
        owner = self._people.owner(hand)
        is_newcomers = self._track and frame.time - sighting.travelled_at < YOUNG_SECONDS
        if is_newcomers or not (owner.is_standing and owner.has_face):
            self._people.look(frame, NEWCOMER_SECONDS)
            owner = self._people.owner(hand)
        is_placed = is_near(hand, frame.pixels) or (owner.has_face and misfit(hand, owner.face) < SNUG)
        may_be_walking = not is_placed and frame.time - sighting.passed_at < _STAYING_SECONDS
        if may_be_walking or not self._people.may_sign(owner):
            return
        track = self._track
        if track and not self._gives_way(track, hand, owner, frame):
            return
        self._sightings.remove(sighting)
        is_wary = frame.time - self._disproved_at < _WARY_SECONDS
        if not (self._networks.look_closely if is_wary else self._networks.is_hand)(frame.pixels, hand):
            self._plan.look_again(hand.region)
            return
        if track:
            self._let_go(track, frame).already_read = track.hand
            self._scout.raised.forget()
        past.note_living(frame.pixels, hand, since=known_alive_since(sighting))
        self._track, self._waited = (
            Track(hand, owner, frame, past.backdrop),
            frame.time - sighting.still_since,
        )
        if self._body:
            self._sway += self._body.follow(frame.pixels)
        mark = owner.face if owner.has_face else mark_in_room(past.moment_ago, hand.region)
        self._body = Body(frame.pixels, mark) if mark else None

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


def _is_continuation(found: Region, lost: Region) -> bool:
    """In the same place, or higher up: a hand is most often lost as it rises."""
    is_above = abs(found.x - lost.x) < lost.size / 2 and 0 < lost.y - found.y < 2 * lost.size
    return found.overlaps(lost) or (is_above and found.size > 0.8 * lost.size)
