"""Which way up the camera is, from the faces and the raised hand that it sees."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import islice

import cv2
import numpy as np

from harf.core.arrays import Image
from harf.core.hand import FINGERS, WRIST, Hand
from harf.recognition.model import Model
from harf.recognition.signer.faces import FaceFinder
from harf.recognition.signer.stills import StillFinder

ROTATIONS = (0, 90, 180, 270)
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}

# Tuned on 482 pictures from the "train" and "tune" clips and gestures.zip. A face that is upside down
# scores up to 0.83, though less than it does upright, and a hand that is taken for a face up to 0.73.
_SURE_FACE, _FACE_MARGIN, _UNMISTAKABLE_FACE = 0.75, 0.1, 0.88
_SURE_HAND = 0.9
_FLAT_PALM, _STRAIGHT_FINGER = 0.45, 0.5  # by the palm's length
_TILT = math.radians(30)

_FEWEST_VOTES, _MOST_LOOKS = 6, 20
_AGREEMENT = 0.85

_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 1.5, 60.0
_SUSPICIOUS_PAUSE_SECONDS, _TURNED_PAUSE_SECONDS = 0.4, 3.0
_SIGHTINGS = 3


def rotated(pixels: Image, degrees: int) -> Image:
    """Clockwise."""
    return cv2.rotate(pixels, _TURNS[degrees]) if degrees else pixels


def find_rotation(pictures: Iterable[Image], model: Model) -> int | None:
    """The clockwise turn that sets the pictures upright, or None on weak or mixed evidence."""
    finder, votes = StillFinder(model.hands), Counter[int]()
    for number, pixels in enumerate(islice(pictures, _MOST_LOOKS)):
        by_face = _face_vote(model.faces, pixels)
        # The finder favours hands that point up, so each turn gets that favour as often.
        turn = ROTATIONS[number % len(ROTATIONS)]
        by_hand = _hand_vote(finder.find_at_one_look(rotated(pixels, turn)), turn)
        votes.update(vote for vote in {by_face, by_hand} if vote is not None)
        for rotation, count in votes.most_common(1):
            if count >= max(_FEWEST_VOTES, _AGREEMENT * votes.total()):
                return rotation
    return None


class TurnWatch:
    """Notices faces that are not upright. It looks ever more seldom while it learns nothing new."""

    def __init__(self, faces: FaceFinder) -> None:
        self._faces = faces
        self._sightings = 0
        self._pause = _FIRST_PAUSE_SECONDS
        self._due: float | None = None

    @property
    def is_turned(self) -> bool:
        return self._sightings >= _SIGHTINGS

    def note_movement(self, pixels: Image, now: float) -> None:
        if self._due is None:
            self._due = now + self._pause
        if now < self._due:
            return
        vote = _face_vote(self._faces, pixels)
        if vote is None:
            self._sightings = self._sightings if self.is_turned else max(self._sightings - 1, 0)
            self._pause = min(2 * self._pause, _LONGEST_PAUSE_SECONDS)
        elif vote == 0:
            self._sightings, self._pause = 0, _LONGEST_PAUSE_SECONDS
        else:
            self._sightings += 1
            self._pause = _TURNED_PAUSE_SECONDS if self.is_turned else _SUSPICIOUS_PAUSE_SECONDS
        self._due = now + self._pause


def _face_vote(faces: FaceFinder, pixels: Image) -> int | None:
    scores = {}
    for turn in ROTATIONS:
        upright = [face for face in faces.find(rotated(pixels, turn)) if abs(face.region.angle) < _TILT]
        scores[turn] = max((face.score for face in upright), default=0.0)
        if scores[turn] >= _UNMISTAKABLE_FACE:
            return turn
    *_, second, best = sorted(scores, key=scores.__getitem__)
    return best if scores[best] >= max(_SURE_FACE, scores[second] + _FACE_MARGIN) else None


def _hand_vote(hand: Hand | None, turn: int) -> int | None:
    """`hand` was found in a picture already turned by `turn`."""
    if hand is None or not _shows_palm(hand):
        return None
    quarters = round(hand.region.angle / (math.pi / 2))
    return (turn - 90 * quarters) % 360 if abs(hand.region.angle - quarters * math.pi / 2) < _TILT else None


def _shows_palm(hand: Hand) -> bool:
    """With a straight index finger. Such a hand points up: one that hangs or lies over shows its back."""
    if min(hand.presence, max(hand.rightness, 1 - hand.rightness)) < _SURE_HAND:
        return False
    points = hand.points - hand.points[WRIST]
    index, middle, little = (points[FINGERS[name][0]] for name in ("index", "middle", "little"))
    facing = (index[0] * little[1] - index[1] * little[0]) * (-1 if hand.rightness > 0.5 else 1)
    reach = np.dot(points[FINGERS["index"][-1]] - index, middle)
    return bool(min(facing / _FLAT_PALM, reach / _STRAIGHT_FINGER) > np.dot(middle, middle))
