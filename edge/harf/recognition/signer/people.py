"""Who stands where, which of them may be the pupil, and whose a hand is."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2

from harf.core.frame import Frame
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.recognition.signer.anatomy import (
    IMPLAUSIBLE,
    face_size_of,
    is_at_signing_height,
    is_on_chest,
    misfit,
)
from harf.recognition.signer.faces import Face, FaceFinder

_LOYALTY = 2.0  # of misfit, in favour of the owner that a followed hand already has
_OUTSTRETCHED = 1.4  # a hand is seldom held out so far that it looks this much larger
_BEHIND = 0.82  # of another's size; classmates of one age differ by less
_MIDDLE = 0.3  # of the picture's width, to each side of the camera's axis
_PLACE, _ARMS_REACH = 0.22, 2.3  # where the pupil's face is, likewise: in pictures, or in faces
_IN_FRONT = 0.9  # centrality
_STANDING = 0.6  # face widths, between two looks
_LARGE_FACE, _LARGE_HAND = 0.11, 0.2  # of the picture's width
_SPECK = 7  # faces to a hand's crop
_VEILED, _CLEAR = 0.2, 0.62  # the face network's scores
NEWCOMER_SECONDS = 0.2  # between two looks that tell whether someone has stopped
_FRESH_SECONDS, _MISSED_SECONDS = 1.0, 3.0


@dataclass(eq=False)
class Person:
    face: Region
    seen_at: float
    is_standing: bool
    """False for someone walking past, or who has only just come."""
    is_behind: bool = False
    """Of someone else. It outlasts that other's going, until this one steps forward or to the middle."""
    has_face: bool = True
    is_bare: bool = False
    """The face has been seen clearly, so it is hardly under a niqab."""


class People:
    def __init__(self, faces: FaceFinder, width: int, known_hands: Callable[[], list[Hand]]) -> None:
        self._faces, self._width, self._known_hands = faces, width, known_hands
        self.everyone: list[Person] = []
        self.looked_at = -math.inf
        self.joined_at = -math.inf
        """When a near face was last seen in a new place."""

    def look(self, frame: Frame, unless_within: float = _FRESH_SECONDS) -> None:
        if frame.time - self.looked_at >= unless_within:
            self._note(self._believed(self._faces.find(frame.pixels, _VEILED)), frame.time)
            for hand in self._known_hands():
                self.forget_faces_in(hand)

    def _believed(self, faces: Sequence[Face]) -> list[Face]:
        """A doubtful face is a covered one if it fills the pupil's empty place, and otherwise a picture."""
        clear = [face for face in faces if face.score > _CLEAR]
        if any(self._centrality(face.region) > _IN_FRONT and self._is_large(face.region) for face in clear):
            return clear
        veiled = (face for face in faces if face.score <= _CLEAR and self._is_large(face.region))
        return clear + [face for face in veiled if self.is_in_middle(face.region)][:1]

    def _is_large(self, face: Region) -> bool:
        return face.size > _LARGE_FACE * self._width

    def _note(self, faces: Sequence[Face], time: float) -> None:
        is_first_look, self.looked_at = self.looked_at == -math.inf, time
        missed, self.everyone = self.everyone, []
        for face, score in faces:
            if any(is_on_chest(face, other, 0.6) and face.size < 2 * other.size for other, _ in faces):
                continue  # a print
            person = min(missed, key=lambda known: _distance(known.face, face), default=None)
            if person and _has_stayed(person, face, is_clear=score > _CLEAR):
                missed.remove(person)
                person.face = face._replace(size=(face.size + person.face.size) / 2)
                person.seen_at, person.is_standing = time, True
            else:
                person = Person(face, time, is_standing=is_first_look)
                if self._is_large(face) and not is_first_look:
                    self.joined_at = time
            person.is_bare = score > _CLEAR
            self.everyone.append(person)
        seen = list(self.everyone)
        # A hand or a turn of the head hides a face for a moment.
        self.everyone += [
            person
            for person in missed
            if person.is_standing
            and time - person.seen_at < _MISSED_SECONDS
            and all(_distance(person.face, other.face) > 1 for other in seen)
        ]
        for person in seen:
            is_behind = any(self.is_before(other, person) for other in seen if other.is_standing)
            person.is_behind = is_behind or (person.is_behind and not self.is_in_front(person))

    @property
    def is_expecting(self) -> bool:
        """Someone near enough to be the next pupil has not stopped yet."""
        return any(self.is_plainly_near(person) and not person.is_standing for person in self.everyone)

    def forget_faces_in(self, hand: Hand) -> None:
        """The face network sometimes takes fingertips or knuckles for a small face."""
        self.everyone = [person for person in self.everyone if not _is_part_of(person, hand)]

    def owner(self, hand: Hand, known: Person | None = None) -> Person:
        """A hand alone, or one whose face is covered, stands for a person of its own size."""
        misfits = {
            person: misfit(hand, person.face) - _LOYALTY * (person is known) for person in self.everyone
        }
        person = min(misfits, key=misfits.__getitem__, default=None)
        unseen = Person(hand.region._replace(size=face_size_of(hand)), self.looked_at, True, has_face=False)
        if person and misfits[person] < IMPLAUSIBLE:
            is_nearer = unseen.face.size > _OUTSTRETCHED * person.face.size and self._is_in_place(unseen)
            if not is_nearer or self.foremost():
                return person
        unseen.is_behind = any(self.is_before(other, unseen) for other in self.everyone if other.is_standing)
        return unseen

    def chestness(self, hand: Hand) -> int:
        """1 for a hand that could be printed on someone's chest, and 2 if it is in the very middle."""
        faces = [person.face for person in self.everyone if hand.region.size < 3 * person.face.size]
        return sum(any(is_on_chest(hand.region, face, reach) for face in faces) for reach in (1.2, 0.4))

    def is_held_up(self, hand: Region) -> bool:
        """However low in the picture: near a face, as a child's is, or large and alone in the middle."""
        if self.looked_at > -math.inf and not self.everyone:
            return self._off_axis(hand) < hand.size * 0.6 and hand.size > _LARGE_HAND * self._width
        return any(is_at_signing_height(hand, person.face) for person in self.everyone)

    def leaves_room_for(self, hand_size: float) -> bool:
        """A hand alone: there is no pupil, or only a speck beside it, such as a fist on a chart may seem."""
        pupil = self.foremost()
        return pupil is None or pupil.face.size < hand_size / _SPECK

    def may_sign(self, person: Person) -> bool:
        is_aside = person.has_face and not self._is_in_place(person)
        return person.is_standing and not person.is_behind and not is_aside

    def is_before(self, one: Person, other: Person) -> bool:
        """Clearly nearer. But a small child in the middle is not behind a teacher at the side."""
        for_the_middle = max(self._centrality(other.face) / self._centrality(one.face), 1)
        return other.face.size * for_the_middle < _BEHIND * one.face.size

    def foremost(self) -> Person | None:
        pupils = filter(self.may_sign, self.everyone)
        return max(pupils, key=lambda person: person.face.size * self._centrality(person.face), default=None)

    def is_plainly_near(self, person: Person) -> bool:
        """By a clear face, so that there is no doubt of their hand's size."""
        return person.is_bare and self._is_large(person.face)

    def is_in_front(self, person: Person) -> bool:
        """So squarely that nobody else is likely to be the pupil."""
        return self._centrality(person.face) > _IN_FRONT

    def _is_in_place(self, person: Person) -> bool:
        return self._off_axis(person.face) <= max(_PLACE * self._width, _ARMS_REACH * person.face.size)

    def is_in_middle(self, thing: Region) -> bool:
        return self._off_axis(thing) <= _MIDDLE * self._width

    def _off_axis(self, thing: Region) -> float:
        return abs(thing.x - self._width / 2)

    def _centrality(self, face: Region) -> float:
        """1 on the camera's axis, and a half at the picture's edge."""
        return 1 / (1 + (2 * self._off_axis(face) / self._width) ** 2)


def _distance(one: Region, other: Region) -> float:
    return math.hypot(one.x - other.x, one.y - other.y) / max(one.size, other.size)


def _has_stayed(person: Person, face: Region, *, is_clear: bool) -> bool:
    """The size of a covered face is only a guess."""
    least = _BEHIND if is_clear and person.is_bare else _BEHIND**2
    return _distance(person.face, face) < _STANDING and least < face.size / person.face.size < 1 / least


def _is_part_of(person: Person, hand: Hand) -> bool:
    face = person.face
    if person.is_bare and face.size > hand.region.size / 4:
        return False
    depth = cv2.pointPolygonTest(cv2.convexHull(hand.points), face[:2], measureDist=True)
    return depth > -hand.region.size / 12
